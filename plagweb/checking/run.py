"""One run of the command: read, index, check, compare the class, score."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from detection.pipeline import Essay, Findings, Options, check, warm_up
from detection.reading import Document, UnreadableError, limits
from detection.retrieval import Entry, Index
from detection.text import Skipped
from plagweb.checking import tasks
from plagweb.checking.files import File, Finder, printable, read_pairs
from plagweb.checking.request import Request, UsageError
from plagweb.checking.shelf import Shelved, read_file, shelve
from plagweb.checking.tasks import Checked, Page, Reporting
from plagweb.checking.workers import Workers, progress
from plagweb.checks.snapshot import Searched

NOTHING_TO_COMPARE = Skipped("matches", "There was nothing to compare with. Give --sources or --peers.")
NO_PAIR = Skipped("matches", "The list of pairs gives this file no source.")
NO_PEER = Skipped("peers", "There is no other readable file to compare with.")


@contextmanager
def results(request: Request) -> Iterator[Iterator[Checked]]:
    """Each file's outcome, in order. The workers and the temporary folder last as long as the context."""
    run = _Run(request)
    if request.compares and run.essay_count > 1:
        warm_up()  # Once, ahead of the fork, and not once for each core.
    with TemporaryDirectory(prefix="plagweb-") as folder, Workers(run.file_count) as workers:
        yield run.results(Path(folder), workers)


