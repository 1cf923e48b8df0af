"""Mends words broken at the end of a line, and keeps the hyphen of a compound."""

import re
from functools import cached_property

from detection.reading.formats.paragraphs import PAGE
from detection.reading.formats.pdf.glyphs import HYPHEN

_HYPHENS = (HYPHEN, "-", "\xad", "\u2010")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_COMPOUNDING = re.compile(
    "well|self|non|half|long|short|high|full|cross|(twen|thir|fif|six|seven|eigh|nine)ty"
)
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u30ff\u4e00-\u9fff\uff00-\uff60]{2}")


class Mender:
    """The document's own words are the dictionary, so this serves every language."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines

    @cached_property
    def words(self) -> set[str]:
        whole, broken = [], False
        for line in self.lines:
            tokens = line.lower().split()[broken:]
            broken = line.endswith(_HYPHENS)
            whole += tokens[:-1] if broken else tokens
        return set(_WORD.findall(" ".join(set(whole))))

    def joined(self, lines: list[str], separator: str) -> str:
        pieces = [lines[0]]
        for line in lines[1:]:
            last, following = pieces[-1], line.lstrip(PAGE)
            if last.endswith(_HYPHENS) and last[-2:-1].isalnum():
                pieces[-1] = last[:-1] + "-" * self.is_compound(last, following)
            elif not _UNSPACED.fullmatch(last[-1:] + following[:1]):
                pieces.append(separator)
            pieces.append(line)
        return "".join(pieces).replace(HYPHEN, "-")

    def is_compound(self, line: str, following: str) -> bool:
        before, after = _WORD.match(line[-2::-1]), _WORD.match(following)
        if line.endswith("\xad"):
            return False
        if not before or not after or (after[0][0].isupper() and not before[0].isupper()):
            return True
        head, tail = before[0][::-1].lower(), after[0].lower()
        if head + tail in self.words:
            return False
        both_words = len(head) > 3 and head in self.words and tail in self.words
        return (
            both_words or "-" in head or f"{head}-{tail}" in self.words or bool(_COMPOUNDING.fullmatch(head))
        )
