"""How many true sources keyword queries find: python -m tests.benchmarks.source_retrieval CORPORA

The essays of `rewrite` are searched for among its sources, `books` and the sources of `pan13`.
"""

import argparse
import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from detection.reading import UnreadableError, read
from detection.reading.limits import SOURCE_WORDS
from detection.retrieval import Entry, Index, Scope
from detection.retrieval.merging import search_segments
from detection.retrieval.planning import QUERY_WORDS, plan_searches
from detection.retrieval.segmentation import find_borders
from detection.retrieval.segments import Segment
from detection.text import Text
from detection.training.split import held_back

COLLECTIONS = ("rewrite/sources", "pan13/sources", "books")
TOP = 20
WINDOW_WORDS = 300  # Six sliding queries for each window use up the budget.


@dataclass(frozen=True)
class Essay:
    text: Text
    borders: list[int]
    sources: set[str]


def essays(corpora: Path, held: bool) -> Iterator[Essay]:
    for truth in map(json.loads, (corpora / "rewrite/truth.jsonl").read_bytes().splitlines()):
        if truth["cases"] and held_back(truth["file"]) == held:
            yield Essay(
                Text(read((corpora / "rewrite/suspicious" / truth["file"]).read_bytes(), truth["file"])),
                [case[end] for case in truth["cases"] for end in ("start", "end")],
                {f"rewrite/sources/{case['source']}" for case in truth["cases"]},
            )


def entries(corpora: Path) -> Iterator[Entry]:
    for collection in COLLECTIONS:
        for path in sorted((corpora / collection).iterdir()):
            with suppress(UnreadableError):  # A few of PAN's web pages are binary.
                yield Entry(f"{collection}/{path.name}", read(path.read_bytes(), path.name, SOURCE_WORDS))


SEGMENTATIONS: dict[str, Callable[[Essay, str | None], list[int]]] = {
    "found borders": lambda essay, method: list(find_borders(essay.text, method)),
    "no segmentation": lambda essay, method: [],
    "fixed windows": lambda essay, method: essay.text.words[WINDOW_WORDS::WINDOW_WORDS, 0].tolist(),
    "true borders": lambda essay, method: essay.borders,
}
# The method, and the most words in a query.
QUERIES = {"default": (None, None), "default, 10 words": (None, QUERY_WORDS), "soleman": ("soleman", None)}


def shortened(segment: Segment, length: int | None) -> Segment:
    return replace(segment, queries=tuple(replace(q, words=q.words[:length]) for q in segment.queries))


def measure(texts: list[Essay], scope: Scope, queries: str, segmentation: str) -> dict[str, float]:
    method, length = QUERIES[queries]
    found = asked = 0
    for essay in texts:
        planned = plan_searches(essay.text, SEGMENTATIONS[segmentation](essay, method), method=method)
        segments = [shortened(segment, length) for segment in planned]
        _, leads = search_segments(essay.text, segments, [scope], method)
        found += len(essay.sources.intersection(leads[:TOP]))
        asked += sum(len(segment.queries) for segment in segments)
    sources = sum(len(essay.sources) for essay in texts)
    words = sum(len(essay.text.words) for essay in texts)
    return {
        "sources": sources,
        "in top 20": round(found / sources, 3),
        "words per query": round(words / asked),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--part", choices=["held-back", "tuning"], default="held-back")
    parser.add_argument("--index", type=Path, help="keep the index here between runs")
    options = parser.parse_args()
    texts = list(essays(options.corpora, options.part == "held-back"))
    with tempfile.TemporaryDirectory() as scratch:
        index = Index(options.index or scratch)
        if not index.usable():
            index.rebuild(entries(options.corpora))
        for queries in QUERIES:
            for segmentation in SEGMENTATIONS:
                figures = measure(texts, Scope(index), queries, segmentation)
                print(json.dumps({"queries": queries, "segments": segmentation, **figures}), flush=True)


if __name__ == "__main__":
    main()
