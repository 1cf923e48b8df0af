"""Marks hidden runs and indents in an odt file: the converter reports neither."""

from dataclasses import replace

from detection.reading.formats.looks import Look, colour, points
from detection.reading.formats.package import Element, Parts, attributes, local_name, rewritten
from detection.reading.formats.paragraphs import indent_marks, shielded

Properties = dict[str, str]

_SHAPES = ("frame", "custom-shape", "rect", "ellipse")
_HOLDS_TEXT = ("p", "h", "span", "a")


def marked(data: bytes) -> bytes:
    return rewritten(data, ("styles.xml", "content.xml").__contains__, _mark_parts)


def _mark_parts(parts: Parts) -> None:
    styles = _styles(parts)
    page = Look()
    for name in sorted(parts, reverse=True):
        for layout in parts[name].iter("{*}page-layout-properties", "{*}drawing-page-properties"):
            page = _restyled(page, attributes(layout))
        for body in parts[name].findall("{*}body"):
            _mark(body, styles, page)


def _styles(parts: Parts) -> dict[str, Properties]:
    """Each style's properties, with those of its parents. The content's own styles win a clash of names."""
    elements = (style for name in sorted(parts, reverse=True) for style in parts[name].iter("{*}style"))
    declared = {attributes(style).get("name", ""): style for style in elements}
    resolved: dict[str, Properties] = {}

    def resolve(name: str) -> Properties:
        if name in declared and name not in resolved:
            resolved[name] = {}  # Ends a circle of styles that are based on each other.
            own = {key: value for child in declared[name] for key, value in attributes(child).items()}
            resolved[name] = resolve(attributes(declared[name]).get("parent-style-name", "")) | own
        return resolved.get(name, {})

    return {name: resolve(name) for name in declared}


def _mark(element: Element, styles: dict[str, Properties], look: Look) -> None:
    kind = local_name(element.tag)
    properties = styles.get(attributes(element).get("style-name", ""), {})
    if kind == "note":
        look = Look(ground=look.ground)
    look = replace(look, ground=None) if kind in _SHAPES else _restyled(look, properties)
    for child in element:
        _mark(child, styles, look)
    if kind in _HOLDS_TEXT:
        element.text = look.marked(shielded(element.text or ""))
        for child in element:
            child.tail = look.marked(shielded(child.tail or ""))
    if kind == "p":
        hanging = min(points(properties.get("text-indent")) or 0, 0)
        element.text = indent_marks((points(properties.get("margin-left")) or 0) + hanging) + element.text


def _restyled(look: Look, properties: Properties) -> Look:
    if not properties:
        return look
    size = points(properties.get("font-size"), look.size)
    ground = colour(properties.get("background-color")) or look.ground
    if properties.get("fill", "none") != "none":
        ground = colour(properties.get("fill-color")) if properties["fill"] == "solid" else None
    automatic = properties.get("use-window-font-color") == "true"
    return Look(
        ink=None if automatic else colour(properties.get("color")) or look.ink,
        ground=ground,
        size=look.size if size is None else size,
        hidden=look.hidden or properties.get("display") == "none",
    )
