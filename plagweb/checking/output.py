"""Prints outcomes as a table or as lines of JSON."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from detection.attribution import Passage
from detection.spans import Span
from plagweb.checking.files import File, printable
from plagweb.checking.request import Request
from plagweb.checking.tasks import Checked

EMPTY_RECORD = dict.fromkeys(
    ["words", "similarity", "source_similarity", "peer_similarity", "matches", "excluded", "style", "borders"]
)
TEXT_COLUMNS = ("File", "Main source")
NAMED_FILES = 3


def print_results(outcomes: Iterable[Checked], request: Request) -> bool:
    """Returns whether every file was checked."""
    records = [_record(checked, request) for checked in outcomes]
    lines = map(json.dumps, records) if request.jsonl else _report(records)
    encoding = sys.stdout.encoding
    for line in lines:
        print(line.encode(encoding, "replace").decode(encoding))
    sys.stdout.flush()
    return not any(record["error"] for record in records)


def _record(checked: Checked, request: Request) -> dict[str, Any]:
    findings, score = checked.findings, checked.score
    record: dict[str, Any] = {"file": str(checked.file.path), "error": checked.error, **EMPTY_RECORD}
    record["skipped"] = [asdict(skipped) for skipped in findings.skipped]
    record["flags"] = [{"kind": flag.kind, **_offsets(flag)} for flag in checked.flags] if score else None
    record["notes"] = list(score.notes) if score else []
    if score:
        record["words"] = score.words
    if score and request.compares:
        files = {file.key: file for file in checked.sources}
        record["similarity"] = score.similarity
        record["source_similarity"] = checked.source_similarity if request.sources or request.pairs else None
        record["peer_similarity"] = checked.peer_similarity if request.peers else None
        record["matches"] = [_match(passage, files) for passage in score.passages]
        record["excluded"] = [{**_offsets(part), "reason": part.reason} for part in score.excluded]
    if findings.style:
        record["style"] = [asdict(passage) for passage in findings.style.passages]
    if findings.borders is not None:
        record["borders"] = list(findings.borders)
    if request.text:
        record["text"] = checked.text
    return record


def _offsets(span: Span) -> dict[str, int]:
    return {"start": span.start, "end": span.end}


def _match(passage: Passage, files: dict[str, File]) -> dict[str, Any]:
    source = files[passage.match.source]
    return {
        **_offsets(passage),
        "source": source.name,
        "source_start": passage.source_start,
        "source_end": passage.source_end,
        "kind": passage.match.kind,
        "confidence": round(passage.match.confidence, 3),
        "group": passage.group,
        "words": passage.words,
        "source_file": str(source.path),
        "others": [files[key].name for key in passage.others],
    }


def _report(records: list[dict[str, Any]]) -> Iterator[str]:
    rows = [_cells(record) for record in records]
    columns = [title for title in rows[0] if any(row[title] for row in rows)]
    widths = {title: max(len(title), *(len(row[title]) for row in rows)) for title in columns}
    for row, record in zip([dict(zip(columns, columns, strict=True)), *rows], [None, *records], strict=True):
        cells = [
            (str.ljust if title in TEXT_COLUMNS else str.rjust)(row[title], widths[title])
            for title in columns
        ]
        error = record and record["error"]
        yield f"{cells[0]}  Not checked. {error}" if error else "  ".join(cells).rstrip()
    if notes := list(_notes(records)):
        yield from ["", *notes]


def _cells(record: dict[str, Any]) -> dict[str, str]:
    """A cell is empty where an analysis did not run, and a column of empty cells is not shown."""
    matches, words = record["matches"], record["words"]
    by_source: Counter[str] = Counter()
    for match in matches or ():
        by_source[match["source"]] += match["words"]
    both = record["source_similarity"] is not None and record["peer_similarity"] is not None
    return {
        "File": printable(record["file"]),
        "Words": "" if words is None else f"{words:,}",
        "Similarity": _percent(record["similarity"]),
        "Sources": _percent(record["source_similarity"]) if both else "",
        "Peers": _percent(record["peer_similarity"]),
        "Matches": _count(matches),
        "Left out": _count(record["excluded"] or None),
        "Style": _count(record["style"]),
        "Borders": _count(record["borders"]),
        "Main source": "".join(
            f"{printable(name)} ({_percent(count / words)})" for name, count in by_source.most_common(1)
        ),
    }


def _percent(share: float | None) -> str:
    """Two copied pages in a thesis must not round to nothing."""
    return "" if share is None else "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def _count(items: list[Any] | None) -> str:
    return "" if items is None else str(len(items))


def _notes(records: list[dict[str, Any]]) -> Iterator[str]:
    """Flags and notes file by file, then each reason for skipping an analysis once."""
    skipped_for = defaultdict(list)
    for record in records:
        name = printable(record["file"])
        flags = dict.fromkeys(f"Flagged: {flag['kind']}." for flag in record["flags"] or ())
        yield from (f"{name}: {note}" for note in (*flags, *record["notes"]))
        for part in record["skipped"]:
            skipped_for[part["analysis"], part["reason"]].append(name)
    for (analysis, reason), names in skipped_for.items():
        files = ", ".join(names) if len(names) <= NAMED_FILES else f"{len(names):,} files"
        yield f"{files}: Skipped ({analysis}). {reason}"
