"""Texts by one author each, none of which gave a sentence to a held-back document."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from detection.spans import Span, without
from detection.training.split import HELD_BACK_CLASSES, held_back

EXCERPT = 50_000  # Characters.
EXCERPTS_PER_BOOK = 6


@dataclass(frozen=True)
class Writing:
    genre: str
    author: str
    text: str
    subject: str = ""  # Writings that are known to share a subject have the same one.


def decoded(path: Path) -> str:
    return path.read_bytes().decode("utf-8-sig", "replace")


def annotated(corpus: Path) -> Iterator[tuple[str, str, list[Span]]]:
    """The name, text and foreign passages of each document. Borders count as empty passages."""
    for line in (corpus / "truth.jsonl").read_text().splitlines():
        row = json.loads(line)
        spans = [Span(case["start"], case["end"]) for case in row.get("cases", ())]
        spans += [Span(border, border) for border in row.get("borders", ())]
        yield row["file"], decoded(corpus / "suspicious" / row["file"]), spans


def english_writings(corpora: Path) -> list[Writing]:
    tested = _held_back_sentences(corpora)
    by_author = defaultdict(list)
    for writing in (*_papers(corpora), *_essays(corpora), *_web_pages(corpora), *_books(corpora)):
        by_author[writing.genre, writing.subject or writing.author].append(writing)
    return [
        excerpt
        for writings in by_author.values()
        if all(tested.isdisjoint(_sentences(writing.text)) for writing in writings)
        for writing in writings
        for excerpt in _excerpts(writing)
    ]


def pieced_essays(corpora: Path) -> list[tuple[str, list[Span]]]:
    """Essays made from several web pages, each with the borders between its parts."""
    tested = _held_back_sentences(corpora)
    essays = annotated(corpora / "borders-pan17")
    return [(text, borders) for _, text, borders in essays if tested.isdisjoint(_sentences(text))]


def arabic_writings(corpora: Path, tested: bool = False) -> list[Writing]:
    """The corpus names no authors, so each of its sources stands for one."""
    paths = [path for path in sorted((corpora / "exara/sources").iterdir()) if held_back(path.name) == tested]
    return [Writing("arabic", path.name, decoded(path)[:EXCERPT]) for path in paths]


def _held_back_sentences(corpora: Path) -> set[str]:
    documents = (document for corpus in corpora.glob("style-*") for document in annotated(corpus))
    return {sentence for name, text, _ in documents if held_back(name) for sentence in _sentences(text)}


def _sentences(text: str) -> set[str]:
    return {sentence for sentence in re.split(r"[.!?] ", " ".join(text.split())) if len(sentence) > 80}


def _papers(corpora: Path) -> Iterator[Writing]:
    """Student papers with the spliced passages taken out again. The two corpora share many."""
    seen: set[str] = set()
    for corpus in ("style-papers", "rewrite"):
        for name, text, cases in annotated(corpora / corpus):
            host = "".join(piece.of(text) for piece in without(Span(0, len(text)), cases))
            if seen.isdisjoint(sentences := _sentences(host)):
                yield Writing("papers", f"{corpus}/{name}", host)
            seen |= sentences


def _essays(corpora: Path) -> Iterator[Writing]:
    """Essays in a second language. In Uppsala, most students wrote for several classes under one number."""
    paths = sorted((corpora / "honest").glob("uppsala-*/*"))
    students = {path: path.name.partition(".")[0] for path in paths}
    tested = {student for path, student in students.items() if path.parent.name in HELD_BACK_CLASSES}
    for path, student in students.items():
        if student not in tested:
            yield Writing("essays", student, decoded(path))
    for path in sorted((corpora / "honest").glob("ellipse-*/*")):
        if path.parent.name not in HELD_BACK_CLASSES:
            yield Writing("essays", f"{path.parent.name}/{path.name}", decoded(path))


def _web_pages(corpora: Path) -> Iterator[Writing]:
    """The parts of essays that were pieced together from pages on one subject."""
    for name, text, borders in annotated(corpora / "borders-pan17"):
        for start, end in pairwise([0, *(border.start for border in borders), len(text)]):
            yield Writing("web", f"{name}/{start}", text[start:end], subject=name)


def _books(corpora: Path) -> Iterator[Writing]:
    for path in sorted((corpora / "books").iterdir()):
        yield Writing("books", path.name.partition(" - ")[0], decoded(path))


def _excerpts(writing: Writing) -> list[Writing]:
    starts = range(0, max(1, len(writing.text) - EXCERPT // 2), EXCERPT)
    chosen = starts[:: math.ceil(len(starts) / EXCERPTS_PER_BOOK)]
    return [replace(writing, text=writing.text[start : start + EXCERPT]) for start in chosen]
