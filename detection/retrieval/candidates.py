"""Finding the parts of the indexed sources that are worth aligning with a text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt

import tantivy

from detection.reading import Document
from detection.retrieval.index import stored_passages
from detection.retrieval.passages import PASSAGE_WORDS, SCHEMA, even_cuts, search_keys
from detection.retrieval.scope import Key, Scope, Search
from detection.text import Excerpt, Text

STEP_WORDS = 20  # A window is two steps long, so every stretch of this length lies within one.
HITS = 8
COPIES = 64  # How many sources of one copied window are followed up.
COPY_SHARE = 0.5
CARRIED = 0.6
LEAST_LEAD = 10.0
SURE_LEAD = 25.0
FEWEST_FOLLOWED, MOST_FOLLOWED = 16, 100
BRIDGED_PASSAGES = 8
TRAIL_HITS = 5
TRAIL_GAP = 14  # In passages.


def retrieve(text: Text, scopes: Sequence[Scope], leads: Sequence[str] = ()) -> list[Excerpt]:
    """Excerpts around the passages that stand out for some window of the text.

    `leads` are keys of sources that get a search of their own, without the competition of the others.
    """
    if not scopes or not len(text.words):
        return []
    steps = [
        [("terms", term) for term in terms] + [("fingerprints", mark) for mark in prints]
        for terms, prints in search_keys(text, even_cuts(text, STEP_WORDS))
    ]
    windows = [first + second for first, second in pairwise(steps)] or steps
    excerpts = [excerpt for scope in scopes for excerpt in _excerpts(scope, windows, leads)]
    return sorted(excerpts, key=lambda excerpt: (excerpt.source, excerpt.offset))


def _excerpts(scope: Scope, windows: list[list[Key]], leads: Sequence[str]) -> list[Excerpt]:
    with scope.index.searcher() as searcher:
        search = Search(scope, searcher)
        places = _promising(search, windows)
        if leads:
            places |= _promising(Search(scope, searcher, only=leads), windows)
        query = search.filtered(tantivy.Query.term_set_query(SCHEMA, "place", sorted(_bridged(places))))
        stored = stored_passages(searcher, query, (BRIDGED_PASSAGES + 1) * len(places) + 1)
    confirmed = scope.confirmed({passage["key"][0] for passage in stored})
    return [excerpt for excerpt in _joined(stored) if excerpt.source in confirmed]


def _promising(search: Search, windows: list[list[Key]]) -> set[int]:
    """The places of the passages with the best leads, of their neighbours, and along every trail."""
    hits = [_leads(search, keys) for keys in windows]
    leads = _carried(hits)
    ranked = sorted(leads, key=lambda place: (-leads[place], place))
    # In a larger index chance hits score higher, so a true one sits further down.
    followed = min(max(isqrt(search.size) // 6, FEWEST_FOLLOWED), MOST_FOLLOWED)
    chosen = ranked[:followed] + [place for place in ranked if leads[place] >= LEAST_LEAD]
    reach = {place: 2 if leads[place] >= SURE_LEAD else 1 for place in chosen}
    near = {place + step for place, steps in reach.items() for step in range(-steps, steps + 1)}
    return near.union(*_trails(hits))


def _leads(search: Search, keys: list[Key]) -> dict[int, float]:
    """By how much each hit's score exceeds what chance gives for this window."""
    query = search.query(keys)
    hits = search.best(query, HITS)
    chance = hits[-1][0] if len(hits) == HITS else 0.0
    # When many sources hold the same words, even the last hit is no chance.
    copied = COPY_SHARE * sum(map(search.rarity, set(keys)))
    if chance > copied:
        return {place: SURE_LEAD for score, place, _ in search.best(query, COPIES) if score > copied}
    return {place: score - chance for score, place, _ in hits}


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


def _joined(stored: list[tantivy.Document]) -> Iterator[Excerpt]:
    """One excerpt for each run of consecutive passages."""
    start = 0
    for end in range(1, len(stored) + 1):
        last = stored[end - 1]
        if end == len(stored) or (stored[end]["key"], stored[end]["place"][0] - 1) != (
            last["key"],
            last["place"][0],
        ):
            text = b"".join(passage["text"][0] for passage in stored[start:end]).decode()
            yield Excerpt(last["key"][0], stored[start]["offset"][0], Text(Document(text)))
            start = end
