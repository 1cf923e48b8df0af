"""Finds citations, and tells which of them speak for a passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import regex

from detection.spans import Span

REACH = 400  # Characters between a passage and a citation in the same sentence, at most.

_PARTICLE = r"(?:(?:van|von|de|del|der|den|di|da|du|la|le|al|el|bin|ibn)[ -])*"
_WORD = rf"{_PARTICLE}[\p{{Lu}}\p{{Lo}}][\p{{L}}\p{{M}}'’-]*(?:\.\p{{Lu}})*\.?"
_NAMES = (
    rf"{_WORD}(?:,?\s(?:(?:and|&|und|et|y|och|of|for|the|on)\s){{0,2}}{_WORD}){{0,7}}(?:,?\set\.?\s?al\.?)?"
)
_TITLE = r"""["“'‘][^"“”]{2,80}["”'’]"""
_YEAR = r"(?:(?:1[4-9]|20)\d\d[a-z]?(?!\d)|n\.\s?d\.|in press|forthcoming|no date)"
_NUMBERS = r"\d{1,4}(?:[.:]\d{1,4}){0,2}(?:\s?[-–,]\s?\d{1,4}){0,4}(?:\s?ff?\.?)?"
_UNIT = r"(?i:pp?|pgs?|pages?|s|paras?|par|ch|chap|chapter|lines?|ll?|act|ص)[.:]?\s?"
_PLACE = rf"(?:{_UNIT}(?:{_NUMBERS}|[ivxlc]+\b))"
_SIGNAL = r"(?i:(?:see(?: also)?|cf\.?|e\.\s?g\.|(?:as )?(?:cited|quoted|qtd\.?) in|in|from|source:),?\s)?"
_AUTHOR = rf"{_SIGNAL}(?:{_NAMES}(?:\s\[\p{{Lu}}+\])?|{_TITLE})"
# Capitalised words before a number that name no author.
_NOT_AN_AUTHOR = regex.compile(
    rf"{_SIGNAL}(?i:Fig(?:ure)?s?|Tables?|Appendix|Section|Equation|Eq|Step|Experiment|Study|Group|Model|Grade|"
    r"Question|Example|Part|Phase|Level|Graph|Chart|Item|Type|Day|Week|Year|Born|Died|Since|Until|In|January|"
    r"February|March|April|May|June|July|August|September|October|November|December)\b"
)
_FULL = regex.compile(
    rf"{_AUTHOR}(?:[,،]?\s?\[?{_YEAR}|[,:]?\s?{_PLACE}|(?:,\s(?:{_NAMES}|{_TITLE}))?[,:]?\s{_NUMBERS}\s*(?:;|$))"
    rf"|{_PLACE}|{_YEAR}(?:[,:]\s?{_PLACE}|:\s?\d)|(?i:ibid|op\.?\s?cit|loc\.?\s?cit|ebd)\b|(?:https?://|www\.)\S"
)
_BARE = regex.compile(rf"{_AUTHOR}(?:,\s(?:{_NAMES}|{_TITLE}))?|(?=.*\d)[^%$=]{{1,60}}")
_DATE = regex.compile(rf"{_YEAR}(?:[,:;/]|$)")
_NAME_BEFORE = regex.compile(rf"(?r)\b{_NAMES}(?:['’]s?| and colleagues)?,?\s?")  # Matches from the end.
_NAME_AFTER = regex.compile(rf"(?:(?:the|a|an)\s(?:\p{{Ll}}+\s){{0,3}})?{_NAMES}")
_NOT_A_NAME = re.compile(
    r"(?:He|She|It|They|We|I|You|This|That|These|Those|One|Some|Many|Others|People|Everyone|Who|Which|The|His|"
    r"Her|Their|My|Our|Such|Both|Most|All|United)\s?\Z"
)

_BRACKETED = re.compile(r"\([^()]{1,300}\)|\[[^\[\]]{1,120}\]")
_NUMBERED = regex.compile(rf"\^\w+|\d{{1,3}}(?:\s?[-–,;]\s?\d{{1,3}})*(?:,\s?{_PLACE})?")
_NOTE_MARK = re.compile(
    r"""[¹²³⁰⁴-⁹]+|[.,;!?"”’»“](?:(?<=[^\W\d_]{2}.)|(?<=[.,!?]["”’»“])|(?<=["”’»“)][.,]))\d{1,3}(?=\s|\Z)"""
)
_PAGE_PREFIX = re.compile(r"\b(?:pp|pg|no|vol|fig|ch|eq)\Z", re.IGNORECASE)
_REPORTING = re.compile(
    r" (?:(?:argue|state|note|observe|conclude|describe|define|declare)[sd]|writes|wrote|puts? it|points out|"
    r"pointed out|(?:claim|explain|suggest|assert|maintain|contend|remark|insist)(?:s|ed))\b"
)
_ACCORDING = re.compile(r"ccording to |n the words of ")

_CLOSING = "\"”“’‘'»«›‹」』"
_ONLY_PUNCTUATION = re.compile(rf"[\s.,;:!?…{_CLOSING}]*")
_SENTENCE_END = regex.compile(
    rf"(?<!\b(?:\p{{Lu}}|Mrs?|Ms|Dr|Prof|St|al|pp?|vs|cf|e\.g|i\.e))[.!?؟][{_CLOSING})]*+\s++(?![\p{{Ll}}\d(\[])"
    r"|[。！？]|(?<![:,]\s*)\n\s*\n"
)
_AFTER_STOP = re.compile(rf"[.!?…][{_CLOSING}]?\s*(?:\(([^()]{{1,120}})\)|\[([^\[\]]{{1,40}})\])\.?\Z")


@dataclass(frozen=True)
class Citation(Span):
    # A narrative citation is part of its sentence's grammar and looks ahead. A reference looks back.
    form: Literal["narrative", "reference"]


class Citations:
    """The citations of one text: APA, Harvard, MLA, IEEE, note marks, and authors named in the sentence."""

    def __init__(self, text: str) -> None:
        self._text = text
        found = [*_bracketed(text), *_note_marks(text), *_named(text)]
        self.all = sorted(found, key=lambda citation: citation.start)
        self._starts = [citation.start for citation in self.all]

    def of(self, passage: Span) -> list[Citation]:
        """The citations in the passage or in the sentences that it starts and ends in."""
        first = bisect_left(self._starts, passage.start - REACH)
        last = bisect_left(self._starts, passage.end + REACH)
        return [citation for citation in self.all[first:last] if self._speaks_for(citation, passage)]

    def _speaks_for(self, citation: Citation, passage: Span) -> bool:
        text = self._text
        if citation.start >= passage.end:
            if citation.form == "reference" and _ONLY_PUNCTUATION.fullmatch(
                text, passage.end, citation.start
            ):
                return True
            return not _sentence_ends(text, passage.end - 2, citation.start)
        if citation.end <= passage.start:
            if citation.form == "reference" and _closes_sentence(text, citation):
                return False
            # "Smith (2019) disagrees. She writes: ..." names the author one sentence early.
            between = text[citation.end : passage.start]
            early = citation.form == "narrative" and not any(mark in between for mark in '\n"”“»«')
            return _sentence_ends(text, citation.end, passage.start) <= early
        return True


def ends_with_citation(block: str) -> bool:
    """Whether a citation follows the last full stop, which the style guides keep for block quotations."""
    found = _AFTER_STOP.search(block[-130:])
    return bool(found and (found[2] or _FULL.match(found[1]) or _BARE.fullmatch(found[1])))


def _sentence_ends(text: str, start: int, end: int) -> int:
    # One more character shows whether a new sentence begins right at the end.
    return sum(found.start() < end for found in _SENTENCE_END.finditer(text, max(0, start), end + 1))


def _closes_sentence(text: str, citation: Citation) -> bool:
    return text[max(0, citation.start - 2) : citation.start].rstrip(" " + _CLOSING).endswith((".", "!", "?"))


def _bracketed(text: str) -> Iterator[Citation]:
    for found in _BRACKETED.finditer(text):
        start, end = found.span()
        inside = found[0][1:-1].strip()
        before = text[max(0, start - 80) : start]
        if _DATE.match(inside) and (name := _NAME_BEFORE.match(before)):
            yield Citation(start - len(name[0]), end, "narrative")
        elif _is_reference(found[0], before, after=text[end : end + 1]):
            yield Citation(start, end, "reference")


def _is_reference(bracketed: str, before: str, after: str) -> bool:
    inside = bracketed[1:-1].strip()
    if _NOT_AN_AUTHOR.match(inside):
        return False
    # A name or a number alone could be any aside. Where it stands tells the difference.
    if _NUMBERED.fullmatch(inside) and (bracketed[0] == "[" or after == "."):
        return True
    after_quotation = before.rstrip().rstrip(".,").endswith(tuple(_CLOSING))
    return bool(_FULL.match(inside) or (after_quotation and _BARE.fullmatch(inside)))


def _note_marks(text: str) -> Iterator[Citation]:
    """Superscript numbers, and what is left of them in plain text: digits stuck to the punctuation."""
    for found in _NOTE_MARK.finditer(text):
        start, end = found.span()
        if found[0][0].isdigit():
            if not re.search(r"(?:\d|\b\w{1,2})\Z", text[max(0, start - 3) : start]):  # Not x² or km².
                yield Citation(start, end, "reference")
        elif not _PAGE_PREFIX.search(text, max(0, start - 4), start):
            yield Citation(start + 1, end, "reference")


def _named(text: str) -> Iterator[Citation]:
    """Signal phrases, which are all that MLA asks of a source without page numbers."""
    for found in _REPORTING.finditer(text):
        name = _NAME_BEFORE.match(text[max(0, found.start() - 80) : found.start()])
        if name and not _NOT_A_NAME.search(name[0]):
            yield Citation(found.start() - len(name[0]), found.end(), "narrative")
    for found in _ACCORDING.finditer(text):
        if name := _NAME_AFTER.match(text, found.end(), found.end() + 80):
            yield Citation(found.start() - 1, name.end(), "narrative")
