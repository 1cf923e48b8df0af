"""Finds reference lists. Each entry must look like a reference, so a heading alone hides nothing."""

import re
from collections.abc import Iterator

import regex

from detection.attribution.page import WRAPPED_LINE, Page
from detection.spans import Span

LONGEST_ENTRY = 90  # Words.
MOST_LINES = 12
LONGEST_LABEL = 5  # Words in a subheading or a page number between entries.
MISSES = 2  # Entries in a row that look like something else end the list.
SHORTEST_BARE_LIST = 3  # Entries, where there is no heading.
MOST_LOWER_CASE = 0.8  # Shares of the words.
TITLES = (0.1, 0.45)  # Names and titles alone. With fewer, every word was given a capital.
DENSITY, DENSITY_IN_DOUBT = 0.22, 0.35  # Numbers and punctuation marks per word. Prose has about 0.15.

_HEADING = re.compile(
    r"\W*(?:[\dIVX]+\W+)?(?:(?:list of |selected |primary |secondary )?(?:references?|sources?|bibliography|"
    r"(?:works?|literature|sources|references) (?:cited|consulted|used))|literature|citations|"
    r"(?:end|foot)?notes|(?:reference|literature|source) list|literatur(?:verzeichnis)?|"
    r"quellen(?:verzeichnis)?|bibliogra(?:ph|f)(?:ie|ía|ia|i)|"
    r"références(?: bibliographiques)?|refer[eê]ncias|referenser|källor|källförteckning|kaynak(?:ça|lar)|"
    r"(?:список )?литератур[аы]|(?:قائمة )?(?:المصادر و)?(?:المراجع|المصادر)|参考文献|참고문헌)\W*",
    re.IGNORECASE,
)
_NUMBER = r"(?:\[\^?\d{1,3}\]:?|\d{1,3}[.)]|[¹²³⁰⁴-⁹]+|[-•*])"
_SURNAME = r"(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’-]+)?"
_AUTHOR = (
    rf"{_SURNAME}(?:, \p{{Lu}}(?:\.|\p{{L}}*(?: \p{{Lu}}\p{{L}}*)?[.,:(]|\p{{L}}* \()| \p{{Lu}}{{1,3}}[,.])"
)
_ENTRY_START = regex.compile(rf"\s*(?:{_NUMBER}\s|{_AUTHOR}|[\p{{L}} ]{{3,60}}\.? \((?:\d{{4}}|n\.d))")
_UNMISTAKABLE = regex.compile(
    rf"\s*(?:{_NUMBER}\s*)?{_SURNAME}, (?:\p{{Lu}}\.|\p{{Lu}}\p{{Ll}}+\.)|\s*\[\d{{1,3}}\]\s+\p{{Lu}}\."
)
_PUBLISHED = re.compile(
    r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)|\bn\.\s?d\b|https?://|www\.|\bdoi\b|\bpp?\.\s?\d|\b(?:ibid|press|print)\b",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?:https?://|www\.|doi:)\S+")
_SEPARATOR = re.compile(r"[,.:;(،，。]|\d+")
_PROSE = re.compile(
    r"\b(?:is|are|was|were|be|been|has|have|had|that|this|these|which|it|they|he|she|we|but|because|would|"
    r"could|also|not)\b",
    re.IGNORECASE,
)


def find_bibliography(page: Page) -> list[Span]:
    """Reference lists, with or without a heading, and the footnotes that hold only a reference."""
    lists = [note for note in page.blocks("footnote") if _is_reference(note.of(page.text))]
    position = 0
    for number, line in enumerate(page.lines):
        if line.start < position:
            continue
        headed = _is_heading(line.of(page.text))
        if not headed and not _UNMISTAKABLE.match(line.of(page.text)):
            continue
        entries = list(_references(page, number + 1 if headed else number))
        sure = [entry for entry in entries if _is_unmistakable(entry.of(page.text))]
        if headed and entries:
            lists += [line, *entries]
        elif len(sure) >= SHORTEST_BARE_LIST:
            lists += [entry for entry in entries if entry.end <= sure[-1].end]
        position = entries[-1].end if entries else position
    return page.joined(lists)


def _is_heading(line: str) -> bool:
    return len(line) < 60 and bool(_HEADING.fullmatch(line))


def _references(page: Page, first_line: int) -> Iterator[Span]:
    misses = 0.0
    for entry in _entries(page, first_line):
        if _is_reference(entry.of(page.text)):
            misses = 0
            yield entry
        else:
            misses += 1 if page.words_in(entry) > LONGEST_LABEL else 0.5
            if misses > MISSES:
                return


def _entries(page: Page, first_line: int) -> Iterator[Span]:
    """Joins wrapped lines. An entry ends at a blank line or where the next plainly starts."""
    entry = None
    for number in range(first_line, len(page.lines)):
        line = page.lines[number]
        if _is_heading(line.of(page.text)):
            break
        if entry and _continues(page, entry, line):
            entry = Span(entry.start, line.end)
            continue
        if entry:
            yield entry
        entry = line
    if entry:
        yield entry


def _continues(page: Page, entry: Span, line: Span) -> bool:
    so_far, text = entry.of(page.text), line.of(page.text)
    if page.text.count("\n", entry.end, line.start) > 1 or so_far.count("\n") >= MOST_LINES:
        return False
    if max(line.length, len(so_far.rpartition("\n")[2])) > WRAPPED_LINE:
        return False
    if so_far.endswith((",", "&", " and")):
        return True
    if _ENTRY_START.match(text):
        return False
    # Body text may follow the last entry with no blank line between.
    return not (_is_reference(so_far) and so_far.endswith(".") and len(_PROSE.findall(text)) > 1)


def _is_reference(entry: str) -> bool:
    """A reference is short, names a publication, and is more names, numbers and punctuation than prose."""
    plain = _LINK.sub("Link.", entry)
    words = plain.split()
    if len(words) > LONGEST_ENTRY or len(_PROSE.findall(plain)) > 1 + len(words) // 15:
        return False
    lower_case = sum(word.islower() for word in words) / max(1, len(words))
    if lower_case > MOST_LOWER_CASE:
        return False
    if len(words) > LONGEST_LABEL and TITLES[0] <= lower_case <= TITLES[1] and not plain.endswith(":"):
        return True
    density = len(_SEPARATOR.findall(plain)) / max(1, len(words))
    published = _PUBLISHED.search(entry)
    if published and _ENTRY_START.match(entry):
        return density >= DENSITY
    return bool(published or _UNMISTAKABLE.match(entry)) and density >= DENSITY_IN_DOUBT


def _is_unmistakable(entry: str) -> bool:
    return bool(_UNMISTAKABLE.match(entry) and _PUBLISHED.search(entry))
