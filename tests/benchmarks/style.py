"""Measures of the style analysis that no corpus gives directly.

python -m tests.benchmarks.style CORPORA [arabic|books|length|suarez]...
"""

import argparse
import json
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from detection.attribution.credit import marked_as_borrowed
from detection.intrinsic import METHODS, analyse_style
from detection.intrinsic.methods import by_suarez
from detection.intrinsic.papers import suarez
from detection.reading.document import Document
from detection.spans import Span
from detection.text import Text
from detection.training.measures import mean, passage_accuracy
from detection.training.split import held_back
from detection.training.style.papers import Annotated, cases_of
from detection.training.style.splicing import prose_of, samples_of, spliced
from detection.training.style.writings import annotated, arabic_writings, decoded, english_writings

BOOK_BYTES = range(200_000, 900_000)


def passages(string: str, method: str | None = None) -> Sequence[Span]:
    text = Text(Document(string))
    return analyse_style(text, method, marked_as_borrowed(text)).passages


def scored(documents: Sequence[Annotated], detect: Callable[[str], Sequence[Span]]) -> dict:
    truth, found = [true for _, true in documents], [detect(string) for string, _ in documents]
    return {
        "documents": len(documents),
        "plagdet": round(passage_accuracy(cases_of(truth), cases_of(found)).plagdet, 3),
        "clean_flagged": round(
            mean(bool(spans) for spans, true in zip(found, truth, strict=True) if not true), 3
        ),
    }


def arabic(corpora: Path) -> Iterator[dict]:
    """Documents spliced from the held-back sources of exara."""
    samples = list(samples_of(arabic_writings(corpora, tested=True)))
    documents = [document.written() for document in spliced(samples, np.random.default_rng(1))[:300]]
    for method in (None, *METHODS):
        yield {"method": method, **scored(documents, partial(passages, method=method))}


def books(corpora: Path) -> Iterator[dict]:
    """A whole book by each held-back author who gave nothing to training."""
    trained = {writing.author for writing in english_writings(corpora)}
    paths = [path for path in sorted((corpora / "books").iterdir()) if path.stat().st_size in BOOK_BYTES]
    by_author = {path.name.partition(" - ")[0]: path for path in paths}
    unseen = [path for author, path in by_author.items() if held_back(author) and author not in trained]
    yield {"books": len(unseen), "flagged": round(mean(bool(passages(decoded(path))) for path in unseen), 3)}


def length(corpora: Path) -> Iterator[dict]:
    """Time and memory, from the raw string on, with the weights already loaded."""
    words = decoded(max((corpora / "books").iterdir(), key=lambda path: path.stat().st_size)).split(" ")
    passages(" ".join(words[-1500:]))
    for count in (1500, 15_000, 150_000):
        string, start = " ".join(words[:count]), time.process_time()
        passages(string)
        seconds = time.process_time() - start
        tracemalloc.start()
        passages(string)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        yield {
            "words": len(string.split()),
            "cpu_seconds": round(seconds, 2),
            "peak_megabytes": round(megabytes),
        }


def suarez_settings(corpora: Path) -> Iterator[dict]:
    """Each kind of fragment, distance and outlier rule, on the held-back student papers."""
    documents = [
        (text, cases) for name, text, cases in annotated(corpora / "style-papers") if held_back(name)
    ]
    kinds = product(
        ("paragraphs", "sentences"), ("lempel-ziv", "basile", "honore"), ("mad", "percentile", "deviation")
    )
    for fragments, distance, rule in kinds:
        settings = suarez.Settings(fragments, distances=(distance,), outliers=(rule,))
        figures = scored(
            documents, lambda string, chosen=settings: by_suarez(prose_of(string), chosen).foreign
        )
        yield {"fragments": fragments, "distance": distance, "outliers": rule, **figures}


MEASURES = {"arabic": arabic, "books": books, "length": length, "suarez": suarez_settings}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("measures", nargs="*", help="by default all")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    for name in options.measures or MEASURES:
        for figures in MEASURES[name](options.corpora):
            print(json.dumps({"measure": name, **figures}), flush=True)
