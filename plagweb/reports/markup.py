"""A text cut into paragraphs and runs, so that overlapping marks need no nested tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from django.template import Library
from django.utils.safestring import SafeString, mark_safe

from detection.reading import Document
from detection.spans import Span

register = Library()

# A blank line, or the end of a line too long to have been wrapped by hand.
PARAGRAPH_BREAK = re.compile(r"\n(?:\s*\n|(?<=[^\n]{160}\n))")


@dataclass(frozen=True)
class Mark(Span):
    """Where marks of passages overlap, the one that was listed first gives the look."""

    classes: str
    passage: int | None = None
    anchor: str = ""  # The id of the place where it starts.
    badge: str = ""  # Shown there, as a link to `target`.
    label: str = ""
    target: str = ""


@dataclass(frozen=True)
class Run:
    text: str
    classes: str
    passages: tuple[int, ...]
    opening: tuple[Mark, ...]


@dataclass(frozen=True)
class Paragraph:
    role: str
    new_page: int | None
    runs: tuple[Run, ...]


def annotate(document: Document, marks: Iterable[Mark], window: Span | None = None) -> list[Paragraph]:
    text = document.text
    window = window or Span(0, len(text))
    hidden = (Mark(span.start, span.end, "hidden-text") for span in document.hidden)
    shown = [mark for mark in (*marks, *hidden) if mark.overlap(window)]
    roles = {block.start: block for block in document.blocks}
    bounds = list(_paragraph_bounds(document, window))
    runs = _runs(text, shown, bounds)
    paragraphs, previous_page, block = [], None, None
    for span, own in zip(bounds, runs, strict=True):
        block = roles.get(span.start, block)
        role = block.role if block and block.overlap(span) == span.length else "prose"
        page = document.page_at(span.start)
        paragraphs.append(Paragraph(role, page if page != previous_page else None, own))
        previous_page = page
    return paragraphs


@register.filter(name="annotated")
def as_html(paragraphs: Iterable[Paragraph]) -> SafeString:
    """By hand, because a template takes seconds over the runs of a thesis."""
    return mark_safe("\n".join(map(_paragraph_html, paragraphs)))


def _paragraph_bounds(document: Document, window: Span) -> Iterator[Span]:
    text = document.text
    breaks = (found.end() for found in PARAGRAPH_BREAK.finditer(text, window.start, window.end))
    cuts = sorted({window.start, *breaks, window.end})
    for start, end in pairwise(cuts):
        if stripped := text[start:end].rstrip():
            yield Span(start, start + len(stripped))


def _runs(text: str, marks: list[Mark], bounds: list[Span]) -> Iterator[tuple[Run, ...]]:
    """Each paragraph's runs, in one sweep over the places where a mark starts or ends."""
    changes = defaultdict(list)
    for index, mark in enumerate(marks):
        changes[mark.start].append(index)
        changes[mark.end].append(index)
    upcoming = sorted(changes, reverse=True)
    active: set[int] = set()
    unannounced = {index for index, mark in enumerate(marks) if mark.anchor}
    for paragraph in bounds:
        runs, position = [], paragraph.start
        while position < paragraph.end:
            while upcoming and upcoming[-1] <= position:
                active.symmetric_difference_update(changes[upcoming.pop()])
            end = min(paragraph.end, upcoming[-1]) if upcoming else paragraph.end
            opening = tuple(marks[index] for index in sorted(active & unannounced))
            unannounced.difference_update(active)
            runs.append(_run(text[position:end], [marks[index] for index in sorted(active)], opening))
            position = end
        yield tuple(runs)


def _run(text: str, marks: list[Mark], opening: tuple[Mark, ...]) -> Run:
    passages = tuple(dict.fromkeys(mark.passage for mark in marks if mark.passage))
    classes = (mark.classes for mark in marks if not mark.passage or mark.passage == passages[0])
    return Run(text, " ".join(filter(None, classes)), passages, opening)


def _paragraph_html(paragraph: Paragraph) -> str:
    page = f' data-page="{paragraph.new_page}"' if paragraph.new_page else ""
    return f'<p class="{paragraph.role}" dir="auto"{page}>{"".join(map(_run_html, paragraph.runs))}</p>'


def _run_html(run: Run) -> str:
    html = escape(run.text, quote=False)
    if run.passages:
        html = f'<mark class="{run.classes}" data-p="{" ".join(map(str, run.passages))}">{html}</mark>'
    elif run.classes:
        html = f'<span class="{run.classes}">{html}</span>'
    return "".join(map(_anchor_html, run.opening)) + html if run.opening else html


def _anchor_html(mark: Mark) -> str:
    if not mark.badge:
        return f'<span id="{mark.anchor}"></span>'
    # The style sheet draws the badge from its attribute, so that copying the essay does not copy badges.
    return (
        f'<a class="badge {mark.classes}" id="{mark.anchor}" href="{escape(mark.target)}" '
        f'data-badge="{escape(mark.badge)}" data-passage="{mark.passage or ""}" '
        f'aria-label="{escape(mark.label)}" title="{escape(mark.label)}"></a>'
    )
