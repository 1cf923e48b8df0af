"""Undoing the characters that make one word look like another."""

import unicodedata
from functools import lru_cache

import regex

from detection.reading.lookalikes import to_cyrillic, to_latin

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}--\p{Lm}]", regex.V1)
_NOT_CYRILLIC = regex.compile(r"[\p{L}--\p{Cyrillic}--\p{Lm}]", regex.V1)


def unmasked(word: str) -> str:
    """The word as a reader sees it, in NFKC. Call it before folding case: Cyrillic Н is H, but н is not h."""
    return word if word.isascii() else _unmasked(word)


@lru_cache(maxsize=1 << 16)
def _unmasked(word: str) -> str:
    word = _INVISIBLE.sub("", word)
    # Before NFKC too, which would turn a lunate sigma, the twin of c, into a plain sigma.
    latin = unicodedata.normalize("NFKC", word.translate(to_latin())).translate(to_latin())
    if not _NOT_LATIN.search(latin):
        return latin
    word = unicodedata.normalize("NFKC", word)
    cyrillic = word.translate(to_cyrillic())
    return word if _NOT_CYRILLIC.search(cyrillic) else cyrillic
