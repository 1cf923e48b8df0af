"""Checks with known answers, from the corpora's tuning parts, for the default detector to learn from."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from detection.reading import Document, UnreadableError, read
from detection.reading.limits import SOURCE_WORDS
from detection.retrieval import Entry, Index, Scope, retrieve
from detection.text import Excerpt, Text
from detection.training.measures import Case
from detection.training.split import held_back


@dataclass(frozen=True)
class Scene:
    """One text against excerpts or, if `excerpts` is None, the texts of a class against each other."""

    group: str
    texts: Mapping[str, Text]
    excerpts: Sequence[Excerpt] | None
    truth: Sequence[Case]


def text_of(path: Path) -> Text:
    try:
        return Text(read(path.read_bytes(), path.name, SOURCE_WORDS))
    except UnreadableError:  # Two of PAN's sources are binary noise.
        return Text(Document(""))


def texts_in(folder: Path) -> dict[str, Text]:
    return {path.name: text_of(path) for path in sorted(folder.iterdir())}


def truth_of(corpus: Path, held: bool = False) -> dict[str, list[Case]]:
    rows = map(json.loads, (corpus / "truth.jsonl").read_bytes().splitlines())
    return {
        row["file"]: [Case(row["file"], **case) for case in row["cases"]]
        for row in rows
        if held_back(row["file"]) == held
    }


def listed_pairs(corpus: Path, held: bool = False) -> Iterator[Scene]:
    truth, sources = truth_of(corpus, held), defaultdict(list)
    for line in (corpus / "pairs").read_text().splitlines():
        name, source = line.split()
        sources[name].append(source)
    for name, cases in truth.items():
        text = text_of(corpus / "suspicious" / name)
        for source in sources[name]:
            excerpt = Excerpt(source, 0, text_of(corpus / "sources" / source))
            yield Scene(
                corpus.name, {name: text}, [excerpt], [case for case in cases if case.source == source]
            )


def searched_corpus(corpus: Path, held: bool = False, more_sources: Sequence[Path] = ()) -> Iterator[Scene]:
    truth = truth_of(corpus, held)
    paths = (path for folder in (corpus / "sources", *more_sources) for path in sorted(folder.iterdir()))
    texts = {name: text_of(corpus / "suspicious" / name) for name in truth}
    return searched(corpus.name, texts, (Entry(path.name, text_of(path).document) for path in paths), truth)


def searched(
    group: str, texts: Mapping[str, Text], entries: Iterator[Entry], truth: Mapping[str, Sequence[Case]]
) -> Iterator[Scene]:
    with TemporaryDirectory() as folder:
        index = Index(folder)
        index.rebuild(entries)
        for name, text in texts.items():
            yield Scene(group, {name: text}, retrieve(text, [Scope(index)]), truth.get(name, ()))


def cropped(scene: Scene, random: Random) -> Iterator[Scene]:
    """Each case with little or nothing around it, so that no model leans on a host of another topic."""
    ((name, text),) = scene.texts.items()
    for case in scene.truth:
        start = max(0, case.start - random.choice([0, 0, 150]))
        end = case.end + random.choice([0, 0, 150])
        moved = [
            Case(
                name,
                max(0, other.start - start),
                min(end, other.end) - start,
                other.source,
                other.source_start,
                other.source_end,
                other.kind,
            )
            for other in scene.truth
            if other.start < end and other.end > start
        ]
        excerpts = [excerpt for excerpt in scene.excerpts or () if excerpt.source == case.source]
        yield Scene(
            f"{scene.group} cropped", {name: Text(Document(text.visible[start:end]))}, excerpts, moved
        )
