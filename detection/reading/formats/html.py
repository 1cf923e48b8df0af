"""HTML, which Markdown and the platforms' online text become too."""

import re
from dataclasses import dataclass, replace

from lxml import etree

from detection.reading.document import Document, Role
from detection.reading.formats.css import Sheet, indent_of, restyled
from detection.reading.formats.looks import Look
from detection.reading.formats.package import Element
from detection.reading.formats.paragraphs import Paragraph, assemble, note_mark, unmarked

_SILENT = re.compile("head|script|style|template|noscript|svg|select|del|annotation|rt|rp")
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer"
    "|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|t[dhr]|table"
)
_ROLES: dict[str, Role] = {"blockquote": "quotation", "pre": "code", "table": "table"}
_ROLES |= {f"h{level}": "heading" for level in range(1, 7)}
_NOTE = "_Note"  # The parser lowers the case of attributes, so no file can set this one.
_NOTE_NUMBER = re.compile(r"\[?(\d{1,4})\]?")
_SPACES = re.compile(r"[ \t\r\n\f]+")


@dataclass(frozen=True)
class _Context:
    look: Look
    role: Role | None = None
    indent: float = 0
    listed: bool = False
    verbatim: bool = False


def parse(data: bytes, max_words: int) -> Document:
    return from_markup(data.decode())


def from_markup(markup: str) -> Document:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(unmarked(markup).encode(), parser)
    if root is None:
        return Document("")
    notes = _detach_notes(root)
    sheet = Sheet(root)
    context = _Context(Look() if sheet.complete else Look(ground=None))
    paragraphs = _Walker(sheet).paragraphs(root, context)
    for mark, note in notes:
        text = "\n".join(paragraph.text for paragraph in _Walker(sheet).paragraphs(note, context))
        paragraphs.append(Paragraph(f"{mark} {text.strip()}", "footnote"))
    return assemble(paragraphs)


def _detach_notes(root: Element) -> list[tuple[str, Element]]:
    """A footnote is the paragraph that a bare number links to. Every exporter writes them so."""
    targets = {name: e for e in root.iter(etree.Element) for name in (e.get("id"), e.get("name")) if name}
    notes: dict[Element, str] = {}
    for link in list(root.iter("a")):
        number = _NOTE_NUMBER.fullmatch("".join(link.itertext()).strip())
        target = targets.get(link.get("href", "")[1:]) if link.get("href", "").startswith("#") else None
        if target is None or not number or any(holder in notes for holder in link.iterancestors()):
            continue
        note = next(
            (e for e in (target, *target.iterancestors()) if e.tag in ("p", "li", "div", "aside")), None
        )
        if note is not None and note not in link.iterancestors():
            link.clear(keep_tail=True)
            link.text = notes.setdefault(note, note_mark(number[1]))
    for note in notes:
        note.set(_NOTE, "")
        for link in [link for link in note.iter("a") if link.get("href", "").startswith("#")]:
            if not any(letter.isalpha() for letter in "".join(link.itertext())):  # The way back.
                link.clear(keep_tail=True)
    return [(mark, note) for note, mark in notes.items()]


class _Walker:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.done: list[Paragraph] = []
        self.pending: list[str] = []

    def paragraphs(self, element: Element, context: _Context) -> list[Paragraph]:
        self.visit(element, context)
        self.close(context)
        return self.done

    def visit(self, element: Element, outer: _Context) -> None:
        tag = str(element.tag)
        if _SILENT.fullmatch(tag):
            return
        block = _BLOCKS.fullmatch(tag)
        context = self.inside(element, outer)
        if block:
            self.close(outer)
        self.pending.append({"br": "\n", "q": "“"}.get(tag, ""))
        self.add(element.text, context)
        for child in element:
            if child.get(_NOTE) is None:
                self.visit(child, context)
            self.add(child.tail, context)
        self.pending.append("”" if tag == "q" else "")
        if block:
            self.close(context)

    def inside(self, element: Element, outer: _Context) -> _Context:
        style = self.sheet.style_of(element)
        role = _ROLES.get(element.tag)
        return replace(
            outer,
            look=restyled(outer.look, style),
            role=outer.role if outer.role == "quotation" else role or outer.role,
            indent=outer.indent + indent_of(style),
            listed=outer.listed or element.tag == "li",
            verbatim=outer.verbatim or element.tag == "pre",
        )

    def add(self, text: str | None, context: _Context) -> None:
        if text:
            self.pending.append(context.look.marked(text if context.verbatim else _SPACES.sub(" ", text)))

    def close(self, context: _Context) -> None:
        text = "".join(self.pending)
        if not context.verbatim:
            text = re.sub(" ?\n ?", "\n", re.sub(" +", " ", text))
        if text.strip():
            self.done.append(Paragraph(text, context.role, 0 if context.listed else context.indent))
        self.pending = []
