"""A report as one viewer may see it. It knows no database, so the command line draws the same page."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import get_args

from detection.attribution import Exclusion, Passage
from detection.reading import Document
from detection.retrieval.segments import Segment
from detection.spans import Span, merged
from plagweb.checks.snapshot import Figure, Ruling, Snapshot
from plagweb.reports import markup
from plagweb.reports.markup import Mark, Paragraph

COLOURS = 8
GLIMPSE = 90
SOURCES_PER_SEGMENT = 5


@dataclass(frozen=True)
class Card:
    """What the viewer may know of a source."""

    title: str
    detail: str = ""
    link: str = ""
    load: Callable[[], Document] | None = None  # None if not even the matched passage may be shown.
    in_full: bool = False


@dataclass(frozen=True)
class SourceRow:
    number: int
    key: str
    card: Card
    figure: Figure
    share: float
    first_passage: int

    @property
    def colour(self) -> str:
        return f"c{(self.number - 1) % COLOURS}"


@dataclass(frozen=True)
class PassageRow:
    number: int
    passage: Passage
    source: SourceRow
    page: int | None

    @property
    def kind(self) -> str:
        return self.passage.match.kind

    @property
    def classes(self) -> str:
        return f"match {self.source.colour} {self.kind.split()[-1]}"

    def marks(self, *, in_source: bool = False) -> Iterator[Mark]:
        """The passage on either side, with its shared and its swapped words."""
        passage = self.passage
        span = Span(passage.source_start, passage.source_end) if in_source else passage
        yield Mark(span.start, span.end, self.classes, self.number)
        if self.kind == "verbatim" or not self.source.card.load:
            return
        for pair in passage.match.pairs:
            if passage.start <= pair.start and pair.end <= passage.end:
                start, end = (pair.source_start, pair.source_end) if in_source else (pair.start, pair.end)
                yield Mark(start, end, "swapped" if pair.swapped else "shared", self.number)


@dataclass(frozen=True)
class Note(Span):
    """A place in the essay that a list points to."""

    anchor: str
    label: str
    glimpse: str


@dataclass(frozen=True)
class Page:
    name: str
    document: Document
    snapshot: Snapshot
    cards: Mapping[str, Card] = field(repr=False)
    staff: bool = True
    with_classmates: bool = True

    @cached_property
    def figures(self) -> dict[Figure, float]:
        shown = (figure for figure in get_args(Figure) if figure != "classmates" or self.with_classmates)
        return {figure: self.snapshot.scores[figure].similarity for figure in shown}

    @property
    def words(self) -> int:
        return self.snapshot.scores["sources"].words

    @cached_property
    def sources(self) -> list[SourceRow]:
        first = {each.match.source: number for number, each in reversed(self._numbered)}
        rows: list[SourceRow] = []
        for figure in self.figures:
            words: dict[str, int] = defaultdict(int)
            for passage in self.snapshot.scores[figure].passages:
                words[passage.match.source] += passage.words
            for key, count in sorted(words.items(), key=lambda item: -item[1]):
                rows.append(
                    SourceRow(len(rows) + 1, key, self.cards[key], figure, count / self.words, first[key])
                )
        return rows

    @cached_property
    def passages(self) -> list[PassageRow]:
        sources = {row.key: row for row in self.sources}
        return [
            PassageRow(number, passage, sources[passage.match.source], self.document.page_at(passage.start))
            for number, passage in self._numbered
        ]

    @cached_property
    def left_out(self) -> list[Note]:
        by_reason: dict[str, list[Exclusion]] = defaultdict(list)
        for figure in self.figures:
            for exclusion in self.snapshot.scores[figure].excluded:
                by_reason[exclusion.reason].append(exclusion)
        spans = [(span, reason) for reason, each in by_reason.items() for span in merged(each, gap=3)]
        return self._notes("out", sorted(spans, key=lambda item: item[0].start))

    @cached_property
    def flags(self) -> list[Note]:
        return self._notes("flag", [(flag, flag.kind) for flag in self.document.flags])

    @cached_property
    def style_passages(self) -> list[Note]:
        style = self.snapshot.found.style
        return self._notes("style", [(p, p.reason) for p in style.passages] if style and self.staff else [])

    @cached_property
    def dismissed(self) -> list[tuple[Ruling, Card, list[Note]]]:
        return [
            (ruling, self.cards[ruling.sources[0]], self._struck(f"dismissed{number}-", ruling))
            for number, ruling in enumerate(self.snapshot.rulings if self.staff else ())
        ]

    @cached_property
    def segments(self) -> list[tuple[Note, Segment, list[Card]]]:
        segments = self.snapshot.found.segments if self.staff else ()
        notes = self._notes("segment", [(segment, "") for segment in segments])
        return [
            (note, segment, [self.cards[found.source] for found in segment.found[:SOURCES_PER_SEGMENT]])
            for note, segment in zip(notes, segments, strict=True)
        ]

    def paragraphs(
        self, target: Callable[[PassageRow], str], extra: tuple[Mark, ...] = ()
    ) -> list[Paragraph]:
        """The essay with every mark. A passage's badge leads to its `target`."""
        by_precedence = sorted(self.passages, key=lambda row: row.source.number)
        marks = [mark for row in by_precedence for mark in self._badged(row, target(row))]
        struck = [note for _, _, notes in self.dismissed for note in notes]
        for notes, classes in ((self.left_out + struck, "left-out"), (self.flags, "flagged")):
            marks += [
                Mark(n.start, n.end, classes, None, n.anchor, n.label, n.label, f"#{n.anchor}") for n in notes
            ]
        marks += [
            Mark(note.start, note.end, "other-style", anchor=note.anchor) for note in self.style_passages
        ]
        marks += [Mark(note.start, note.end, "", anchor=note.anchor) for note, _, _ in self.segments]
        return markup.annotate(self.document, [*marks, *extra])

    @cached_property
    def _numbered(self) -> list[tuple[int, Passage]]:
        found = [passage for figure in self.figures for passage in self.snapshot.scores[figure].passages]
        return list(enumerate(sorted(found, key=lambda passage: passage.start), 1))

    def _badged(self, row: PassageRow, target: str) -> Iterator[Mark]:
        whole, *words = row.marks()
        label = f"Match {row.number}: source {row.source.number}, {row.kind}, {row.passage.group}"
        yield replace(
            whole, anchor=f"p{row.number}", badge=str(row.source.number), label=label, target=target
        )
        yield from words

    def _struck(self, prefix: str, ruling: Ruling) -> list[Note]:
        return self._notes(prefix, [(span, "dismissed") for span in merged(ruling.struck)])

    def _notes(self, prefix: str, labelled: list[tuple[Span, str]]) -> list[Note]:
        return [
            Note(span.start, span.end, f"{prefix}{number}", label, self._glimpse(span))
            for number, (span, label) in enumerate(labelled, 1)
        ]

    def _glimpse(self, span: Span) -> str:
        words = " ".join(self.document.text[span.start : min(span.end, span.start + GLIMPSE)].split())
        return words if span.length <= GLIMPSE else f"{words.rpartition(' ')[0] or words} …"
