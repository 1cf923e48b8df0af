"""Markdown, with the usual tables, footnotes and front matter."""

import re

from markdown_it import MarkdownIt

from detection.reading.document import Document
from detection.reading.formats.html import from_markup

_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).{0,2000}?\n---\n", re.DOTALL)
_NOTE = re.compile(r"^\[\^([^\]\s]{1,50})\]:", re.MULTILINE)
_REFERENCE = re.compile(r"\[\^([^\]\s]{1,50})\]")


def parse(data: bytes, max_words: int) -> Document:
    source = _FRONT_MATTER.sub("", data.decode())
    numbers = {label: number for number, label in enumerate(_NOTE.findall(source), 1)}
    source = _NOTE.sub(lambda found: f'\n<a id="note-{numbers[found[1]]}"></a>', source)
    links = {label: f'<a href="#note-{number}">{number}</a>' for label, number in numbers.items()}
    source = _REFERENCE.sub(lambda found: links.get(found[1], found[0]), source)
    return from_markup(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
