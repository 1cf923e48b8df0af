"""The job that searches one provider for one submission, and adds what matches to its report."""

import tempfile
from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

import msgspec
from django.db import transaction

from detection import pipeline
from detection.alignment.match import Match
from detection.retrieval import Entry, Index, Scope
from detection.retrieval.online import PROVIDERS, Budget, Outcome, Outgoing, search_online
from detection.spans import merged
from detection.text import Text
from plagweb.checks import jobs, revisions
from plagweb.checks.jobs import Claim, Kind
from plagweb.checks.models import StoredYield
from plagweb.checks.snapshot import Searched, Yield
from plagweb.courses.models import Submission
from plagweb.filters import counted
from plagweb.library.models import Source
from plagweb.online.identities import identities
from plagweb.online.models import RETRIABLE, Progress, Search, Service
from plagweb.online.pace import SharedPace, forget_idle_hosts
from plagweb.online.pages import StoredPages, forget_unused_pages

SECONDS_PER_QUERY = 8
LONGEST_SECONDS = 15 * 60  # Leaves time for aligning within the job's soft limit.
# Students read these. The reason itself may name the institution's hosts, so only staff see it.
PROBLEMS = {
    Progress.WAITING: "still being searched.",
    Progress.SEARCHED: "",
    Progress.FAILED: "not searched in full, because of a failure.",
    Progress.RAN_OUT: "not searched in full, because a limit was reached.",
}


def start(submission: Submission) -> None:
    """Queue each provider that is on. One that was asked before is not: a recheck spends no budget."""
    for name in Service.objects.filter(enabled=True).values_list("name", flat=True):
        search, new = submission.online_searches.get_or_create(provider=name)
        if new:
            _queue(search)


@transaction.atomic
def retry(submission: Submission, provider: str) -> None:
    revisions.lock(submission.pk)
    for search in submission.online_searches.filter(provider=provider, state__in=RETRIABLE):
        _queue(search)


def run_search(claim: Claim) -> None:
    search = Search.objects.select_related("submission__assignment").get(pk=claim.subject)
    submission, service = search.submission, Service.named(search.provider)
    if submission.withdrawn or not service.enabled:
        with claim.saving():
            give_up(search.pk, "It was withdrawn." if submission.withdrawn else "The provider is turned off.")
        return
    text, cache = Text(submission.document, bytes(submission.memo)), StoredPages()
    provider = service.kind(service.access, SharedPace())
    outcome = search_online(provider, _outgoing(submission, text), cache, _budget(service))
    # A page that matched before keeps its row, so that a teacher's dismissal of it still holds.
    pages = cache.sources | {source.url: source for source in search.evidence.all()}
    matches = _matches(pipeline.Essay(submission.key, text), pages.values())
    with claim.saving():
        _save(search, outcome, matches, _notes(search, outcome, text))
    forget_unused_pages()
    forget_idle_hosts()


def give_up(pk: UUID, reason: str) -> None:
    if search := Search.objects.filter(pk=pk).first():
        _report(search, Progress.FAILED, reason, _stored(search.submission_id, search.stage))


def _queue(search: Search) -> None:
    _report(search, Progress.WAITING, "", _stored(search.submission_id, search.stage))
    jobs.enqueue(Kind.ONLINE, search.pk)


def _stored(submission_id: UUID, stage: str) -> Yield:
    stored = StoredYield.objects.filter(submission=submission_id, stage=stage).first()
    return stored.content if stored else Yield()


def _outgoing(submission: Submission, text: Text) -> Outgoing:
    local = _stored(submission.pk, revisions.SOURCES_STAGE)
    borders = [segment.start for segment in local.segments]
    return Outgoing(text, identities(submission), borders, local.style.passages if local.style else ())


def _budget(service: Service) -> Budget:
    seconds = min(LONGEST_SECONDS, Budget().seconds + SECONDS_PER_QUERY * service.budget)
    return Budget(queries=service.budget, pages=service.budget, seconds=seconds)


def _matches(essay: pipeline.Essay, pages: Iterable[Source]) -> tuple[Match, ...]:
    """Through an index, as for a collection, so that only the likely parts of a long PDF are aligned."""
    with tempfile.TemporaryDirectory() as folder:
        index = Index(folder)
        index.rebuild(Entry(page.key, page.document) for page in pages)
        [findings] = pipeline.check([essay], [Scope(index)], pipeline.Options(only="matches"))
    return findings.matches


def _save(search: Search, outcome: Outcome, matches: tuple[Match, ...], notes: tuple[str, ...]) -> None:
    keys = sorted({match.source for match in matches})
    search.queries = [" ".join(query.words) for query in outcome.queries]
    search.unread = msgspec.to_builtins(outcome.unread)
    found = Yield(matches, dict.fromkeys(keys, "online"), notes=notes)
    _report(search, Progress(outcome.state), outcome.reason, found)
    search.evidence.add(*Source.objects.filter(pk__in=keys).only("pk"))


def _notes(search: Search, outcome: Outcome, text: Text) -> tuple[str, ...]:
    if not outcome.pages and outcome.state != "searched":
        return ()
    parts = [f"{search.title}: {counted(len(outcome.pages), 'page')} compared"]
    if not PROVIDERS[search.provider].every_page_counts:
        sampled = sum(span.length for span in merged(outcome.queries)) / len(text.visible)
        parts.append(f"the queries came from {sampled:.0%} of the text")
    if outcome.unread:
        parts.append(f"{len(outcome.unread)} could not be read")
    if outcome.withheld:
        parts.append(f"{outcome.withheld} not fetched because the address holds a name or an id")
    return ("; ".join(parts) + ".",)


def _report(search: Search, state: Progress, reason: str, found: Yield) -> None:
    place = Searched("online", search.title, problem=PROBLEMS[state])
    revisions.store(search.submission_id, search.stage, replace(found, searched=(place,)))
    search.state, search.reason = state, reason
    search.save()
