"""Editing the XML inside a docx or odt file before it is converted."""

import io
import zipfile
from collections.abc import Callable
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
Parts = dict[str, Element]

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


def rewritten(data: bytes, wanted: Callable[[str], object], edit: Callable[[Parts], None]) -> bytes:
    """The package again, after `edit` has changed the wanted parts in place."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(saved, "w") as target:
        names = list(dict.fromkeys(source.namelist()))
        parts = {name: etree.fromstring(source.read(name), _PARSER) for name in names if wanted(name)}
        edit(parts)
        for name in names:
            content = etree.tostring(parts[name], encoding="utf-8") if name in parts else source.read(name)
            target.writestr(name, content)
    return saved.getvalue()


def local_name(name: object) -> str:
    """A tag or attribute without its namespace, which differs between editions of a format."""
    return name.rpartition("}")[2] if isinstance(name, str) else ""


def attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {local_name(name): value for name, value in element.items()}
