"""Which letters pass for Latin ones, from Unicode's confusables data (UTS 39)."""

import unicodedata
from functools import cache
from string import ascii_letters

import regex

# Scripts written left to right in separate letters: only those can sit unnoticed in a Latin word.
_DONORS = regex.compile(
    r"(?=\p{L})[\p{Cyrillic}\p{Greek}\p{Armenian}\p{Cherokee}\p{Coptic}\p{Lisu}\p{Latin}]"
)
_CYRILLIC = regex.compile(r"[а-яА-Я]")


@cache
def to_latin() -> dict[int, str]:
    """A table for `str.translate`."""
    from confusable_homoglyphs.confusables import confusables_data

    table = {}
    for letter in ascii_letters:
        for twin in (entry["c"] for entry in confusables_data.get(letter, ())):
            if len(twin) == 1 and not twin.isascii() and _DONORS.match(twin):
                # The data files every upright stroke under "l", capital I among them.
                table[ord(twin)] = "I" if letter == "l" and unicodedata.category(twin) == "Lu" else letter
    return table


@cache
def to_cyrillic() -> dict[int, str]:
    """The way back, for Latin letters that stand in a Cyrillic word."""
    pairs = ((latin, chr(code)) for code, latin in to_latin().items() if _CYRILLIC.match(chr(code)))
    return {ord(latin): twin for latin, twin in pairs if latin.isupper() == twin.isupper()}
