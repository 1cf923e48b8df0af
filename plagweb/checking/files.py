"""Finds the files that the arguments stand for."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from detection.reading.archive import is_junk
from plagweb.checking.request import UsageError


@dataclass(frozen=True)
class File:
    path: Path  # As found.
    name: str  # The path below the folder that it was found in.
    key: str  # Its name, or more where that is taken. A file that is reached twice has one key.


class Finder:
    def __init__(self) -> None:
        self._keys: dict[str, str] = {}
        self._taken: set[str] = set()

    def files(self, paths: Iterable[Path]) -> list[File]:
        """In the order given, and by name within a folder. Each file once."""
        found: dict[str, File] = {}
        for top in paths:
            for path in _below(top) if os.path.isdir(top) else [top]:  # noqa: PTH112 (never raises)
                name = path.name if path == top else path.relative_to(top).as_posix()
                key = self._key(path, name or str(path))
                found.setdefault(key, File(path, name, key))
        return list(found.values())

    def _key(self, path: Path, name: str) -> str:
        real = os.path.realpath(path)
        if real not in self._keys:
            choices = (printable(choice) for choice in (name, str(path), f"{path} ({len(self._keys)})"))
            self._keys[real] = next(choice for choice in choices if choice not in self._taken)
            self._taken.add(self._keys[real])
        return self._keys[real]


def printable(name: str) -> str:
    """A file's name may hold terminal control codes, or bytes that are no text at all."""
    return "".join(character if character.isprintable() else "?" for character in name)


def _below(top: Path) -> list[Path]:
    """A folder that cannot be listed is returned like a file, so that it gets an error of its own."""
    found: list[Path] = []
    errors: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=errors.append):
        folders[:] = [name for name in folders if not is_junk(name)]
        found += [Path(folder, name) for name in names if not is_junk(name)]
    return sorted(found + [Path(error.filename) for error in errors])


def read_pairs(path: Path, essays: Sequence[File], sources: Sequence[File]) -> dict[File, list[File]]:
    """The sources listed for each essay. Lines about other essays are ignored."""
    essays_named, sources_named = _by_name(essays), _by_name(sources)
    paired: dict[File, list[File]] = defaultdict(list)
    for place, essay_name, source_name in _lines(path):
        if essay_name not in essays_named:
            continue
        essay, source = _only(essays_named[essay_name], essay_name, place), sources_named.get(source_name, [])
        if (source_file := _only(source, source_name, place)) not in paired[essay]:
            paired[essay].append(source_file)
    return dict(paired)


def _lines(path: Path) -> Iterator[tuple[str, str, str]]:
    try:
        lines = os.fsdecode(path.read_bytes()).removeprefix("\ufeff").splitlines()
    except OSError as error:
        raise UsageError(f"--pairs: {path} cannot be read: {error.strerror}.") from error
    for number, line in enumerate(lines, 1):
        place = f"--pairs, line {number}"
        match line.strip().split("\t") if "\t" in line.strip() else line.split():
            case [essay, source]:
                yield place, essay, source
            case [_, *_]:
                raise UsageError(
                    f"{place}: expected two file names. Put a tab between names that have spaces."
                )


def _by_name(files: Sequence[File]) -> dict[str, list[File]]:
    """A path below its folder wins over the bare name of a file further down."""
    bare, full = defaultdict(list), defaultdict(list)
    for file in files:
        bare[file.path.name].append(file)
        for name in {file.name, str(file.path)}:
            full[name].append(file)
    return {**bare, **full}


def _only(files: list[File], name: str, place: str) -> File:
    if len(files) != 1:
        raise UsageError(
            f"{place}: {'several files are' if files else 'no source is'} named {printable(name)}."
        )
    return files[0]
