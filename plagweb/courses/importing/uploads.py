"""What a class download holds, whichever platform it came from."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import TypeVar

from detection.reading.archive import Member

Item = TypeVar("Item")


@dataclass(frozen=True)
class Person:
    """A student on a roster, or as much of one as a file's name tells."""

    name: str = ""
    email: str = ""
    username: str = ""
    ids: tuple[str, ...] = ()  # Each with its issuer, as in "canvas:123": bare numbers would collide.
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Upload:
    """One submission."""

    label: str  # What to call it in the preview.
    files: tuple[Member, ...]  # Each path is the name that the student gave the file.
    authors: tuple[Person, ...] = ()
    handed_in: datetime | None = None  # Naive: the platforms name no time zone.
    guessed: bool = False  # The authors come from a name that a person typed, not from a platform.


@dataclass(frozen=True)
class LeftOut:
    path: str
    reason: str


@dataclass(frozen=True)
class Layout:
    platform: str  # Empty for an ordinary zip or folder.
    uploads: tuple[Upload, ...]
    skipped: tuple[LeftOut, ...]


@dataclass(frozen=True)
class Piece:
    """One entry of the download, as its platform's naming describes it."""

    file: Member
    owner: Person
    task: str = ""  # A download may hold several assignments.
    slot: str = ""  # An attempt replaces only the earlier ones in its slot.
    version: int = 0
    handed_in: datetime | None = None

    @property
    def attempt(self) -> tuple[int, datetime]:
        return self.version, self.handed_in or datetime.min


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def shared_start(names: Iterable[str], separator: str) -> str:
    """The leading parts that all the names have in common, never the last part of any."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    return separator.join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
