"""What goes into a score, and what comes out."""

from dataclasses import dataclass
from typing import Literal

from detection.alignment.match import Match
from detection.spans import Span

Group = Literal[
    "neither quoted nor cited", "cited but not quoted", "quoted but not cited", "quoted and cited"
]
Reason = Literal[
    "template", "bibliography", "quoted and cited", "quoted by both", "cited paraphrase", "short match"
]


@dataclass(frozen=True)
class Rules:
    """What the score leaves out."""

    quotations: bool = True  # Those that are cited, and those that a classmate quotes too.
    bibliography: bool = True
    template: bool = True
    cited_paraphrases: bool = False
    shorter_than: int = 0  # Words.


@dataclass(frozen=True)
class Passage(Span):
    """A match, or the part of one, that counts."""

    match: Match
    group: Group
    words: int
    others: tuple[str, ...]  # The other sources that hold at least half of the passage.
    source_start: int  # The part of the match's source passage that this part corresponds to.
    source_end: int


@dataclass(frozen=True)
class Exclusion(Span):
    """Text that is left out. A template or a bibliography is left out whether or not it matches anything."""

    reason: Reason
    match: Match | None = None


@dataclass(frozen=True)
class Score:
    """Passages and exclusions are each in the order of the text, and none overlaps another."""

    words: int
    similarity: float
    passages: tuple[Passage, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    notes: tuple[str, ...] = ()  # One sentence for each rule that could not be applied.
