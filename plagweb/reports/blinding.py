"""Blind marking: the authors' names, blacked out wherever staff would read them."""

import re
from dataclasses import replace

from detection.reading import Document
from plagweb.checks.snapshot import Snapshot
from plagweb.courses.models import Submission

BLOT = "█"


def blinded_document(submission: Submission) -> Document:
    """Offsets stay the same. Letter case counts, so that a student called Will loses no verbs."""
    document, names = submission.document, _names(submission)
    if not names:
        return document
    spellings = {spelling for name in names for spelling in (name, name.upper(), name.title())}
    any_name = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    text = re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda found: BLOT * len(found[0]), document.text)
    return replace(document, text=text)


def blinded_snapshot(submission: Submission, snapshot: Snapshot) -> Snapshot:
    """Queries are made of a text's rarest words, and a name is one."""
    names = {word for name in _names(submission) for word in re.findall(r"\w+", name.casefold())}
    if not names:
        return snapshot
    segments = []
    for segment in snapshot.found.segments:
        queries = (replace(q, words=tuple(w for w in q.words if w not in names)) for q in segment.queries)
        segments.append(replace(segment, queries=tuple(queries)))
    return replace(snapshot, found=replace(snapshot.found, segments=tuple(segments)))


def _names(submission: Submission) -> set[str]:
    names = set()
    for author in submission.authors.select_related("user") if submission.blind else ():
        names |= {*re.findall(r"\w[\w'’-]+", author.name), author.email, author.username}
        names |= {each.partition(":")[2] for each in author.ids if each.startswith("student:")}
        names.add(author.user.email if author.user else "")
    return names - {""}
