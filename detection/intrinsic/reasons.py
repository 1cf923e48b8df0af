"""Says in plain words how a passage differs. Every figure is counted on the passage, never inferred."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from detection.intrinsic.prose import Prose
from detection.spans import Span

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
    def __init__(self, prose: Prose) -> None:
        self._text = text = prose.text
        self._prose = prose
        self._words = text.words[prose.words, 0]
        self._lengths = np.bincount(prose.sentence_at(self._words))
        self._spread = self._lengths.std() + 1
        self._habits = {
            name: prose.offsets[[found.start() for found in re.finditer(pattern, prose.string)]]
            for name, pattern in HABITS.items()
        }
        self._stems = Counter(text.stems)

    def findings(self, passage: Span) -> Iterator[_Finding]:
        yield self._vocabulary(passage)
        words = _count(self._words, passage)
        if 0 < words < len(self._words):
            yield from self._sentence_length(passage)
            for name, offsets in self._habits.items():
                yield from _habit(name, _count(offsets, passage), len(offsets), words, len(self._words))

    def _vocabulary(self, passage: Span) -> _Finding:
        """Always has something true to say. A word that the passage repeats is the most telling."""
        text, rows = self._text, self._text.words_in(passage)
        inside = Counter(text.stems[rows])
        own = self._prose.words[slice(*np.searchsorted(self._words, [passage.start, passage.end]))].tolist()
        first = {
            text.stems[row]: row
            for row in reversed(own)
            if text.is_content[row] and text.forms[row].isalpha()
        }
        kept = [stem for stem in first if inside[stem] == self._stems[stem]]
        if not kept:
            return _Finding(
                0, "its mix of letters and words differs from the rest, though no one habit stands out"
            )
        kept.sort(key=lambda stem: (-inside[stem], -len(stem), stem))
        examples = ", ".join(
            f"“{Span(*text.words[first[stem]]).of(text.visible)}”" for stem in kept[:EXAMPLES]
        )
        clause = (
            f"vocabulary used nowhere else: {len(kept)} of its {len(first)} content words, such as {examples}"
        )
        return _Finding(NOTABLE - 1 + sum(inside[stem] > 1 for stem in kept), clause)

    def _sentence_length(self, passage: Span) -> Iterator[_Finding]:
        inside = self._lengths[
            slice(*np.searchsorted(self._prose.sentences[:, 0], [passage.start, passage.end]))
        ]
        if 1 < len(inside) < len(self._lengths):
            here, rest = inside.mean(), (len(self._words) - inside.sum()) / (len(self._lengths) - len(inside))
            if max(here, rest) >= 1.3 * min(here, rest):
                clause = f"{'longer' if here > rest else 'shorter'} sentences: {here:.0f} words on average"
                weight = abs(here - rest) / self._spread * math.sqrt(len(inside))
                yield _Finding(weight, f"{clause}, against {rest:.0f} elsewhere")


def _habit(name: str, found: int, total: int, words: int, all_words: int) -> Iterator[_Finding]:
    expected = (total - found) * words / (all_words - words)
    # Square roots give counts an even spread, so that rare and common habits can be ranked together.
    weight = 2 * abs(math.sqrt(found + 3 / 8) - math.sqrt(expected + 3 / 8))
    if weight >= NOTABLE:
        usual = f"about {expected:.0f}" if expected > 0.5 else "fewer than one" if expected else "none"
        direction = "more" if found > expected else "fewer"
        yield _Finding(weight, f"{direction} {name}: {found}, where as much text elsewhere has {usual}")


def _count(offsets: np.ndarray, passage: Span) -> int:
    return int(offsets.searchsorted(passage.end) - offsets.searchsorted(passage.start))
