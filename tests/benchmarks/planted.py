"""Plants passages in the held-back honest classes, and counts what the reports show.

    python -m tests.benchmarks.planted CORPORA

A passage is found if more than half of it counts, against the right classmate, in both reports.
"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from random import Random

from detection.attribution import Rules, score
from detection.pipeline import Essay, Options, check
from detection.reading import Document
from detection.text import Text
from detection.training import disguising, planting
from detection.training.measures import Case, mean
from detection.training.scenes import Scene, texts_in
from detection.training.split import HELD_BACK_CLASSES
from tests.benchmarks.web import stretches

FOURTH = {"every fourth word": disguising.every_fourth_replaced}
COPIED = {"copied": disguising.copied}
PLANTINGS = {
    "every fourth word, 60 words": (FOURTH, 60),
    "every fourth word, 30 words": (FOURTH, 30),
    "copied, 15 words": (COPIED, 15),
}
SMALL_CLASS = 3
SHARERS = 30
LARGE_CLASS = 2000


def main(corpora: Path) -> None:
    for name in sorted(HELD_BACK_CLASSES):
        essays, random = texts_in(corpora / "honest" / name), Random(1)
        for size in (len(essays), SMALL_CLASS):
            classes = list(_divided(essays, size, random))
            shares = [share for texts in classes for share in matched_shares(texts)]
            row = {
                "class": name,
                "size": size,
                "essays_over_10_percent": mean(share > 0.1 for share in shares),
            }
            for label, (disguises, words) in PLANTINGS.items():
                scenes = (
                    planting.colluding_class(texts, size // 2, random, disguises, [words])
                    for texts in classes
                )
                found = [hit for scene in scenes for hit in _found_in_both(scene)]
                row[label] = f"{sum(found)} of {len(found)}"
            print(json.dumps(row), flush=True)
        shared = planting.circulated(essays, SHARERS, random)
        print(
            json.dumps({"class": name, f"pairs found among {SHARERS} sharers": mean(_found_in_both(shared))})
        )
        print(
            json.dumps({"class": name, "size": LARGE_CLASS, **_in_large_class(essays, corpora)}), flush=True
        )


def _in_large_class(essays: Mapping[str, Text], corpora: Path) -> dict[str, object]:
    """The class among the essays of all the others, and stretches of books to make up the number."""
    random, classes = Random(1), sorted((corpora / "honest").iterdir())
    others = [text for folder in classes for text in texts_in(folder).values()]
    own = {text.visible for text in essays.values()}
    books = (Text(Document(words)) for words in stretches(sorted((corpora / "books").iterdir()), 750))
    crowd = chain((text for text in others if text.visible not in own), islice(books, 0, None, 20))
    rest = {f"other {number}": text for number, text in enumerate(islice(crowd, LARGE_CLASS - len(essays)))}
    shares = matched_shares({**essays, **rest})[: len(essays)]
    row: dict[str, object] = {"essays_over_10_percent": mean(share > 0.1 for share in shares)}
    scenes = {
        label: planting.colluding_class(essays, len(essays) // 2, random, disguises, [words])
        for label, (disguises, words) in PLANTINGS.items()
    }
    scenes[f"pairs among {SHARERS} sharers"] = planting.circulated(essays, SHARERS, random)
    for label, scene in scenes.items():
        found = _found_in_both(replace(scene, texts={**scene.texts, **rest}))
        row[label] = f"{sum(found)} of {len(found)}"
    return row


def _divided(essays: Mapping[str, Text], size: int, random: Random) -> Iterator[dict[str, Text]]:
    names = random.sample(sorted(essays), len(essays))
    for start in range(0, len(names) - size + 1, size):
        yield {name: essays[name] for name in names[start : start + size]}


def _peer_matches(texts: Mapping[str, Text]) -> dict[str, Sequence]:
    findings = check([Essay(*item) for item in texts.items()], options=Options(only="matches", peers=True))
    return {name: found.peer_matches for name, found in zip(texts, findings, strict=True)}


def matched_shares(texts: Mapping[str, Text]) -> list[float]:
    return [score(texts[name], matches).similarity for name, matches in _peer_matches(texts).items()]


def _found_in_both(scene: Scene) -> list[bool]:
    """Planting may cut through a quotation or a list of references, so those rules are off."""
    matches, rules = _peer_matches(scene.texts), Rules(quotations=False, bibliography=False)
    passages = {name: score(scene.texts[name], found, rules).passages for name, found in matches.items()}

    def is_shown(case: Case) -> bool:
        naming = (p for p in passages[case.file] if case.source in (p.match.source, *p.others))
        return sum(passage.overlap(case.sides[0]) for passage in naming) > case.sides[0].length / 2

    pairs = (case for case in scene.truth if case.file < case.source)
    return [is_shown(case) and is_shown(planting.mirrored(case)) for case in pairs]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
