"""What must not leave the server: names, the cover page, e-mail addresses and ids.

Rare words make the best queries and a name is as rare as a word gets, so this errs towards withholding.
"""

from collections.abc import Iterable, Iterator

import regex

from detection.spans import Span
from detection.text import Text
from detection.text.normalising import FUNCTION_WORDS, normalised

COVER_PAGE_WORDS = 200
PROSE_WORDS = 12
ACKNOWLEDGEMENT_CHARACTERS = 3000
DISTINCT_NAME = 5  # A name this long is withheld inside other words too, as in "annalindqvist".

WORD = regex.compile(r"[\p{L}\p{M}\p{Cf}'’ʼ]+")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
EMAIL = regex.compile(r"(?<![\w.+'-])(?P<user>[\w.+'-]++)(?:@| ?[\[(]at[\])] ?)[\w-]+(?:\.[\w-]+)*")
# Handles, web addresses, and anything with a digit, such as "AB-2041-XQ".
CODE = regex.compile(r"(?<![!-~])(?=[!-~]*?(?:\d|@|://|www\.))[!-~]+")
LABELLED_LINE = regex.compile(
    r"""^[^\w\n]*(?:
        (?:[\p{L}'’]+[ ])?(?:names?|students?|authors?|candidate|supervisors?|advis[eo]rs?|teacher|tutor
            |instructor|professor|lecturer|examiner|partners?|members|id|number|username|login|phone
            |address|signed|signature|by)[ *]*[:|\t]
        |(?:submitted|written|prepared|presented|supervised)[ ](?:by|to)\b
    )(?P<value>[^\n]{1,100})$""",
    regex.IGNORECASE | regex.MULTILINE | regex.VERBOSE,
)
NAME = r"\p{Lu}[\p{L}\p{M}'’.-]*+(?:[ ](?:\p{Ll}{2,3}[ ]){0,2}\p{Lu}[\p{L}\p{M}'’.-]*+){1,3}"
NAME_LINE = regex.compile(rf"^[^\w\n]*(?:[Bb]y )?(?P<name>{NAME})[ ,\d\t\r]*$", regex.MULTILINE)
ACKNOWLEDGEMENTS = regex.compile(
    r"^[^\p{L}\n]*(?:acknowledge?ments?|dedication)[^\w\n]*$", regex.IGNORECASE | regex.MULTILINE
)


class Names:
    """Recognises the parts of names, whatever their case, accents, order or ending."""

    def __init__(self, identities: Iterable[str]) -> None:
        parts = {part for identity in identities for part in _forms(identity.partition("@")[0])}
        self._whole = parts | {part + "s" for part in parts}
        # Unspaced scripts are split into single characters.
        self._whole |= set(UNSPACED.findall("".join(parts)))
        self._distinct = regex.compile(r"\L<parts>", parts=[p for p in parts if len(p) >= DISTINCT_NAME])
        self._any_distinct = any(len(part) >= DISTINCT_NAME for part in parts)

    def include(self, form: str) -> bool:
        return form in self._whole or (self._any_distinct and bool(self._distinct.search(form)))

    def occur_in(self, string: str) -> bool:
        return any(len(form) > 2 and self.include(form) for form in _forms(string))


def names_given_in(text: Text) -> Iterator[str]:
    """People whom no roster lists: a supervisor, a co-author, the writer under another spelling."""
    yield from (found["user"] for found in EMAIL.finditer(text.visible))
    yield from (found["value"] for found in LABELLED_LINE.finditer(text.visible))
    yield from (found["name"] for found in NAME_LINE.finditer(cover_page(text).of(text.visible)))


def private_spans(text: Text) -> list[Span]:
    spans = [cover_page(text), *_acknowledgements(text.visible)]
    for pattern in (EMAIL, CODE, LABELLED_LINE, NAME_LINE):
        spans += [Span(*found.span()) for found in pattern.finditer(text.visible)]
    return spans


def cover_page(text: Text) -> Span:
    """All before the first sentence of prose, and the whole of a sparse first page."""
    end = next((start for start, end in text.sentences.tolist() if _is_prose(text, Span(start, end))), 0)
    pages = text.document.page_starts
    if len(pages) > 1 and text.words_in(Span(0, pages[1])).stop < COVER_PAGE_WORDS:
        end = max(end, pages[1])
    return Span(0, end)


def _is_prose(text: Text, sentence: Span) -> bool:
    words = sentence.of(text.visible).split()
    rows = text.words_in(sentence)
    return rows.stop - rows.start >= PROSE_WORDS and sum(word[0].isupper() for word in words) < len(words) / 2


def _acknowledgements(visible: str) -> Iterator[Span]:
    for heading in ACKNOWLEDGEMENTS.finditer(visible):
        yield Span(heading.start(), heading.end() + ACKNOWLEDGEMENT_CHARACTERS)


def _forms(string: str) -> set[str]:
    return {normalised(word) for word in WORD.findall(string)} - FUNCTION_WORDS - {""}