class _Run:
    def __init__(self, request: Request) -> None:
        """Finds every mistake in the arguments before any work is done."""
        request.validate()
        self._request, self._options, self._template = request, _options(request), _template(request)
        finder = Finder()
        self._sources = finder.files(request.sources) if request.compares else []
        self._essays = finder.files(request.paths)
        if not self._essays:
            raise UsageError("There are no files to check.")
        self._pairs: dict[File, list[File]] | None = None
        if request.pairs and request.compares:
            self._pairs = read_pairs(request.pairs, self._essays, self._sources or self._essays)
            self._sources = list(dict.fromkeys(file for files in self._pairs.values() for file in files))
        self._pages = _pages(request.html, self._essays) if request.html else {}
        self.essay_count, self.file_count = len(self._essays), len(self._essays) + len(self._sources)
        self._shelf: dict[str, Shelved] = {}
        self._errors: dict[str, str] = {}

    def results(self, folder: Path, workers: Workers) -> Iterator[Checked]:
        self._read(folder, workers)
        essays = self._readable(self._essays)
        findings = self._with_peers(essays, list(self._check(essays, folder, workers)))
        findings = [
            replace(found, skipped=(*self._gaps(essay.file, len(essays)), *found.skipped))
            for essay, found in zip(essays, findings, strict=True)
        ]
        conclude = partial(tasks.conclude, Reporting(self._template, self._request.text))
        named = [
            {m.source: self._shelf[m.source] for m in found.matches + found.peer_matches}
            for found in findings
        ]
        pages = [self._page(essay.file, len(essays)) for essay in essays]
        checked = iter(list(workers.map("Scoring", conclude, essays, findings, named, pages)))
        for file in self._essays:
            yield Checked(file, self._errors[file.key]) if file.key in self._errors else next(checked)

    def _read(self, folder: Path, workers: Workers) -> None:
        word_limits = dict.fromkeys((file.key for file in self._sources), limits.SOURCE_WORDS)
        word_limits |= dict.fromkeys((file.key for file in self._essays), limits.SUBMISSION_WORDS)
        for number, file in enumerate([*self._sources, *self._essays]):
            self._shelf.setdefault(file.key, Shelved(file, folder / str(number)))
        outcomes = workers.map("Reading", shelve, list(self._shelf.values()), list(word_limits.values()))
        self._errors = {key: error for key, error in zip(self._shelf, outcomes, strict=True) if error}
        for skipped in self._unread(self._sources):
            print(skipped.reason, file=sys.stderr)

    def _readable(self, files: list[File]) -> list[Shelved]:
        return [replace(self._shelf[file.key], file=file) for file in files if file.key not in self._errors]

    def _check(self, essays: list[Shelved], folder: Path, workers: Workers) -> Iterator[Findings]:
        options, sources = self._options, self._readable(self._sources)
        if self._pairs is not None:
            paired = [self._readable(self._pairs.get(essay.file, [])) for essay in essays]
            return workers.map("Checking", partial(tasks.check_in_pairs, options), essays, paired)
        if options.paper and options.paper.prepare_source:
            list(workers.map("Tagging", partial(tasks.prepare_source, options), sources))
            return workers.map("Checking", partial(tasks.check_in_whole, options, tuple(sources)), essays)
        index = folder / "index" if sources and essays else None
        if index:
            entries = (Entry(source.file.key, source.document()) for source in sources)
            Index(index).rebuild(progress("Indexing", entries, len(sources)))
        return workers.map("Checking", partial(tasks.check_in_index, options, index), essays)

    def _with_peers(self, essays: list[Shelved], findings: list[Findings]) -> list[Findings]:
        if not (self._request.peers and self._request.compares):
            return findings
        options = Options("matches", self._options.method_of("matches"), peers=True)
        members = [Essay(essay.file.key, essay.text()) for essay in essays]
        [shared] = progress("Comparing the class", map(partial(check, options=options), [members]), total=1)
        return [
            replace(own, peer_matches=new.peer_matches) for own, new in zip(findings, shared, strict=True)
        ]

    def _gaps(self, essay: File, readable_essays: int) -> Iterator[Skipped]:
        """What this essay was meant to be compared with and was not."""
        if not self._request.compares:
            yield from [NOTHING_TO_COMPARE] if self._options.runs("matches") else []
            return
        if self._pairs is not None:
            yield from self._unread(self._pairs[essay]) if essay in self._pairs else [NO_PAIR]
        elif self._request.sources and not self._sources:
            yield Skipped("sources", "The folders of sources hold no files.")
        elif unread := self._unread(self._sources):
            yield from unread if len(unread) <= 3 else [_summed_up(unread)]
        if self._request.peers and readable_essays == 1:
            yield NO_PEER

    def _unread(self, sources: list[File]) -> list[Skipped]:
        return [
            Skipped("sources", f"The source {file.key} was not searched. {self._errors[file.key]}")
            for file in sources
            if file.key in self._errors
        ]

    def _page(self, essay: File, readable_essays: int) -> Page | None:
        if essay not in self._pages:
            return None
        sources = self._sources if self._pairs is None else self._pairs.get(essay, [])
        covered = sum(source.key not in self._errors for source in sources)
        names = printable(", ".join(folder.resolve().name for folder in self._request.sources))
        searched = [Searched("collection", names or "Listed pairs", covered, len(sources))] if sources else []
        if self._request.peers and self._request.compares:
            searched.append(Searched("classmate", "Peers", readable_essays - 1, len(self._essays) - 1))
        return Page(self._pages[essay], searched)


def _summed_up(unread: list[Skipped]) -> Skipped:
    return Skipped("sources", f"{len(unread):,} sources could not be read and were not searched.")


def _options(request: Request) -> Options:
    try:
        return Options(request.only, request.method)
    except ValueError as error:
        raise UsageError(f"--method: {error}") from error


def _template(request: Request) -> Document | None:
    try:
        return read_file(request.template) if request.template else None
    except UnreadableError as error:
        raise UsageError(f"--template: {error}") from error


def _pages(folder: Path, essays: list[File]) -> dict[File, Path]:
    """A report's place for each essay, all directly in the folder and no two alike."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"--html: {folder} cannot be made: {error.strerror}.") from error
    names: dict[str, File] = {}
    for number, essay in enumerate(essays, 1):
        name = essay.key.replace("/", "_").lstrip("._")[-60:]
        names[name if name not in names else f"{name} ({number})"] = essay
    return {essay: folder / f"{name}.html" for name, essay in names.items()}
