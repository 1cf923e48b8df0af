"""Scenes made by planting disguised passages in honest essays and in books."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path
from random import Random

from detection.reading import Document
from detection.retrieval import Entry
from detection.spans import Span
from detection.text import Excerpt, Text
from detection.training import disguising
from detection.training.disguising import Disguise, passage_of, planted
from detection.training.measures import Case
from detection.training.scenes import Scene, searched, text_of
from detection.training.split import held_back

ESSAY_DISGUISES: dict[str, Disguise] = {
    "copied": disguising.copied,
    "every fourth word": disguising.every_fourth_replaced,
    "misspelled": disguising.misspelled,
    "sentences shuffled": disguising.sentences_shuffled,
    "lightly edited": disguising.randomly_edited(0.15),
    "edited": disguising.randomly_edited(0.3),
}
BOOK_DISGUISES: dict[str, Disguise] = {
    "low": disguising.randomly_edited(0.15),
    "medium": disguising.randomly_edited(0.4),
    "high": disguising.randomly_edited(0.55),
    "highest": disguising.randomly_edited(0.7),
}
ESSAY_PASSAGE_WORDS = (15, 25, 40, 50, 60, 80, 120, 200)
BOOK_PASSAGE_WORDS = (40, 50, 80, 150, 300, 500, 1000, 2000)
SOURCE_CHARACTERS = 200_000
HOST_CHARACTERS = 25_000


@dataclass(frozen=True)
class Theft:
    source: str
    span: Span
    kind: str
    wording: str


def stolen(
    sources: Mapping[str, Text], source: str, disguises: Mapping[str, Disguise], words: int, random: Random
) -> Theft:
    text, kind = sources[source], random.choice(sorted(disguises))
    span = passage_of(text, words, random)
    return Theft(source, span, kind, disguises[kind](span.of(text.visible), text.forms, random))


def with_thefts(name: str, host: Text, thefts: Sequence[Theft], random: Random) -> tuple[Text, list[Case]]:
    text, spans = planted(host, [theft.wording for theft in thefts], random)
    return text, [
        Case(name, span.start, span.end, theft.source, theft.span.start, theft.span.end, theft.kind)
        for span, theft in zip(spans, thefts, strict=True)
    ]


def mirrored(case: Case) -> Case:
    return Case(
        str(case.source), case.source_start, case.source_end, case.file, case.start, case.end, case.kind
    )


def patchwork(host: Text, source: Text, random: Random) -> Scene:
    """Two passages from close together in one source, with a sentence or two of the writer's own between."""
    first = random.randrange(max(1, len(source.sentences) - 8))
    second = first + random.choice([2, 3, 5])
    own = random.randrange(max(1, len(host.sentences) - 3))
    openings = [*host.sentences[:, 0].tolist(), len(host.visible)]
    between = openings[own], openings[min(len(openings) - 1, own + random.choice([1, 2]))]
    written, truth = host.visible[: between[0]], []
    for opening, rest in ((first, host.visible[slice(*between)]), (second, host.visible[between[1] :])):
        sentences = source.sentences[min(opening, len(source.sentences) - 1) :][:2]
        span, kind = Span(int(sentences[0, 0]), int(sentences[-1, 1])), random.choice(sorted(ESSAY_DISGUISES))
        wording = ESSAY_DISGUISES[kind](span.of(source.visible), source.forms, random)
        truth.append(
            Case("essay", len(written), len(written) + len(wording), "source", span.start, span.end, kind)
        )
        written += f"{wording} {rest}"
    return Scene("patchwork", {"essay": Text(Document(written))}, [Excerpt("source", 0, source)], truth)


def replanted(wordings: tuple[str, str], host: Text, source_host: Text, random: Random) -> Scene:
    """A real paraphrase and its original in new surroundings. They are few, and edges need many."""
    text, (own,) = planted(host, wordings[:1], random)
    source, (theirs,) = planted(source_host, wordings[1:], random)
    case = Case("essay", own.start, own.end, "source", theirs.start, theirs.end, "paraphrase")
    return Scene("replanted", {"essay": text}, [Excerpt("source", 0, source)], [case])


