"""Reports for `plagweb check --html`, which has no server, settings or database."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from django.conf import settings

from detection.attribution import Rules
from detection.pipeline import Findings
from detection.reading import Document
from detection.text import Text
from plagweb.checks.snapshot import Origin, Searched, Yield, compose
from plagweb.reports import exports, wording
from plagweb.reports.page import Card, Page


def write_report(
    path: Path,
    name: str,
    essay: Text,
    findings: Findings,
    template: Text | None,
    sources: Mapping[str, Document],
    searched: Sequence[Searched],
) -> None:
    """`sources` holds every matched document, by the name to show. Peers are the `classmate` place."""
    if not settings.configured:
        settings.configure(USE_I18N=False)
    matches, peer_matches = findings.matches, findings.peer_matches
    origins: dict[str, Origin] = {match.source: "collection" for match in matches}
    origins |= {match.source: "classmate" for match in peer_matches}
    found = Yield((*matches, *peer_matches), origins, tuple(searched), findings.skipped, findings.style)
    cards = {key: Card(key, load=partial(sources.__getitem__, key)) for key in origins}
    page = Page(name, essay.document, compose(essay, found, Rules(), template), cards)
    peers = (wording.ClassSize(place.covered or 0) for place in searched if place.origin == "classmate")
    path.write_text(exports.as_html(wording.described(page, next(peers, None)), []), encoding="utf-8")
