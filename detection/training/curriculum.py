"""Everything that the default detector is trained on."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from detection.spans import Span
from detection.text import Excerpt, Text
from detection.training import planting
from detection.training.scenes import Scene, cropped, listed_pairs, searched_corpus, text_of, texts_in
from detection.training.split import HELD_BACK_CLASSES, held_back

SMALL_CLASSES = (2, 3, 3, 3, 4, 5, 8, 12, 20, 30)
BOOK_HOSTS = 40


def curriculum(corpora: Path, random: Random) -> Iterator[Scene]:
    paraphrases = []
    for number, scene in enumerate(listed_pairs(corpora / "pan13")):
        yield scene
        if number % 8 == 0:
            yield from cropped(scene, random)
    for number, scene in enumerate(searched_corpus(corpora / "rewrite")):
        yield scene
        yield from cropped(scene, random)
        if number % 4 == 0:
            yield planting.mirrored_sources(scene, random)
        paraphrases += _wordings(corpora / "rewrite", scene)
    yield from searched_corpus(corpora / "pan11")
    yield from searched_corpus(corpora / "exara")
    yield from planting.spliced_books(corpora / "books", BOOK_HOSTS, random)
    yield from _honest_answers(corpora / "clough")
    for folder in sorted((corpora / "honest").iterdir()):
        if folder.name not in HELD_BACK_CLASSES:
            yield from _classes(texts_in(folder), paraphrases, random)


def _classes(
    essays: Mapping[str, Text], paraphrases: list[tuple[str, str]], random: Random
) -> Iterator[Scene]:
    def some(count: int) -> dict[str, Text]:
        return {name: essays[name] for name in random.sample(sorted(essays), count)}

    yield planting.colluding_class(essays, min(60, len(essays) // 2), random)
    yield planting.class_sharing(some(80), random.sample(paraphrases, 30), random)
    yield planting.circulated(some(80), 30, random)
    yield planting.circulated(some(40), 12, random)
    yield from planting.earlier_year(essays, random)
    for wordings in random.sample(paraphrases, 70):
        host, source = some(2).values()
        yield planting.replanted(wordings, host, source, random)
    for _ in range(40):
        host, source = some(2).values()
        yield planting.patchwork(host, source, random)
    for size in 4 * SMALL_CLASSES:
        yield planting.colluding_class(some(size), 1 + size // 8, random)
    for size in SMALL_CLASSES:
        yield planting.class_sharing(some(size), random.sample(paraphrases, 1), random)
        yield planting.circulated(some(size + 6), min(size + 1, 6), random)


def _wordings(corpus: Path, scene: Scene) -> list[tuple[str, str]]:
    (text,) = scene.texts.values()
    return [
        (
            Span(case.start, case.end).of(text.visible),
            case.sides[1].of(text_of(corpus / "sources" / str(case.source)).visible),
        )
        for case in scene.truth
    ]


def _honest_answers(corpus: Path) -> Iterator[Scene]:
    """Answers on a source's very topic that were written without it."""
    excerpts = [Excerpt(name, 0, text) for name, text in texts_in(corpus / "sources").items()]
    for row in map(json.loads, (corpus / "truth.jsonl").read_bytes().splitlines()):
        if row["label"] == "non" and not held_back(row["file"]):
            yield Scene("clough", {row["file"]: text_of(corpus / "suspicious" / row["file"])}, excerpts, ())
