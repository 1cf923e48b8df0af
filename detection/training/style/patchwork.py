"""Essays that people pieced together from web pages. Their seams are smoother than any script's."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from detection.intrinsic.analysis import FEWEST_SENTENCES, FEWEST_WORDS
from detection.intrinsic.ensemble import SECTION
from detection.intrinsic.traits import traits_of
from detection.spans import Span
from detection.text.arrays import Ints, Mask, runs
from detection.training.style.splicing import Spliced, prose_of, sentences_of

MOST_PARTS = 5
LONGEST_FOREIGN_PART = 0.22  # As shares of the words.
MOST_FOREIGN = 0.33
REPEATS = 2
CLEAN_REPEATS = 8  # An essay with borders gives several documents, one without only itself.


def patchworks(string: str, borders: Sequence[Span]) -> Iterator[Spliced]:
    """Only the borders are known, so this takes each run of parts in which one or two long ones dominate."""
    prose = prose_of(string)
    traits, sentences = traits_of(prose), sentences_of(prose)
    middles = prose.sentences.mean(axis=1)
    edges = np.unique([0, *middles.searchsorted([border.start for border in borders]), len(traits)])
    words = np.append(0, np.cumsum(traits.words))
    for first, last in combinations(range(len(edges)), 2):
        start, end, parts = edges[first], edges[last], edges[first : last + 1]
        foreign = _foreign_parts(np.diff(words[parts]))
        fits = words[end] - words[start] >= FEWEST_WORDS and FEWEST_SENTENCES <= end - start <= SECTION
        if fits and (foreign.any() or not borders):
            passages = runs(np.repeat(foreign, np.diff(parts)))
            document = Spliced(sentences[start:end], traits[start:end], passages)
            yield from [document] * (REPEATS if borders else CLEAN_REPEATS)


def _foreign_parts(words: Ints) -> Mask:
    """The short parts, or none if it is unclear which parts are the main author's."""
    short = words < LONGEST_FOREIGN_PART * words.sum()
    clear = (
        len(words) <= MOST_PARTS and (~short).sum() <= 2 and words[short].sum() < MOST_FOREIGN * words.sum()
    )
    return np.asarray(short & clear)
