"""A submission of several files, as one text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from detection.reading import limits
from detection.reading.document import Document
from detection.spans import Span

SEPARATOR = "\n\n"
AnySpan = TypeVar("AnySpan", bound=Span)


def joined(documents: Sequence[Document], names: Sequence[str]) -> Document:
    """The files in order, under the word limit together. Page numbers would mislead, so they go."""
    if len(documents) == 1:
        return documents[0]
    text = SEPARATOR.join(document.text for document in documents)
    limits.check_words(limits.count_words(text), limits.SUBMISSION_WORDS)
    starts = accumulate((len(document.text) + len(SEPARATOR) for document in documents), initial=0)
    placed = list(zip(documents, starts, strict=False))
    return Document(
        text,
        blocks=tuple(_moved(block, start) for document, start in placed for block in document.blocks),
        hidden=tuple(_moved(span, start) for document, start in placed for span in document.hidden),
        flags=tuple(_moved(flag, start) for document, start in placed for flag in document.flags),
        unread=tuple(
            f"{name}: {note}"
            for document, name in zip(documents, names, strict=True)
            for note in document.unread
        ),
    )


def _moved(span: AnySpan, distance: int) -> AnySpan:
    return replace(span, start=span.start + distance, end=span.end + distance)
