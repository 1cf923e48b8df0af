"""The figures of each kind of corpus, from the lines that `plagweb check --jsonl` prints."""

import json
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path

from detection.training.measures import Accuracy, Case, border_accuracy, mean, passage_accuracy

Rows = dict[str, dict]  # By the name of the file.

HONEST_LIMIT = 0.10  # Shares of an essay's characters.
FLAGGED_ANSWER = 0.25


def rows_of(lines: Iterable[bytes]) -> Rows:
    return {Path(row["file"]).name: row for row in map(json.loads, lines)}


def truth_of(corpus: Path) -> Rows:
    """Empty for an honest class."""
    path = corpus / "truth.jsonl"
    return rows_of(path.read_bytes().splitlines()) if path.exists() else {}


def figures(corpus: Path, results: Rows) -> dict[str, float]:
    """Only the files that have a result are judged."""
    truth = {name: row for name, row in truth_of(corpus).items() if name in results}
    match next(iter(truth.values()), None):
        case None:
            return _class_figures(results)
        case {"borders": _}:
            accuracy = border_accuracy(
                (row["borders"], results[name]["borders"]) for name, row in truth.items()
            )
            return {"f1": accuracy.f1, "precision": accuracy.precision, "recall": accuracy.recall}
        case {"label": _}:
            return _label_figures(truth, results)
    return _passage_figures(corpus, truth, results)


def _matched_share(row: dict) -> float:
    characters = len(Path(row["file"]).read_bytes().decode(errors="replace"))
    return sum(match["end"] - match["start"] for match in row["matches"]) / characters


def _class_figures(results: Rows) -> dict[str, float]:
    """An analysis that did not run has no figure."""
    found, rows = {}, results.values()
    if shares := [_matched_share(row) for row in rows if row["matches"] is not None]:
        found["essays_over_10_percent"] = mean(share > HONEST_LIMIT for share in shares)
        found["mean_matched_share"] = mean(shares)
    if flagged := [bool(row["style"]) for row in rows if row["style"] is not None]:
        found["essays_with_style_passage"] = mean(flagged)
    return found


def _label_figures(truth: Rows, results: Rows) -> dict[str, float]:
    verdicts = [(row["label"], _matched_share(results[name]) > FLAGGED_ANSWER) for name, row in truth.items()]
    found = {"accuracy": mean(flagged == (label != "non") for label, flagged in verdicts)}
    for wanted in sorted({label for label, _ in verdicts}):
        found[f"over_25_percent_{wanted}"] = mean(flagged for label, flagged in verdicts if label == wanted)
    return found


def _passage_figures(corpus: Path, truth: Rows, results: Rows) -> dict[str, float]:
    field = "matches" if (corpus / "sources").exists() else "style"
    true, found = _cases(truth, "cases"), _cases(results, field)
    translated = {(case.file, case.source) for case in true if case.kind == "cross-language"}
    true = [case for case in true if case.kind != "cross-language"]
    found = [case for case in found if (case.file, case.source) not in translated]

    measured = _all_of(passage_accuracy(true, found))
    if clean := [name for name, row in truth.items() if not row["cases"]]:
        measured["clean_documents_flagged"] = mean(bool(results[name][field]) for name in clean)
    if (corpus / "pair-kinds").exists():
        return measured | _by_kind_of_pair(corpus / "pair-kinds", true, found)
    for kind in sorted({case.kind for case in true if case.source}):
        measured[f"recall_{kind}"] = passage_accuracy(
            [case for case in true if case.kind == kind], found
        ).recall
    return measured


def _by_kind_of_pair(path: Path, true: list[Case], found: list[Case]) -> dict[str, float]:
    kinds = {(file, source): kind for file, source, kind in map(str.split, path.read_text().splitlines())}
    return {
        f"plagdet_{kind}": passage_accuracy(
            *(
                [case for case in cases if kinds.get((case.file, case.source)) == kind]
                for cases in (true, found)
            )
        ).plagdet
        for kind in sorted(set(kinds.values()) - {"unrelated"})
    }


def _all_of(accuracy: Accuracy) -> dict[str, float]:
    return {name: getattr(accuracy, name) for name in ("plagdet", "f1", "precision", "recall", "granularity")}


def _cases(rows: Rows, field: str) -> list[Case]:
    known = {part.name for part in fields(Case)}
    return [
        Case(name, **{key: value for key, value in case.items() if key in known})
        for name, row in rows.items()
        for case in row[field]
    ]
