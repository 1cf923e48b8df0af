"""Finds characters that are not what they look like. One or two are accidents, so a flag takes a cluster."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from detection.reading.disguises import unmasked
from detection.reading.document import Document, Flag
from detection.reading.gibberish import gibberish
from detection.spans import Span, merged

HIDDEN_TEXT = "hidden text"
LOOK_ALIKES = "look-alike letters"
INVISIBLE = "invisible characters"
NOT_LANGUAGE = "text that is not language"

NEARBY = 300  # Characters. Findings this close make one flag.

_ZERO_WIDTH = r"[\p{Default_Ignorable_Code_Point}--[\xad\p{L}]]"
_SPACED = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"  # Scripts whose spelling needs no joiners or break marks.
_INSIDE_WORD = regex.compile(
    rf"{_ZERO_WIDTH}(?<={_SPACED}.){_ZERO_WIDTH}*+(?={_SPACED})|[\u200b\u2060\ufeff](?<=\p{{Arabic}}.)(?=\p{{Arabic}})",
    regex.V1,
)
_BESIDE_WORD = regex.compile(
    rf"{_ZERO_WIDTH}(?:(?<={_SPACED}.){_ZERO_WIDTH}*+(?= )|(?<= .){_ZERO_WIDTH}*+(?={_SPACED}))", regex.V1
)
_REVERSED = regex.compile(r"\u202e(?=[^\p{L}\u202e]{0,9}\p{Latin})[^\u202c\n]*")
_FALSE_SPACE = regex.compile(
    r"[\u115f\u1160\u3164\uffa0\u2800](?<![\p{Braille}\p{Hangul}--\p{DI}--\u2800].)", regex.V1
)
_DONOR = r"[[\p{Cyrillic}\p{Greek}\p{Armenian}\p{Cherokee}\p{Coptic}\p{Lisu}]&&\p{L}]"
_STYLED = r"[\U0001d400-\U0001d6a3\uff21-\uff3a\uff41-\uff5a]"
_WORD = r"[\p{L}\p{M}\p{Cf}]"
_MIXED = regex.compile(rf"{_DONOR}(?:(?<=[A-Za-z]\p{{Cf}}?.)|(?=\p{{Cf}}?[A-Za-z]))|{_STYLED}", regex.V1)
_WORD_AROUND = regex.compile(rf"(?<=({_WORD}{{0,40}})){_WORD}{{1,40}}")
_STYLED_LETTER = regex.compile(_STYLED)
_SYMBOL = regex.compile(r"[αγινρσυϱϒ]")  # Greek look-alikes that science writes beside Latin letters.
_OPERATOR = regex.compile(r"[\p{Sm}]")
_PROSE = regex.compile(r"(?=.*[aeiouy])[A-Za-z][a-z]{2,}")


def flagged(document: Document) -> Document:
    text = document.text
    flags = [Flag(span.start, span.end, NOT_LANGUAGE) for span in gibberish(document.visible_text())]
    false_spaces: list[Span] = []
    if not text.isascii():
        false_spaces = list(_spans(_FALSE_SPACE, text))
        invisible = [
            *_clusters([*_spans(_INSIDE_WORD, text), *false_spaces], 2),
            *_clusters(_spans(_BESIDE_WORD, text), 10, gap=40),
            *_spans(_REVERSED, text),
        ]
        flags += [Flag(span.start, span.end, INVISIBLE) for span in merged(invisible, NEARBY)]
        flags += [Flag(span.start, span.end, LOOK_ALIKES) for span in _clusters(_look_alikes(text), 3)]
    return replace(
        document,
        hidden=tuple(merged([*document.hidden, *false_spaces])),
        flags=tuple(sorted([*document.flags, *flags], key=lambda flag: flag.start)),
    )


def _spans(pattern: regex.Pattern[str], text: str) -> Iterator[Span]:
    return (Span(*found.span()) for found in pattern.finditer(text))


def _clusters(findings: Iterable[Span], least: int, gap: int = NEARBY) -> list[Span]:
    spans = list(findings)
    starts = sorted(span.start for span in spans)
    return [
        c for c in merged(spans, gap) if bisect_left(starts, c.end) - bisect_left(starts, c.start) >= least
    ]


def _look_alikes(text: str) -> Iterator[Span]:
    position = 0
    while letter := _MIXED.search(text, position):
        rest = _WORD_AROUND.match(text, letter.start())
        assert rest
        word = Span(rest.start(1), rest.end())
        if _is_disguised(word, text):
            yield word
        position = word.end


def _is_disguised(span: Span, text: str) -> bool:
    word = span.of(text)
    seen = unmasked(word)
    if _STYLED_LETTER.search(word) or not _MIXED.search(_SYMBOL.sub("", word)):
        in_formula = _OPERATOR.search(text, max(span.start - 60, 0), span.end + 60)
        within = _STYLED_LETTER.search(word) or _SYMBOL.search(word[1:-1])
        return bool(within and _PROSE.fullmatch(seen) and not in_formula)
    return len(word) > 1 and len({unicodedata.name(c, "?").split()[0] for c in seen if c.isalpha()}) == 1
