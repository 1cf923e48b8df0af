"""Who sees what of a source. Every page, fragment and export learns about sources from here."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from django.urls import reverse

from plagweb.accounts.models import User
from plagweb.courses.models import Submission
from plagweb.filters import moment
from plagweb.library.models import Source
from plagweb.reports.blinding import blinded_document
from plagweb.reports.page import Card

MASKED = Card("Another student's paper", "Its name and text are private.")
REMOVED = Card("A source that was removed", "Its text has been deleted from this server.")


def for_staff(user: User, submission: Submission, keys: set[str]) -> dict[str, Card]:
    readable = set(Source.objects.visible_to(user).filter(pk__in=keys).values_list("pk", flat=True))
    taught = set(Submission.objects.taught_by(user).filter(pk__in=keys).values_list("pk", flat=True))
    cards = dict.fromkeys(keys, REMOVED)
    for source in _sources(keys):
        cards[source.key] = _source_card(source, in_full=source.pk in readable)
    for other in _submissions(keys):
        cards[other.key] = _taught_card(other, submission) if other.pk in taught else _foreign_card(other)
    return cards


def for_student(submission: Submission, keys: set[str]) -> dict[str, Card]:
    """Work counts as the reader's own only if every author of this report wrote it too."""
    cards = dict.fromkeys(keys, REMOVED)
    for source in _sources(keys):
        published = source.collection is None or source.collection.published
        cards[source.key] = _source_card(source, in_full=False) if published else MASKED
    readers = {author.user_id for author in submission.authors.all()}
    for other in _submissions(keys):
        own = None not in readers and readers and readers <= {a.user_id for a in other.authors.all()}
        cards[other.key] = replace(_foreign_card(other), title="Your own earlier work") if own else MASKED
    return cards


def _order_of_hand_in(other: Submission, own: Submission) -> str:
    if not (other.timed and own.timed):
        return f"Uploaded {moment(other.handed_in_at)}. The order of hand-in is not known."
    if other.handed_in_at == own.handed_in_at:
        return f"Handed in {moment(other.handed_in_at)}, at the same time as this one."
    order = "before" if other.handed_in_at < own.handed_in_at else "after"
    return f"Handed in {moment(other.handed_in_at)}, {order} this one."


def _sources(keys: set[str]) -> Iterable[Source]:
    return Source.objects.filter(pk__in=keys).light().select_related("collection")


def _submissions(keys: set[str]) -> Iterable[Submission]:
    found = Submission.objects.filter(pk__in=keys).light()
    return found.select_related("assignment__course").prefetch_related("authors")


def _source_card(source: Source, in_full: bool) -> Card:
    load = cache(lambda: Source.objects.get(pk=source.pk).document)
    if source.collection is None:
        return Card(
            source.title, f"{source.url}, fetched {moment(source.created_at)}", source.url, load, in_full
        )
    link = reverse("source", args=[source.pk]) if in_full else ""
    return Card(source.title, source.collection.name, link, load, in_full)


def _taught_card(other: Submission, own: Submission) -> Card:
    if other.assignment_id == own.assignment_id:
        detail, link = _order_of_hand_in(other, own), reverse("pair", args=[own.pk, other.pk])
    else:
        detail, link = _whence(other), reverse("report", args=[other.pk])
    return replace(_foreign_card(other), title=other.label, detail=detail, link=link, in_full=True)


def _foreign_card(other: Submission) -> Card:
    load = cache(lambda: blinded_document(Submission.objects.defer("memo").get(pk=other.pk)))
    return Card("A paper from another course", _whence(other), load=load)


def _whence(other: Submission) -> str:
    return f"{other.assignment.course.name}, {moment(other.handed_in_at)}" if other.assignment else ""
