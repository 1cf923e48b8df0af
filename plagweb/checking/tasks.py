"""The steps that a worker process takes for one file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from detection.attribution import Score, score
from detection.pipeline import Essay, Findings, Options, check
from detection.reading import Document, Flag
from detection.retrieval import Index, Scope
from detection.text import Excerpt, Skipped, Text
from plagweb.checking.files import File
from plagweb.checking.shelf import Shelved
from plagweb.checks.snapshot import Searched


@dataclass(frozen=True)
class Checked:
    """One file's outcome. Without a score, it has an error."""

    file: File
    error: str | None = None
    score: Score | None = None
    source_similarity: float | None = None
    peer_similarity: float | None = None
    findings: Findings = field(default_factory=Findings)
    sources: tuple[File, ...] = ()  # Those that the findings name.
    flags: tuple[Flag, ...] = ()
    text: str | None = None


@dataclass(frozen=True)
class Reporting:
    """What is the same for every file's outcome."""

    template: Document | None
    with_text: bool


class Page(NamedTuple):
    path: Path
    searched: list[Searched]


def prepare_source(options: Options, source: Shelved) -> None:
    if options.paper and options.paper.prepare_source:
        text = source.text()
        options.paper.prepare_source(text)
        source.remember(text)


def check_in_index(options: Options, folder: Path | None, essay: Shelved) -> Findings:
    text = essay.text()
    [findings] = check([Essay(essay.file.key, text)], _scopes(folder), options)
    essay.remember(text)
    return findings


def check_in_whole(options: Options, sources: tuple[Shelved, ...], essay: Shelved) -> Findings:
    text = essay.text()
    [findings] = check([Essay(essay.file.key, text)], (), options, _whole(sources))
    essay.remember(text)
    return findings


def check_in_pairs(options: Options, essay: Shelved, sources: Sequence[Shelved]) -> Findings:
    """Each pair on its own: what one source holds has no bearing on another's matches."""
    essays = [Essay(essay.file.key, essay.text())]
    [findings] = check(essays, (), options)
    matching = Options("matches", options.method_of("matches"))
    matches = findings.matches
    for source in sources:
        excerpt = Excerpt(source.file.key, 0, source.text())
        matches += check(essays, (), matching, [excerpt])[0].matches
        source.remember(excerpt.text)
    essay.remember(essays[0].text)
    return replace(findings, matches=matches)


def conclude(
    reporting: Reporting,
    essay: Shelved,
    findings: Findings,
    sources: Mapping[str, Shelved],
    page: Page | None,
) -> Checked:
    text = essay.text()
    template = Text(reporting.template) if reporting.template else None
    unread = tuple(Skipped("reading", sentence) for sentence in text.document.unread)
    overall = score(text, findings.matches + findings.peer_matches, template=template)
    of_sources = overall.similarity if findings.matches else 0.0
    of_peers = overall.similarity if findings.peer_matches else 0.0
    if findings.matches and findings.peer_matches:
        of_sources = score(text, findings.matches, template=template).similarity
        of_peers = score(text, findings.peer_matches, template=template).similarity
    if page:
        from plagweb.reports.standalone import write_report

        documents = {key: source.document() for key, source in sources.items()}
        write_report(
            page.path,
            essay.file.key,
            text,
            findings,
            template,
            documents,
            page.searched,
        )
    return Checked(
        essay.file,
        score=overall,
        source_similarity=of_sources,
        peer_similarity=of_peers,
        findings=replace(findings, matches=(), peer_matches=(), skipped=unread + findings.skipped),
        sources=tuple(source.file for source in sources.values()),
        flags=text.document.flags,
        text=text.document.text if reporting.with_text else None,
    )


@lru_cache(maxsize=1)
def _scopes(folder: Path | None) -> list[Scope]:
    return [Scope(Index(folder))] if folder else []


@lru_cache(maxsize=1)
def _whole(sources: tuple[Shelved, ...]) -> list[Excerpt]:
    return [Excerpt(source.file.key, 0, source.text()) for source in sources]
