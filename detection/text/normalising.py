"""A word's form and stem. Both follow the word's own script, so no guess at a language can split a match."""

import unicodedata
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import regex
import Stemmer

from detection.reading.disguises import unmasked
from detection.text import arabic, english
from detection.text.lexicon import ranks, respelled

FUNCTION_WORDS = english.FUNCTION_WORDS | arabic.FUNCTION_WORDS
# In other scripts, such as Devanagari and Thai, the marks are the vowels.
OPTIONAL_MARKS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}ـ])\p{M}+|['’ʼ]")
SCRIPT = regex.compile(r"(?P<arabic>\p{Arabic})|(?P<russian>\p{Cyrillic})|(?P<greek>\p{Greek})")
LONGEST_FORM = 60


class Facts(NamedTuple):
    form_id: int
    stem_id: int
    term_id: int  # What matching compares: the stem, once a typo is mended.
    is_content: bool
    is_number: bool
    is_arabic: bool
    is_telling: bool  # The word list leaves out the shortest words, so only function words speak for those.
    is_english: bool


class Word(NamedTuple):
    form: str
    stem: str
    facts: Facts


@lru_cache(maxsize=300_000)
def analysed(word: str) -> Word:
    form = normalised(word)
    stem = stemmed(form)
    spelling = respelled(form)
    term = stem if spelling == form else stemmed(spelling)
    ids = {name: text_id(name) for name in {form, stem, term}}
    is_telling = len(form) > 3 or form in english.FUNCTION_WORDS
    facts = Facts(
        ids[form],
        ids[stem],
        ids[term],
        is_content=spelling not in FUNCTION_WORDS,
        is_number=form.isdigit(),
        is_arabic="\u0600" <= form[0] <= "\u06ff",
        is_telling=is_telling,
        is_english=is_telling and (form in english.FUNCTION_WORDS or form in ranks()),
    )
    return Word(form, stem, facts)


def normalised(word: str) -> str:
    """The word without case, accents, apostrophes, spelling variants and disguises."""
    if word.isascii():
        return word.lower().replace("'", "")[:LONGEST_FORM]
    letters = unicodedata.normalize("NFKD", unmasked(word)).casefold()
    form = OPTIONAL_MARKS.sub("", letters).translate(arabic.VARIANTS)
    return ("".join(form.split()) or word)[:LONGEST_FORM]


def stemmed(form: str) -> str:
    script = None if form.isascii() else SCRIPT.match(form)
    if script and script["arabic"]:
        return arabic.stem(form)
    # A stemmer holds state, so threads cannot share one; without its cache it is cheap to make.
    stemmer = Stemmer.Stemmer(script.lastgroup if script else "english", 0)
    return str(stemmer.stemWord(form)) or form


def text_id(word: str) -> int:
    """A hash that is the same in every process."""
    return int.from_bytes(blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest(), signed=True)
