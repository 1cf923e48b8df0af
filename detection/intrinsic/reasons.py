"""Says in plain words how a passage differs. Every figure is counted on the passage, never inferred."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from detection.intrinsic.prose import Prose
from detection.spans import Span
from detection.text.arrays import Ints

HABITS = {
    "commas": r"[,،](?!\d)",
    "semicolons": r"[;؛]",
    "question marks": r"[?؟]",
    "exclamation marks": r"!",
    "brackets": r"[(\[]",
    "numbers": r"\d+(?:[.,]\d+)*",
    "words of ten letters or more": r"[^\W\d_]{10,}",
    "uses of “I”, “me” or “my”": r"\b(?:I|[Mm]e|[Mm]y)\b",
    "uses of “we”, “us” or “our”": r"\b(?:[Ww]e|us|[Oo]ur)\b",
    "uses of “you” or “your”": r"\b[Yy]our?\b",
    "uses of “he”, “him”, “his”, “she” or “her”": r"\b(?:[Hh](?:e|im|is|er)|[Ss]he)\b",
    "uses of “was”, “were” or “had”": r"\b(?:[Ww]as|[Ww]ere|[Hh]ad)\b",
    "uses of “is” or “are”": r"\b(?:[Ii]s|[Aa]re)\b",
}
NOTABLE = 3.0  # Standard deviations.
SHOWN = 2
EXAMPLES = 3
KEY_WORDS = 8


@dataclass(frozen=True)
class _Finding:
    weight: float
    clause: str


def reasons(prose: Prose, passages: Sequence[Span]) -> list[str]:
    """One sentence for each passage. "Elsewhere" is all the prose outside that passage."""
    if not passages:
        return []
    tally = _Tally(prose)
    return [_sentence(tally.findings(passage)) for passage in passages]


def _sentence(findings: Iterator[_Finding]) -> str:
    best, *others = sorted(findings, key=lambda finding: -finding.weight)[:SHOWN]
    said = "; ".join([best.clause, *(other.clause for other in others if other.weight >= NOTABLE)])
    return f"{said[0].upper()}{said[1:]}."


class _Tally:
    """Counts over the whole text, made once."""

    def __init__(self, prose: Prose) -> None:
        self._text = text = prose.text
        self._word_starts, self._sentence_starts = text.words[prose.words, 0], prose.sentences[:, 0].copy()
        self._lengths = np.bincount(prose.sentence_at(self._word_starts))
        self._length_spread = self._lengths.std() + 1
        self._habits = {
            name: prose.offsets[[found.start() for found in re.finditer(pattern, prose.string)]]
            for name, pattern in HABITS.items()
        }
        self._content = [
            row for row in prose.words.tolist() if text.is_content[row] and text.forms[row].isalpha()
        ]
        self._content_starts = text.words[self._content, 0]
        self._first_use = self._first_uses(self._content)
        self._stems = Counter(text.stems)
        self._key_words = Counter(text.stems[row] for row in self._content).most_common(KEY_WORDS)

    def findings(self, passage: Span) -> Iterator[_Finding]:
        yield _Finding(
            0, "its mix of letters and words differs from the rest, though no one habit stands out"
        )
        stems = Counter(self._text.stems[self._text.words_in(passage)])
        yield from self._own_vocabulary(passage, stems)
        words = _count(self._word_starts, passage)
        if 0 < words < len(self._word_starts):
            scale = words / (
                len(self._word_starts) - words
            )  # From a count elsewhere to one in this much text.
            yield from self._missing_vocabulary(stems, scale)
            yield from self._sentence_length(passage)
            for name, offsets in self._habits.items():
                found = _count(offsets, passage)
                yield from _habit(name, found, (len(offsets) - found) * scale)

    def _own_vocabulary(self, passage: Span, stems: Counter[str]) -> Iterator[_Finding]:
        """Any passage has words of its own. Those that it repeats are the telling ones."""
        used = self._first_uses(self._content[_within(self._content_starts, passage)])
        if own := [stem for stem in used if stems[stem] == self._stems[stem]]:
            own.sort(key=lambda stem: (-stems[stem], -len(stem), stem))
            counted = f"{len(own)} of its {len(used)} different content words"
            clause = f"vocabulary used nowhere else: {counted}, such as {self._quoted(own, 'and')}"
            yield _Finding(NOTABLE - 1 + sum(stems[stem] > 1 for stem in own), clause)

    def _missing_vocabulary(self, stems: Counter[str], scale: float) -> Iterator[_Finding]:
        missing = {stem: count * scale for stem, count in self._key_words if stem not in stems}
        weight = _standard_gap(0, sum(list(missing.values())[:EXAMPLES]))
        if weight >= NOTABLE:
            yield _Finding(
                weight, f"no use of {self._quoted(list(missing), 'or')}, which the rest uses often"
            )

    def _sentence_length(self, passage: Span) -> Iterator[_Finding]:
        inside = self._lengths[_within(self._sentence_starts, passage)]
        if 1 < len(inside) < len(self._lengths):
            here = inside.mean()
            rest = (len(self._word_starts) - inside.sum()) / (len(self._lengths) - len(inside))
            if max(here, rest) >= 1.3 * min(here, rest):
                clause = f"{'longer' if here > rest else 'shorter'} sentences: {here:.0f} words on average"
                weight = abs(here - rest) / self._length_spread * math.sqrt(len(inside))
                yield _Finding(weight, f"{clause}, against {rest:.0f} elsewhere")

    def _first_uses(self, rows: list[int]) -> dict[str, int]:
        return {self._text.stems[row]: row for row in reversed(rows)}

    def _quoted(self, stems: list[str], conjunction: str) -> str:
        spans = (Span(*self._text.words[self._first_use[stem]]) for stem in stems[:EXAMPLES])
        *others, last = (f"“{span.of(self._text.visible)}”" for span in spans)
        return f"{', '.join(others)} {conjunction} {last}" if others else last


def _habit(name: str, found: int, expected: float) -> Iterator[_Finding]:
    weight = _standard_gap(found, expected)
    if weight >= NOTABLE:
        usual = f"about {expected:.0f}" if expected > 0.5 else "fewer than one" if expected else "none"
        direction = "more" if found > expected else "fewer"
        yield _Finding(
            weight, f"{direction} {name}: {found or 'none'}, against {usual} in as much text elsewhere"
        )


def _standard_gap(found: int, expected: float) -> float:
    """Anscombe's square root gives counts an even spread, so that rare and common habits rank together."""
    return 2 * abs(math.sqrt(found + 3 / 8) - math.sqrt(expected + 3 / 8))


def _within(offsets: Ints, passage: Span) -> slice:
    return slice(*offsets.searchsorted([passage.start, passage.end]).tolist())


def _count(offsets: Ints, passage: Span) -> int:
    return len(offsets[_within(offsets, passage)])
