"""A report as one file that needs no server: HTML with its styles inside, or a PDF."""

import json
from functools import cache
from typing import Any

import regex
from django.template import Context, Engine

from plagweb import assets
from plagweb.filters import percent
from plagweb.reports.evidence import evidence
from plagweb.reports.markup import Paragraph, Run
from plagweb.reports.page import Page

Facts = list[tuple[str, str]]

RIGHT_TO_LEFT = regex.compile(r"\P{L}*[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
FIGURE_NAMES = {"sources": "Similarity", "classmates": "Shared with classmates", "reuse": "Own earlier work"}


def as_html(described: dict[str, Any], facts: Facts) -> str:
    page: Page = described["page"]
    context = {
        **described,
        "facts": facts,
        "essay": page.paragraphs(lambda row: f"#e{row.number}"),
        "evidence": [evidence(page, row) for row in page.passages],
        "styles": "".join((assets.STATIC / name).read_text() for name in ("site.css", "report.css")),
    }
    return _engine().get_template("reports/export.html").render(Context(context))


def as_pdf(described: dict[str, Any], facts: Facts) -> bytes:
    """The report reaches Typst as JSON, so that no essay can be read as markup."""
    import typst

    page: Page = described["page"]
    data = {
        "name": page.name,
        "facts": facts,
        "figures": _figures(page, described["in_class"]),
        **{key: described[key] for key in ("summary", "gap", "statement")},
        "sources": [
            (s.number, s.colour, s.card.title, s.card.detail, percent(s.share)) for s in page.sources
        ],
        "essay": _plain(page.paragraphs(lambda row: "")),
        "evidence": [_evidence(page, number) for number in range(len(page.passages))],
        "advice": [(f"{group.capitalize()}:", " ".join(words)) for group, _, *words in described["advice"]],
        "left_out": [(note.label, note.glimpse) for note in page.left_out],
        "flags": [(note.label, note.glimpse) for note in page.flags],
        "dismissed": [(card.title, ruling.note) for ruling, card, _ in page.dismissed],
    }
    return typst.compile(assets.TEMPLATES / "reports" / "export.typ", sys_inputs={"report": json.dumps(data)})


@cache
def _engine() -> Engine:
    return Engine(dirs=[str(assets.TEMPLATES)], builtins=assets.BUILTINS)


def _figures(page: Page, in_class: bool) -> list[tuple[str, str]]:
    shown = {
        "sources": True,
        "classmates": in_class and page.snapshot.compared,
        "reuse": page.figures["reuse"],
    }
    figures = [(FIGURE_NAMES[name], percent(share)) for name, share in page.figures.items() if shown[name]]
    return [*figures, ("Longest uncredited passage, in words", f"{page.snapshot.longest:,}")]


def _evidence(page: Page, index: int) -> dict[str, Any]:
    found = evidence(page, page.passages[index])
    row = found.row
    return {
        "title": f"Match {row.number}: {row.kind}, {row.passage.group}, {row.passage.words:,} words",
        "heads": [
            _head("This text", row.page),
            _head(f"{row.source.number}. {row.source.card.title}", found.source_page),
        ],
        "essay": _plain(found.essay),
        "source": _plain(found.source or []),
        "withheld": "" if found.source else row.source.card.detail,
    }


def _head(name: str, page: int | None) -> str:
    return f"{name}, page {page}" if page else name


def _plain(paragraphs: list[Paragraph]) -> list[Any]:
    return [
        (
            p.role,
            bool(RIGHT_TO_LEFT.match("".join(run.text for run in p.runs))),
            [_run(run) for run in p.runs],
        )
        for p in paragraphs
    ]


def _run(run: Run) -> tuple[str, list[str], list[tuple[str, list[str]]]]:
    return run.text, run.classes.split(), [(m.badge, m.classes.split()) for m in run.opening if m.badge]
