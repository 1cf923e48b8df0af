"""Turns one change to an index into new shards. Nothing here commits."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from detection.retrieval.listing import Listed
from detection.retrieval.passages import Entry, prepared
from detection.retrieval.postings import ROWS
from detection.retrieval.shards import Shard, ids_of, merged, without
from detection.text.arrays import Ints

# New passages take in each shard that is less than this many times their size. So there are few shards, and a
# passage is rewritten only a few times.
MERGE_RATIO = 3


class Writer:
    def __init__(self, folder: Path, listed: Iterable[Listed]) -> None:
        self._folder, self._listed = folder, list(listed)
        self._new: dict[str, list[Shard]] = {}
        self._weight = 0
        self._outdated: list[str] = []

    def changed(self, add: Iterable[Entry], remove: Iterable[str]) -> list[Listed]:
        self._outdated += remove
        for entry in add:
            self._outdated.append(entry.key)
            self._new.pop(entry.key, None)
            for piece in prepared(entry):
                if self._weight + piece.weight + 1 > ROWS:
                    self._flush()
                self._new.setdefault(entry.key, []).append(piece)
                self._weight += piece.weight + 1  # Weights are rounded down.
        self._flush()
        return self._listed

    def purged(self) -> Iterator[Listed]:
        for listed in self._listed:
            yield from self._written([], [listed]) if listed.removed else [listed]

    def _flush(self) -> None:
        if self._outdated:
            key_ids = ids_of(self._outdated)
            self._listed = [self._less(listed, key_ids) for listed in self._listed]
        self._listed.sort(key=lambda listed: -listed.weight)
        taken = []
        while self._listed and self._listed[-1].weight < min(MERGE_RATIO * self._weight, ROWS - self._weight):
            taken.append(self._listed.pop())
            self._weight += taken[-1].weight + 1
        self._listed += self._written([piece for pieces in self._new.values() for piece in pieces], taken)
        self._new, self._weight, self._outdated = {}, 0, []

    def _less(self, listed: Listed, key_ids: Ints) -> Listed:
        with listed.opened(self._folder) as opened:
            rows = np.flatnonzero(opened.shard.keyed(key_ids)).tolist()
        return replace(listed, removed=listed.removed.union(rows))

    def _written(self, new: list[Shard], old: list[Listed]) -> list[Listed]:
        """One shard of them all, or none if nothing is left."""
        with ExitStack() as stack:
            opened = [stack.enter_context(listed.opened(self._folder, verify=True)) for listed in old]
            parts = [*new, *(without(each.shard, each.removed) for each in opened)]
            parts = [part for part in parts if len(part.places)]
            return [Listed.saved(merged(parts), self._folder)] if parts else []
