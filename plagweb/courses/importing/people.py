"""Finds the authors of each upload on the roster, and says when it cannot be sure."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from plagweb.courses.importing.uploads import Person, Upload, grouped

CANDIDATES = 5
LIKELY = 70  # On rapidfuzz's scale of 0 to 100.
LONGEST_NAME = 6  # In words.

Key = tuple[str, str]


@dataclass(frozen=True)
class Proposal:
    """People are positions in the roster. With no `doubt`, `people` needs no question."""

    upload: Upload
    people: tuple[int, ...] = ()
    candidates: tuple[int, ...] = ()
    doubt: str = ""


def propose(uploads: Sequence[Upload], roster: Sequence[Person]) -> list[Proposal]:
    """By id, then e-mail or user name, then a name that only one person has."""
    directory = _Directory(roster)
    proposals = [directory.propose(upload) for upload in uploads]
    namesakes = {
        rival.upload.authors
        for rivals in grouped((p for p in proposals if len(p.people) == 1), lambda proposal: proposal.people)
        if len({author.ids for rival in rivals for author in rival.upload.authors if author.ids}) > 1
        for rival in rivals
        if not any(directory.by_handle(author) for author in rival.upload.authors)
    }
    doubt = "Two students in the download have this name."
    return [
        replace(p, people=(), candidates=p.people, doubt=doubt) if p.upload.authors in namesakes else p
        for p in proposals
    ]


def already_listed(newcomers: Sequence[Person], roster: Sequence[Person]) -> list[int | None]:
    """Where each row of a new roster stands in the old one, if it surely does."""
    directory = _Directory(roster)
    found = [directory.find(person) for person in newcomers]
    claims = Counter(found)
    return [
        each[0] if len(each) == 1 and (claims[each] == 1 or directory.by_handle(person)) else None
        for person, each in zip(newcomers, found, strict=True)
    ]


class _Directory:
    def __init__(self, roster: Sequence[Person]) -> None:
        self.roster = roster
        self.names = [" ".join(words(person.name or person.username or person.email)) for person in roster]
        self.positions: dict[Key, list[int]] = defaultdict(list)
        for position, person in enumerate(roster):
            groups = [("group", "".join(words(group))) for group in person.groups]
            for key in {*_handles(person), *_spellings(person.name), *groups}:
                self.positions[key].append(position)

    def propose(self, upload: Upload) -> Proposal:
        if not upload.guessed and (group := self.look_up([("group", "".join(words(upload.label)))])):
            return Proposal(upload, group)
        found = [self.find(author) for author in upload.authors]
        if not any(found) and upload.guessed:
            found = self.mentioned(upload.files[0].path)
        people = tuple(dict.fromkeys(each[0] for each in found if len(each) == 1))
        if namesakes := tuple(position for each in found if len(each) > 1 for position in each):
            return Proposal(upload, people, namesakes, "Several people on the roster have this name.")
        if found and all(found):
            return Proposal(upload, people)
        missing = [author.name for author in upload.authors if not self.find(author)]
        doubt = "This name is not on the roster." if upload.authors else "The file's name names no student."
        return Proposal(upload, people, self.resembling(" ".join(missing).strip() or upload.label), doubt)

    def find(self, author: Person) -> tuple[int, ...]:
        by_name = self.look_up(_spellings(author.name)[:1])
        return self.by_handle(author) or tuple(p for p in by_name if not _differ(author, self.roster[p]))

    def by_handle(self, author: Person) -> tuple[int, ...]:
        for kind, value in _handles(author):
            found = self.look_up([(kind, value)])
            if kind == "moodle" and author.name:  # Moodle numbers groups and participants alike.
                found = tuple(p for p in found if _may_be_called(self.roster[p], author.name))
            if found:
                return found
        return ()

    def mentioned(self, path: str) -> list[tuple[int, ...]]:
        """Everybody whose whole name, address, user name or student number is in the path."""
        stem = path.rpartition(".")[0] or path
        parts = words(stem)
        runs = [parts[i : i + n] for i in range(len(parts)) for n in range(LONGEST_NAME, 0, -1)]
        keys = [("name", "".join(run)) for run in runs]
        for token in re.findall(r"[\w.@-]+", stem.casefold()) + re.findall(
            r"(?:[^\W_]|[.@])+", stem.casefold()
        ):
            if len(token) > 3:  # The 1 of "Essay 1" is nobody's number.
                keys += [(kind, token) for kind in ("student", "email", "user")]
        return list(dict.fromkeys(found for key in keys if (found := self.look_up([key]))))

    def look_up(self, keys: Iterable[Key]) -> tuple[int, ...]:
        return tuple(position for key in keys for position in self.positions.get(key, ()))

    def resembling(self, label: str) -> tuple[int, ...]:
        query = " ".join(words(label))
        ranked = process.extract(query, self.names, scorer=fuzz.WRatio, score_cutoff=LIKELY, limit=CANDIDATES)
        return tuple(position for _, _, position in ranked)


def words(name: str) -> list[str]:
    """Without case, accents or punctuation, which the platforms drop in different ways."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


def _handles(person: Person) -> list[Key]:
    """What identifies a person outright, surest first."""
    handles = [(issuer, value) for issuer, _, value in (each.partition(":") for each in person.ids)]
    handles += [("email", person.email), ("user", person.username), ("email", person.username)]
    return [(kind, value.casefold()) for kind, value in handles if value]


def _spellings(name: str) -> list[Key]:
    """The name as written, then with each word first: "Doe, Jane" and Canvas's "doejane" are Jane Doe."""
    parts = words(name)
    return [("name", "".join(parts[i:] + parts[:i])) for i in range(min(len(parts), LONGEST_NAME))]


def _differ(one: Person, other: Person) -> bool:
    """Whether two namesakes are known to be two people. Moodle's numbers change with the assignment."""
    theirs = dict(_handles(other))
    if other.email and one.email:
        return one.email.casefold() != other.email.casefold()
    lasting = [(kind, value) for kind, value in _handles(one) if kind not in ("moodle", "email")]
    return any(theirs.get(kind, value) != value for kind, value in lasting)


def _may_be_called(person: Person, name: str) -> bool:
    return not person.name or not set(words(person.name)).isdisjoint(words(name))
