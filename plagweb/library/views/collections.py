from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from plagweb.accounts import audit
from plagweb.accounts.access import Request, require
from plagweb.checks import checking
from plagweb.courses.models import Assignment, AssignmentQuerySet
from plagweb.forms import posted
from plagweb.library.forms import CollectionForm, SettingsForm
from plagweb.library.models import Collection, Shelf, SourceQuerySet
from plagweb.serving import status

ASSIGNMENTS_SHOWN = 20


def managed(request: Request, pk: UUID) -> Collection:
    return get_object_or_404(Collection.objects.managed_by(request.user), pk=pk)


def collections(request: Request) -> HttpResponse:
    require(request.user.administers)
    form = CollectionForm(**posted(request))
    if form.is_valid():
        audit.record(request.user, "created", form.save())
        return redirect("collection", form.instance.pk)
    found = list(Collection.objects.institutional().with_sizes())
    states = status.index_states([each.pk for each in found])
    rows = [(each, states[each.pk]) for each in found]
    return render(request, "library/collections.html", {"form": form, "rows": rows})


def collection(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Collection.objects.managed_by(request.user).with_sizes(), pk=pk)
    index = status.index_states([pk])[pk]
    query, to_go = request.GET.get("q", "").strip(), found.sources.unread().count() + found.links.count()
    importing = to_go or found.gathering
    listed = _listed(found.sources.light(), query, "in_text" in request.GET, "failed" in request.GET)
    context = {
        "collection": found,
        "index": index,
        "to_go": to_go,
        "importing": importing,
        "busy": (importing or index.busy) and not query,  # A search of the texts is too dear to repeat.
        "failures": found.sources.failed().count(),
        "query": query,
        "page": Paginator(listed, 100).get_page(request.GET.get("page")),
        "assignments": _users_of(found, request)[:ASSIGNMENTS_SHOWN],
    }
    return render(request, "library/collection.html", context)


def collection_settings(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    found = get_object_or_404(Collection.objects.institutional(), pk=pk)
    form = SettingsForm(found, **posted(request))
    if form.is_valid():
        audit.record(request.user, "changed", form.save())
        return redirect("collection", found.pk)
    return render(request, "library/settings.html", {"form": form, "collection": found})


@require_POST
def rebuild(request: Request, pk: UUID) -> HttpResponse:
    Shelf.advance(managed(request, pk).pk, rebuild=True)
    messages.success(request, "The index is being rebuilt. Checks use the present one meanwhile.")
    return redirect("collection", pk)


@require_POST
def recheck_assignment(request: Request, pk: UUID, assignment_pk: UUID) -> HttpResponse:
    assignment = get_object_or_404(_users_of(managed(request, pk), request), pk=assignment_pk)
    checking.recheck(assignment.submissions.all())
    messages.success(request, "Every submission is being checked again.")
    return redirect("assignment", assignment.pk)


def _listed(sources: SourceQuerySet, query: str, in_text: bool, failed: bool) -> SourceQuerySet:
    if query:
        named = Q(title__icontains=query) | Q(url__icontains=query)
        sources = sources.filter(named | Q(text__icontains=query) if in_text else named)
    return (sources.failed() if failed else sources).order_by("-error", "title")


def _users_of(found: Collection, request: Request) -> AssignmentQuerySet:
    """The assignments that search it and have submissions, newest first."""
    searching = Assignment.objects.filter(Q(collections=found) | Q(course__readings=found))
    counted = Assignment.objects.taught_by(request.user).annotate(count=Count("submissions"))
    return counted.filter(pk__in=searching, count__gt=0).order_by("-created_at")
