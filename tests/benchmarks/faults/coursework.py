"""Short essays made of random words in English sentence frames, some with passages planted in them."""

import io
import random
from dataclasses import dataclass

import docx

from tests.server import ROOT

FRAMES = (
    "The {} of the {} was a {} for every {} that had {} in {}.",
    "When a {} and its {} are {} by {}, the {} will not {} with {}.",
    "It is {} to {} that some {} have been {} from their {} or {}.",
    "Few {} would {} this {}, because {} can be as {} as {} on {}.",
    "After {} there were {} about which {} should {} an {} into {}.",
)
SENTENCES = 12
SOURCES = 20
EARLIER_PAPERS = 4
EMPTY, POISON = "empty.txt", "poison.txt"


@dataclass(frozen=True)
class Coursework:
    sources: list[tuple[str, str]]
    earlier: list[tuple[str, str]]
    essays: list[tuple[str, str | bytes]]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        commonest = (ROOT / "detection" / "text" / "spellings.txt").read_text(encoding="utf-8").split()
        self.words = commonest[300:3000]

    def sentences(self, count=SENTENCES):
        frames = self.random.choices(FRAMES, k=count)
        return [frame.format(*self.random.sample(self.words, 7)) for frame in frames]

    def essay(self, borrowing_from=()):
        own = self.sentences()
        if borrowing_from:
            lender = self.random.choice(borrowing_from)
            start = self.random.randrange(len(lender) - 4)
            own[4:9] = lender[start : start + 5]
        return own


def coursework(size):
    """Of every eight essays, one copies a source, one an earlier paper and one a classmate."""
    writer = Writer(seed=1)
    sources = [writer.sentences(60) for _ in range(SOURCES)]
    earlier = [writer.essay() for _ in range(EARLIER_PAPERS)]
    essays = []
    for number in range(size - 1):
        essays.append(writer.essay({1: sources, 2: earlier, 3: essays[-3:]}.get(number % 8)))
    files = _named("essay", essays)
    files[::50] = [(name.replace(".txt", ".docx"), _as_docx(text)) for name, text in files[::50]]
    return Coursework(_named("source", sources), _named("earlier", earlier), [*files, (EMPTY, "")])


def _named(stem, documents):
    return [(f"{stem}-{number}.txt", " ".join(each)) for number, each in enumerate(documents)]


def _as_docx(text):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(file)
    return file.getvalue()
