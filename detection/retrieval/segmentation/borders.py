"""From a score for each sentence boundary to the borders between authors."""

from bisect import bisect
from functools import cache
from pathlib import Path

import numpy as np

from detection.retrieval.segmentation.features import boundary_features
from detection.retrieval.segmentation.soleman import soleman_margins
from detection.text import Skipped, Text
from detection.text.arrays import Ints
from detection.text.models import SPACY_MODEL
from detection.text.trees import Trees

WEIGHTS = Path(__file__).with_name("borders.npz")
METHODS = ("soleman",)
FEWEST_SENTENCES = 4
SHORTEST_SEGMENT = 200  # Characters between two borders.


def find_borders(text: Text, method: str | None = None) -> tuple[int, ...]:
    """The offsets of the sentences at which another author seems to take over."""
    if method not in (None, *METHODS):
        raise ValueError(f"There is no segmentation method {method!r}. Choose from: {', '.join(METHODS)}.")
    if len(text.sentences) < FEWEST_SENTENCES:
        return ()
    by_paper = method and not skipped_for(text, method)
    margins = soleman_margins(text) if by_paper else _trees().scores(boundary_features(text))
    return strongest(text.sentences[1:, 0], margins)


def skipped_for(text: Text, method: str | None) -> list[Skipped]:
    """Why the paper's method cannot run on this text. The default then stands in."""
    if method not in METHODS:
        return []
    reasons = (
        ["It needs English text."] if text.language != "en" else [s.reason for s in SPACY_MODEL.missing()]
    )
    return [Skipped("segmentation by Soleman and Fujii's method", reason) for reason in reasons]


def strongest(offsets: Ints, margins: np.ndarray) -> tuple[int, ...]:
    """The boundaries with a positive margin, less those that lie close to a stronger one."""
    borders: list[int] = []
    ranked = np.argsort(-margins, kind="stable")[: np.count_nonzero(margins > 0)]
    for offset in offsets[ranked].tolist():
        place = bisect(borders, offset)
        if all(abs(offset - near) > SHORTEST_SEGMENT for near in borders[max(0, place - 1) : place + 1]):
            borders.insert(place, offset)
    return tuple(borders)


@cache
def _trees() -> Trees:
    return Trees.load(WEIGHTS)
