"""One file of the index: passages, and which of them hold each key. It never changes once written."""

import os
from collections.abc import Iterator, Sequence
from mmap import mmap
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from detection.retrieval.postings import Postings
from detection.text.arrays import Ints, Mask, spread
from detection.text.normalising import text_id

BYTES_PER_WEIGHT = 4096


class Passage(NamedTuple):
    source: str
    offset: int
    place: int
    text: str


class Shard(NamedTuple):
    postings: Postings
    # One for each passage, in the order of their places.
    places: Ints
    offsets: Ints
    owners: Ints  # Rows of `sources`.
    text_ends: Ints
    # One for each label of each source.
    label_ids: Ints
    label_owners: Ints
    # A long source has a row for each of its pieces.
    source_ids: Ints
    sources: NDArray[np.str_]
    text: NDArray[np.uint8]

    @classmethod
    def load(cls, path: Path) -> tuple[Self, mmap]:
        """The shard, and the mapping of the file that its arrays lie in. Only what is used is read."""
        record = np.load(path, mmap_mode="r")
        fields = np.asarray(record)
        postings = Postings._make(fields[name] for name in Postings._fields)
        return cls._make([postings, *(fields[name] for name in cls._fields[1:])]), record.base

    def save(self, path: Path) -> None:
        """As one NumPy record, with a field for each array. The widest go first, so that all are aligned."""
        named: dict[str, np.ndarray] = self.postings._asdict() | self._asdict()
        del named["postings"]
        arrays = dict(sorted(named.items(), key=lambda field: -field[1].dtype.alignment))
        layout = np.dtype([(name, array.dtype, array.shape) for name, array in arrays.items()])
        with path.open("wb") as file:
            header = {"descr": layout.descr, "fortran_order": False, "shape": ()}
            np.lib.format.write_array_header_1_0(file, header)
            for array in arrays.values():
                file.write(array.data)
            file.flush()
            os.fsync(file.fileno())

    @property
    def weight(self) -> int:
        """A shard weighs at most ROWS. That bounds its rows, and the memory that a merge takes."""
        return len(self.places) + (self.postings.entries.nbytes + self.text.nbytes) // BYTES_PER_WEIGHT

    def keyed(self, key_ids: Ints) -> Mask:
        """For each row of `sources`."""
        return np.isin(self.source_ids, key_ids)

    def labelled(self, label_ids: Ints) -> Mask:
        """For each row of `sources`. A source's key is one of its labels."""
        found = self.keyed(label_ids)
        found[self.label_owners[np.isin(self.label_ids, label_ids)]] = True
        return found

    def passages_at(self, places: Ints, allowed: Mask) -> Iterator[Passage]:
        rows, _ = spread(np.searchsorted(self.places, places), np.searchsorted(self.places, places, "right"))
        rows = rows[allowed[rows]]
        columns = self.sources[self.owners[rows]], self.offsets[rows], self.places[rows]
        texts = (str(text, "utf-8") for text in self.texts(rows))
        return map(Passage, *(column.tolist() for column in columns), texts)

    def texts(self, rows: Ints) -> list[memoryview]:
        text, starts, ends = self.text.data, self.text_ends[rows - 1] * (rows > 0), self.text_ends[rows]
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def ids_of(names: Sequence[str]) -> Ints:
    return np.array([text_id(name) for name in names], np.int64)


def without(shard: Shard, removed: Sequence[int]) -> Shard:
    """Less these rows of its sources, and every trace of them."""
    if not removed:
        return shard
    kept = np.ones(len(shard.sources), np.bool_)
    kept[list(removed)] = False
    stays, labelled, owners = kept[shard.owners], kept[shard.label_owners], np.cumsum(kept) - 1
    texts = shard.texts(np.flatnonzero(stays))
    return Shard(
        Postings.of(shard.postings.renumbered(np.where(stays, np.cumsum(stays) - 1, -1))),
        shard.places[stays],
        shard.offsets[stays],
        owners[shard.owners[stays]],
        text_ends(texts),
        shard.label_ids[labelled],
        owners[shard.label_owners[labelled]],
        shard.source_ids[kept],
        shard.sources[kept],
        np.frombuffer(b"".join(texts), np.uint8),
    )


def merged(parts: Sequence[Shard]) -> Shard:
    places = np.concatenate([part.places for part in parts])
    order = np.argsort(places, kind="stable")
    rows = np.split(np.argsort(order), np.cumsum([len(part.places) for part in parts]))
    postings = Postings.of(
        np.concatenate([part.postings.renumbered(rows[n]) for n, part in enumerate(parts)])
    )
    firsts = np.cumsum([0, *(len(part.sources) for part in parts)])
    texts = [text for part in parts for text in part.texts(np.arange(len(part.places)))]
    texts = [texts[row] for row in order.tolist()]
    return Shard(
        postings,
        places[order],
        np.concatenate([part.offsets for part in parts])[order],
        np.concatenate([part.owners + firsts[number] for number, part in enumerate(parts)])[order],
        text_ends(texts),
        np.concatenate([part.label_ids for part in parts]),
        np.concatenate([part.label_owners + firsts[number] for number, part in enumerate(parts)]),
        np.concatenate([part.source_ids for part in parts]),
        np.concatenate([part.sources for part in parts]),
        np.frombuffer(b"".join(texts), np.uint8),
    )


def text_ends(texts: Sequence[bytes | memoryview]) -> Ints:
    return np.cumsum([len(text) for text in texts], dtype=np.int64)
