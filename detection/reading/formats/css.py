"""As much CSS as word processors export: inline styles, and rules for one tag or class."""

import re

from detection.reading.formats.looks import Look, colour, points
from detection.reading.formats.package import Element

Style = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_SIMPLE = re.compile(r"\w*(?:\.[\w-]+)?")
_ATTRIBUTES = {"color": "color", "bgcolor": "background-color", "background": "background-image"}


class Sheet:
    def __init__(self, root: Element) -> None:
        self.rules: dict[str, Style] = {}
        # Whether every background is known. If not, white text may lie on a dark one.
        self.complete = not any(link.get("rel") == "stylesheet" for link in root.iter("link"))
        for element in root.iter("style"):
            self._read(_COMMENT.sub("", element.text or ""))

    def _read(self, css: str) -> None:
        selectors: list[str] = []
        pieces = _BRACE.split(css)
        for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
            if brace == "{":
                selectors.append(text.rpartition(";")[2])
            elif selectors:
                for selector in map(str.strip, selectors.pop().split(",")):
                    if not selectors and _SIMPLE.fullmatch(selector):
                        self.rules.setdefault(selector, {}).update(_declarations(text))
                    elif "background" in text:
                        self.complete = False

    def style_of(self, element: Element) -> Style:
        style = {name: element.get(old) for old, name in _ATTRIBUTES.items() if element.get(old)}
        classes = [f"{tag}.{name}" for tag in ("", element.tag) for name in element.get("class", "").split()]
        for selector in (element.tag, *classes):
            style |= self.rules.get(selector, {})
        if element.get("hidden") is not None:
            style["display"] = "none"
        return style | _declarations(element.get("style", ""))


def _declarations(text: str) -> Style:
    pairs = (each.partition(":") for each in text.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def restyled(look: Look, style: Style) -> Look:
    if not style:
        return look
    ground = look.ground
    for name in ("background", "background-color", "background-image"):
        if style.get(name, "none") not in ("none", "transparent", "inherit", "initial"):
            ground = colour(style[name])
    size = points(style.get("font-size"), look.size)
    ink = ground if style.get("color") == "transparent" else colour(style.get("color"))
    unseen = (
        style.get("display") == "none" or style.get("visibility") == "hidden" or style.get("opacity") == "0"
    )
    return Look(
        ink if "color" in style else look.ink,
        ground,
        look.size if size is None else size,
        look.hidden or unseen,
    )


def indent_of(style: Style) -> float:
    sides = style.get("margin", "").split()
    left = style.get("margin-left") or (sides[{1: 0, 4: 3}.get(len(sides), 1)] if sides else None)
    hanging = min(points(style.get("text-indent")) or 0, 0)
    return (points(left) or 0) + (points(style.get("padding-left")) or 0) + hanging
