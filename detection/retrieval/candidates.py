"""Finding the parts of the indexed sources that are worth aligning with a text."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import isqrt

import numpy as np

from detection.reading import Document
from detection.retrieval.passages import PASSAGE_WORDS, even_cuts, search_keys
from detection.retrieval.postings import Keys
from detection.retrieval.scope import Scope, Search
from detection.retrieval.shards import Passage
from detection.text import Excerpt, Text
from detection.text.arrays import Ints

STEP_WORDS = 20  # A window is two steps long, so every stretch of this length lies within one.
HITS = 8
COPIES = 64  # How many sources of one copied window are followed up.
COPY_SHARE = 0.5
CARRIED = 0.6
LEAST_LEAD = 10.0
SURE_LEAD = 25.0
FEWEST_FOLLOWED, MOST_FOLLOWED = 16, 100
WINDOWS_PER_FOLLOWED = 4
BRIDGED_PASSAGES = 8
TRAIL_HITS = 5
TRAIL_GAP = 14  # In passages.


def retrieve(text: Text, scopes: Sequence[Scope], leads: Sequence[str] = ()) -> list[Excerpt]:
    """Excerpts around the passages that stand out for some window of the text.

    `leads` are keys of sources that get a search of their own, without the competition of the others.
    """
    if not scopes or not len(text.words):
        return []
    windows = _windows(text)
    excerpts = [excerpt for scope in scopes for excerpt in _excerpts(scope, windows, leads)]
    return sorted(excerpts, key=lambda excerpt: (excerpt.source, excerpt.offset))


def _windows(text: Text) -> tuple[Keys, Ints, int]:
    """The keys of all windows, the window that each is in, and how many windows there are."""
    cuts = even_cuts(text, STEP_WORDS)
    keys, steps = search_keys(text, cuts)
    count = max(1, len(cuts) - 2)
    return np.tile(keys, 2), np.append(steps - 1, steps).clip(0, count - 1), count


def _excerpts(scope: Scope, windows: tuple[Keys, Ints, int], leads: Sequence[str]) -> Iterator[Excerpt]:
    with scope.search(*windows) as search:
        places = _promising(search, _leads(search))
        if leads:
            places |= _promising(search, _leads(search, only=leads))
        return _joined(search.passages(_bridged(places)))


def _promising(search: Search, hits: list[dict[int, float]]) -> set[int]:
    """The places of the passages with the best leads, of their neighbours, and along every trail."""
    leads = _carried(hits)
    ranked = sorted(leads, key=lambda place: (-leads[place], place))
    # In a larger index chance hits score higher, so a true one sits further down.
    followed = min(max(isqrt(search.size) // 6, FEWEST_FOLLOWED), MOST_FOLLOWED)
    followed += len(hits) // WINDOWS_PER_FOLLOWED  # A long text has more room for faint borrowings.
    chosen = ranked[:followed] + [place for place in ranked if leads[place] >= LEAST_LEAD]
    reach = {place: 2 if leads[place] >= SURE_LEAD else 1 for place in chosen}
    near = {place + step for place, steps in reach.items() for step in range(-steps, steps + 1)}
    return near.union(*_trails(hits))


def _leads(search: Search, only: Sequence[str] = ()) -> list[dict[int, float]]:
    """For each window, by how much each hit's score exceeds what chance gives."""
    rankings = search.best(HITS, only=only)
    chances = [min(ranking.values()) if len(ranking) == HITS else 0.0 for ranking in rankings]
    leads = [
        {place: score - chance for place, score in ranking.items()}
        for ranking, chance in zip(rankings, chances, strict=True)
    ]
    # When many sources hold the same words, even the last hit is no chance.
    copied = COPY_SHARE * search.full_scores
    if (crowded := chances > copied).any():
        rankings = search.best(COPIES, crowded, only)
        for window in np.flatnonzero(crowded).tolist():
            leads[window] = {
                at: SURE_LEAD for at, score in rankings[window].items() if score > copied[window]
            }
    return leads


def _carried(hits: list[dict[int, float]]) -> dict[int, float]:
    """Each place's best lead. Reworded text stands out less, but it does so for window after window."""
    best: dict[int, float] = {}
    before: dict[int, float] = {}
    for leads in hits:
        before = {
            place: lead
            + CARRIED * max(before.get(place - 1, 0), before.get(place, 0), before.get(place + 1, 0))
            for place, lead in leads.items()
        }
        best.update({place: lead for place, lead in before.items() if lead >= best.get(place, 0)})
    return best


def _trails(hits: list[dict[int, float]]) -> Iterator[range]:
    """Stretches of a source whose scattered hits advance in step with the text.

    A long passage in heavy disguise stands out nowhere, but chance does not keep such a pace.
    """
    last: dict[
        int, tuple[int, int, int]
    ] = {}  # For each place: its latest window, trail length and trail start.
    for window, leads in enumerate(hits):
        for place in sorted(leads):
            length, start = 1, place
            for ahead in range(1, TRAIL_GAP):
                if earlier := last.get(place - ahead):
                    expected = (window - earlier[0]) * STEP_WORDS / PASSAGE_WORDS
                    if earlier[0] < window - 1 and expected / 1.3 - 1 <= ahead <= 2 * expected + 1:
                        length, start = max((length, start), (earlier[1] + 1, earlier[2]))
            last[place] = window, length, start
            if length >= TRAIL_HITS:
                yield range(max(start, place - TRAIL_HITS * TRAIL_GAP) - 2, place + 3)


def _bridged(places: set[int]) -> set[int]:
    gaps = (range(place, after) for place, after in pairwise(sorted(places)))
    return places.union(*(gap for gap in gaps if len(gap) <= BRIDGED_PASSAGES + 1))


def _joined(passages: list[Passage]) -> Iterator[Excerpt]:
    """One excerpt for each run of consecutive passages."""
    for _, numbered in groupby(enumerate(passages), lambda each: (each[1].source, each[1].place - each[0])):
        run = [passage for _, passage in numbered]
        yield Excerpt(run[0].source, run[0].offset, Text(Document("".join(passage.text for passage in run))))
