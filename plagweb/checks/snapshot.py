"""What a report holds, as plain data. Stored as JSON: a new field needs a default, and none may go."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from detection.alignment.match import Match
from detection.attribution import Rules, Score, score
from detection.intrinsic import Style
from detection.retrieval.segments import Segment
from detection.spans import Span
from detection.text import Skipped, Text

Origin = Literal["collection", "online", "earlier", "classmate", "reuse"]
Figure = Literal["sources", "classmates", "reuse"]

# Text shared with a classmate does not say who copied, and one's own work is no one else's.
FIGURE_OF: dict[Origin, Figure] = {
    "collection": "sources",
    "online": "sources",
    "earlier": "sources",
    "classmate": "classmates",
    "reuse": "reuse",
}


@dataclass(frozen=True)
class Searched:
    """A place that was to be searched, and how much of it was."""

    origin: Origin
    name: str
    covered: int | None = None
    total: int | None = None
    problem: str = ""
    public: bool = True  # Whether students may know its name.

    @property
    def complete(self) -> bool:
        return self.covered == self.total and not self.problem


@dataclass(frozen=True)
class Yield:
    """What one stage of checking found."""

    matches: tuple[Match, ...] = ()
    origins: dict[str, Origin] = field(default_factory=dict)  # By source key.
    searched: tuple[Searched, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    style: Style | None = None
    segments: tuple[Segment, ...] = ()
    notes: tuple[str, ...] = ()  # For staff.

    def __add__(self, other: "Yield") -> "Yield":
        return Yield(
            self.matches + other.matches,
            self.origins | other.origins,
            self.searched + other.searched,
            tuple(dict.fromkeys(self.skipped + other.skipped)),
            self.style or other.style,
            self.segments or other.segments,
            self.notes + other.notes,
        )


@dataclass(frozen=True)
class Ruling:
    """A teacher's dismissal. It goes by source and span, so that it holds when matches shift a little."""

    id: str
    sources: tuple[str, ...]
    span: Span | None
    note: str
    struck: tuple[Span, ...] = ()

    def covers(self, match: Match) -> bool:
        return match.source in self.sources and (
            not self.span or 2 * self.span.overlap(match) >= match.length
        )


@dataclass(frozen=True)
class Summary:
    """A report in brief, for lists."""

    similarity: float
    classmates: float | None  # None until the class has been compared.
    reuse: float
    longest: int  # Words in the longest passage that is neither quoted nor cited.
    flags: int
    style_passages: int
    complete: bool
    shared_with: dict[str, float]


@dataclass(frozen=True)
class Snapshot:
    scores: dict[Figure, Score]
    found: Yield  # Less its matches: those that matter are in the scores.
    rules: Rules
    rulings: tuple[Ruling, ...] = ()

    @property
    def compared(self) -> bool:
        return any(place.origin == "classmate" and place.complete for place in self.found.searched)

    @property
    def longest(self) -> int:
        passages = self.scores["sources"].passages
        return max((p.words for p in passages if p.group == "neither quoted nor cited"), default=0)

    def summary(self, text: Text) -> Summary:
        shared = Counter[str]()
        for passage in self.scores["classmates"].passages:
            shared.update(dict.fromkeys([passage.match.source, *passage.others], passage.words))
        return Summary(
            similarity=self.scores["sources"].similarity,
            classmates=self.scores["classmates"].similarity if self.compared else None,
            reuse=self.scores["reuse"].similarity,
            longest=self.longest,
            flags=len(text.document.flags),
            style_passages=len(self.found.style.passages) if self.found.style else 0,
            complete=all(place.complete for place in self.found.searched) and not text.document.unread,
            shared_with={key: words / len(text.words) for key, words in shared.items()},
        )


def compose(
    text: Text, found: Yield, rules: Rules, template: Text | None, rulings: Sequence[Ruling] = ()
) -> Snapshot:
    standing = [match for match in found.matches if not any(ruling.covers(match) for ruling in rulings)]
    scores = {
        figure: score(text, _counting_towards(figure, standing, found.origins), rules, template)
        for figure in get_args(Figure)
    }
    struck = (
        replace(ruling, struck=tuple(Span(m.start, m.end) for m in found.matches if ruling.covers(m)))
        for ruling in rulings
    )
    style = _outside_template(found.style, scores["sources"]) if found.style else None
    return Snapshot(scores, replace(found, matches=(), style=style), rules, tuple(struck))


def _outside_template(style: Style, scored: Score) -> Style:
    """A pasted prompt is in the teacher's style, which is no reason to look."""
    template = [exclusion for exclusion in scored.excluded if exclusion.reason == "template"]
    own = (each for each in style.passages if 2 * sum(map(each.overlap, template)) < each.length)
    return replace(style, passages=tuple(own))


def _counting_towards(figure: Figure, matches: list[Match], origins: Mapping[str, Origin]) -> Iterator[Match]:
    return (match for match in matches if FIGURE_OF[origins[match.source]] == figure)
