"""The one way to check essays. The web app, the command and the benchmarks all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory
from typing import Literal

from detection import alignment, intrinsic
from detection.alignment import papers
from detection.alignment.match import Match
from detection.attribution import marked_as_borrowed, with_shared_quotations
from detection.intrinsic import Style
from detection.reading import Document
from detection.retrieval import Entry, Index, Scope, retrieve, segmentation
from detection.retrieval.merging import search_segments
from detection.retrieval.planning import plan_searches
from detection.retrieval.segments import Segment
from detection.text import Excerpt, Skipped, Text

Analysis = Literal["matches", "style", "borders"]

METHODS: dict[Analysis, tuple[str, ...]] = {
    "matches": tuple(papers.METHODS),
    "style": tuple(intrinsic.METHODS),
    "borders": tuple(segmentation.METHODS),
}
WARM_UP = (
    "Compiling needs a passage that matches. So this modest paragraph is compared with itself, word for word."
)


@dataclass(frozen=True)
class Essay:
    key: str  # A source with the same key is the essay itself, and never matches it.
    text: Text
    authors: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Options:
    only: Analysis | None = None
    method: str | None = None  # A paper's method, in place of the default of the analysis that it belongs to.
    peers: bool = False

    def __post_init__(self) -> None:
        offered = [name for analysis, names in METHODS.items() if self.runs(analysis) for name in names]
        if self.method is not None and self.method not in offered:
            raise ValueError(f"The method must be one of: {', '.join(offered)}.")

    def runs(self, analysis: Analysis) -> bool:
        return self.only in (None, analysis)

    def method_of(self, analysis: Analysis) -> str | None:
        return self.method if self.method in METHODS[analysis] else None

    @property
    def paper(self) -> papers.Method | None:
        """The method that stands in for the default aligner, if any."""
        return papers.METHODS.get(self.method or "")


@dataclass(frozen=True)
class Findings:
    """Matches are raw: `detection.attribution.score` decides which count. None means not asked for."""

    matches: tuple[Match, ...] = ()
    peer_matches: tuple[Match, ...] = ()
    style: Style | None = None
    borders: tuple[int, ...] | None = None
    segments: tuple[Segment, ...] = ()
    skipped: tuple[Skipped, ...] = ()


DEFAULTS = Options()


def check(
    essays: Sequence[Essay],
    scopes: Sequence[Scope] = (),
    options: Options = DEFAULTS,
    excerpts: Sequence[Excerpt] = (),
) -> list[Findings]:
    """Each essay against what a search of the scopes finds, against the excerpts, and against its peers."""
    findings = [_check_alone(essay, scopes, options, excerpts) for essay in essays]
    if not (options.peers and options.runs("matches")):
        return findings
    shared = _compare_class(essays, options)
    return [replace(found, peer_matches=matches) for found, matches in zip(findings, shared, strict=True)]


def warm_up() -> None:
    """Compiles the hot loops, or loads them from the cache. The first time takes about half a minute."""
    document = Document(WARM_UP)
    with TemporaryDirectory(prefix="plagweb-") as folder:
        index = Index(folder)
        index.rebuild([Entry("itself", document), Entry("copy", document)])
        check([Essay("itself", Text(document))], [Scope(index)], Options(only="matches"))


def _check_alone(
    essay: Essay, scopes: Sequence[Scope], options: Options, given: Sequence[Excerpt]
) -> Findings:
    text, findings = essay.text, _read_closely(essay.text, options)
    if not options.runs("matches"):
        return findings
    excerpts = [excerpt for excerpt in given if excerpt.source != essay.key]
    scopes = [replace(scope, forbid=(*scope.forbid, essay.key)) for scope in scopes]
    segments, leads = _search(text, findings, scopes, options.method_of("borders"))
    aligner = options.paper or alignment
    matches = tuple(aligner.align(text, excerpts + retrieve(text, scopes, leads)))
    skipped = (*aligner.skipped_for(text), *findings.skipped)
    return replace(findings, matches=matches, segments=segments, skipped=skipped)


def _read_closely(text: Text, options: Options) -> Findings:
    """The analyses that need no source."""
    style, borders, skipped = None, None, list[Skipped]()
    if options.runs("style"):
        style = intrinsic.analyse_style(text, options.method_of("style"), ignore=marked_as_borrowed(text))
        skipped += style.skipped
    if options.runs("borders"):
        borders = segmentation.find_borders(text, options.method_of("borders"))
        skipped += segmentation.skipped_for(text, options.method_of("borders"))
    return Findings(style=style, borders=borders, skipped=tuple(skipped))


def _search(
    text: Text, findings: Findings, scopes: Sequence[Scope], method: str | None
) -> tuple[tuple[Segment, ...], tuple[str, ...]]:
    """Queries from each authorship segment, those of passages that style marks first.

    A check for matches alone has no segments, and relies on the index's own search, at a fifth of the cost.
    """
    if findings.borders is None:
        return (), ()
    suspect = findings.style.passages if findings.style else ()
    return search_segments(text, plan_searches(text, findings.borders, suspect, method), scopes, method)


def _compare_class(essays: Sequence[Essay], options: Options) -> list[tuple[Match, ...]]:
    texts = {essay.key: essay.text for essay in essays}
    if paper := options.paper:
        shared = {essay.key: paper.align(essay.text, _classmates(essay, essays)) for essay in essays}
    else:
        shared = alignment.align_class(texts, {essay.key: essay.authors for essay in essays})
    shared = with_shared_quotations(shared, texts)
    return [tuple(shared.get(essay.key, ())) for essay in essays]


def _classmates(essay: Essay, essays: Sequence[Essay]) -> list[Excerpt]:
    others = [other for other in essays if other is not essay and other.authors.isdisjoint(essay.authors)]
    return [Excerpt(other.key, 0, other.text) for other in sorted(others, key=lambda other: other.key)]