def colluding_class(
    essays: Mapping[str, Text],
    pairs: int,
    random: Random,
    disguises: Mapping[str, Disguise] = ESSAY_DISGUISES,
    lengths: Sequence[int] = ESSAY_PASSAGE_WORDS,
) -> Scene:
    """In each of so many pairs of classmates, one takes a passage from the other."""
    texts, truth = dict(essays), []
    names = random.sample(sorted(essays), 2 * pairs)
    for name, source in zip(names[::2], names[1::2], strict=True):
        theft = stolen(essays, source, disguises, random.choice(lengths), random)
        texts[name], (case,) = with_thefts(name, essays[name], [theft], random)
        truth += [case, mirrored(case)]
    return Scene("class" if len(essays) > 30 else "small class", texts, None, truth)


def class_sharing(essays: Mapping[str, Text], wordings: Sequence[Sequence[str]], random: Random) -> Scene:
    """Each list holds versions of one passage, and each version goes to another student."""
    texts, truth = dict(essays), []
    names = random.sample(sorted(essays), len(essays))
    for versions in wordings:
        holders = {}
        for wording in versions:
            name = names.pop()
            texts[name], (holders[name],) = planted(essays[name], [wording], random)
        for (name, span), (other, theirs) in permutations(holders.items(), 2):
            truth.append(Case(name, span.start, span.end, other, theirs.start, theirs.end, "shared"))
    return Scene("sharing class", texts, None, truth)


def circulated(essays: Mapping[str, Text], students: int, random: Random) -> Scene:
    """A long passage from an essay that is not handed in goes round the class."""
    rest = dict(essays)
    origin = rest.pop(random.choice([name for name in sorted(rest) if len(rest[name].words) > 150]))
    passage = passage_of(origin, random.choice([60, 80, 120]), random).of(origin.visible)
    disguises = [disguising.copied, random.choice(list(ESSAY_DISGUISES.values())[:-1])]
    return class_sharing(
        rest, [[random.choice(disguises)(passage, origin.forms, random) for _ in range(students)]], random
    )


def earlier_year(essays: Mapping[str, Text], random: Random) -> Iterator[Scene]:
    """Half of a class is checked against the other half as sources: all of it, and one essay at a time."""
    names = random.sample(sorted(essays), len(essays))
    sources = {name: essays[name] for name in names[::2]}
    texts, truth = {}, {}
    for name in names[1::2]:
        theft = stolen(
            sources, random.choice(names[::2]), ESSAY_DISGUISES, random.choice(ESSAY_PASSAGE_WORDS), random
        )
        texts[name], truth[name] = with_thefts(name, essays[name], [theft], random)
        for source in sorted({theft.source, *random.sample(names[::2], 2)}):
            cases = [case for case in truth[name] if case.source == source]
            yield Scene("earlier essay", {name: texts[name]}, [Excerpt(source, 0, sources[source])], cases)
    yield from searched(
        "earlier year", texts, (Entry(name, text.document) for name, text in sources.items()), truth
    )


def spliced_books(folder: Path, hosts: int, random: Random, held: bool = False) -> Iterator[Scene]:
    """Passages of all lengths and degrees of disguise, as in Yalçın's section 5.1."""
    by_author = defaultdict(list)
    for path in sorted(folder.iterdir()):
        by_author[path.name.partition(" - ")[0]].append(path)
    paths = [books[0] for author, books in by_author.items() if held_back(author) == held]
    random.shuffle(paths)
    sources = {path.name: _middle(path, SOURCE_CHARACTERS) for path in paths[hosts:]}
    texts, truth = {}, {}
    for path in paths[:hosts]:
        origins = random.sample(sorted(sources), 4)
        thefts = [
            stolen(sources, name, BOOK_DISGUISES, random.choice(BOOK_PASSAGE_WORDS), random)
            for name in 2 * origins
        ]
        texts[path.name], truth[path.name] = with_thefts(
            path.name, _middle(path, HOST_CHARACTERS), thefts, random
        )
    return searched("books", texts, (Entry(name, text.document) for name, text in sources.items()), truth)


def _middle(path: Path, length: int) -> Text:
    book = text_of(path).visible
    start = max(len(book) // 20, (len(book) - length) // 2)
    return Text(Document(book[start : min(start + length, len(book) * 19 // 20)]))


def mirrored_sources(scene: Scene, random: Random) -> Scene:
    """The true sources several times over, as popular pages are in a real collection."""
    true = {case.source for case in scene.truth}
    copies = range(random.choice([1, 3, 8]))
    excerpts = [
        replace(e, source=f"{e.source} {n}") for e in scene.excerpts or () if e.source in true for n in copies
    ]
    truth = [replace(case, source=f"{case.source} {n}") for case in scene.truth for n in copies]
    return Scene("mirrors", scene.texts, [*(scene.excerpts or ()), *excerpts], [*scene.truth, *truth])
