"""Marks hidden runs and indents in a docx file: the converter reports neither."""

import re
from dataclasses import replace

from lxml import etree

from detection.reading.formats.looks import WHITE, Colour, Look, colour, points
from detection.reading.formats.package import Element, Parts, attributes, local_name, rewritten
from detection.reading.formats.paragraphs import indent_marks, shielded

Properties = dict[str, str]  # As in {"color.val": "FFFFFF"}.

_PARTS = re.compile(r"word/(document\d*|footnotes|endnotes|styles)\.xml")
_OFF = ("0", "false", "off")
BACKDROP_PARAGRAPHS = 25  # About a page: how far a picture behind the text, as on a cover, may reach.


def marked(data: bytes) -> bytes:
    return rewritten(data, _PARTS.fullmatch, _mark_parts)


def _mark_parts(parts: Parts) -> None:
    styles = _Styles(parts.get("word/styles.xml"))
    for root in parts.values():
        page = colour(attributes(root.find("{*}background")).get("color")) or WHITE
        clear_from = 0
        for position, paragraph in enumerate(list(root.iter("{*}p"))):
            if any(anchor.get("behindDoc") in ("1", "true") for anchor in paragraph.iter("{*}anchor")):
                clear_from = position + BACKDROP_PARAGRAPHS
            _mark_paragraph(paragraph, styles, page if position >= clear_from else None)


class _Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self.elements = {attributes(style).get("styleId"): style for style in styles}
        self.resolved: dict[str | None, Properties] = {None: {}}
        self.defaults = _properties(None if root is None else root.find("{*}docDefaults/*/{*}rPr"))
        usual = (
            a for a in map(attributes, styles) if a.get("type") == "paragraph" and a.get("default") == "1"
        )
        self.usual = next((each.get("styleId") for each in usual), None)

    def of(self, name: str | None) -> Properties:
        if name not in self.resolved:
            self.resolved[name] = {}  # Ends a circle of styles that are based on each other.
            if (style := self.elements.get(name)) is not None:
                parent = self.of(attributes(style.find("{*}basedOn")).get("val"))
                own = _properties(style.find("{*}pPr")) | _properties(style.find("{*}rPr"))
                self.resolved[name] = parent | own
        return self.resolved[name]

    def shades(self, name: str | None) -> bool:
        style = self.elements.get(name)
        return style is not None and style.find(".//{*}shd") is not None


def _properties(holder: Element | None) -> Properties:
    found = {}
    for child in () if holder is None else holder:
        name = local_name(child.tag)
        found[f"{name}.val"] = "true"  # A switch without a value is on.
        found |= {f"{name}.{key}": value for key, value in attributes(child).items()}
    return found


def _mark_paragraph(paragraph: Element, styles: _Styles, page: Colour | None) -> None:
    own = _properties(paragraph.find("{*}pPr"))
    inherited = styles.defaults | styles.of(own.get("pStyle.val", styles.usual)) | own
    ground = _shaded(inherited, _ground(paragraph, styles, page))
    texts = [text for text in paragraph.iter("{*}t") if next(text.iterancestors("{*}p")) is paragraph]
    for text in texts:
        direct = _properties(text.getparent().find("{*}rPr"))
        look = _look(inherited | styles.of(direct.get("rStyle.val")) | direct, ground)
        text.text = look.marked(shielded(text.text or ""))
    if texts and "numPr.val" not in inherited:
        left = _twips(inherited.get("ind.left") or inherited.get("ind.start"))
        if marks := indent_marks(left - _twips(inherited.get("ind.hanging"))):
            namespace = paragraph.tag.removesuffix("p")
            etree.SubElement(etree.SubElement(paragraph, f"{namespace}r"), f"{namespace}t").text = marks


def _ground(paragraph: Element, styles: _Styles, page: Colour | None) -> Colour | None:
    ground = page
    for holder in reversed(list(paragraph.iterancestors("{*}tc", "{*}tbl", "{*}txbxContent"))):
        kind = local_name(holder.tag)
        own = _properties(holder.find(f"{{*}}{kind}Pr"))
        unknown = kind == "txbxContent" or styles.shades(own.get("tblStyle.val"))
        ground = _shaded(own, None if unknown else ground)
    return ground


def _shaded(properties: Properties, beneath: Colour | None) -> Colour | None:
    if properties.get("shd.val", "clear") not in ("clear", "nil", "true"):
        return None  # A pattern of two colours.
    return colour(properties.get("shd.fill")) or beneath


def _look(properties: Properties, ground: Colour | None) -> Look:
    squeezed = _number(properties.get("w.val"), 100) / 100
    look = Look(
        ink=colour(properties.get("color.val")),  # Word writes the value of a theme colour here too.
        ground=_shaded(properties, ground),
        size=_number(properties.get("sz.val"), 24) / 2 * min(squeezed or 1, 1),
        hidden=properties.get("vanish.val", "off") not in _OFF,
    )
    highlight = properties.get("highlight.val", "none")
    return look if highlight == "none" else replace(look, ground=colour(highlight))


def _number(value: str | None, default: float) -> float:
    return int(value) if value and value.isdecimal() and len(value) < 9 else default


def _twips(value: str | None) -> float:
    return (points(value) or 0) if value and value[-1].isalpha() else _number(value, 0) / 20
