from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from plagweb.accounts import audit
from plagweb.accounts.access import Request
from plagweb.courses.models import Assignment, State, Twins
from plagweb.files import plain_name
from plagweb.reports import graph, overview

PAGE_SIZE = 200
THRESHOLDS = (1, 5, 10, 25, 50)
COLUMNS = {
    "name": "Submission",
    "time": "Handed in",
    "status": "Status",
    "-similarity": "Similarity",
    "-longest": "Longest passage",
    "-classmates": "Shared in class",
    "-review": "Review",
}


def assignment(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)
    if request.user.administers and "HX-Request" not in request.headers:
        audit.record(request.user, "opened", found)
    rows = overview.rows_of(found)
    counting = [row for row in rows if row.counts]
    by_id = {row.submission.pk: row for row in counting}
    twins = Twins.objects.filter(later__assignment=found, answered=False)
    asked = {name: request.GET.get(name, "") for name in ("show", "query")}
    sort = request.GET.get("sort", "-similarity")
    context = {
        **asked,
        "assignment": found,
        "page": Paginator(overview.selected(rows, **asked, sort=sort), PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
        "columns": [_column(key, name, sort) for key, name in COLUMNS.items()],
        "filters": {key: name for key, (name, _) in overview.FILTERS.items()},
        "sort": sort,
        "any": bool(rows),
        "total": len(counting),
        "finished": sum(not row.submission.busy for row in counting),
        "busy": any(row.submission.busy for row in rows),
        "failed": sum(row.submission.state == State.FAILED for row in counting),
        "charts": [
            ("Similarity to sources", overview.distribution(rows, "similarity")),
            ("Shared with classmates", overview.distribution(rows, "classmates")),
        ],
        "missing": found.course.students.exclude(submissions__in=found.submissions.filter(withdrawn=False)),
        "twins": [
            (t.pk, by_id[t.earlier_id], by_id[t.later_id])
            for t in twins
            if {t.earlier_id, t.later_id} <= by_id.keys()
        ],
    }
    return render(request, "reports/overview.html", context)


def class_graph(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)
    least = next((each for each in THRESHOLDS if str(each) == request.GET.get("least")), THRESHOLDS[1])
    rows = overview.rows_of(found)
    context = {
        "assignment": found,
        "clusters": graph.clusters(rows, least / 100),
        "busy": any(row.submission.busy for row in rows),
        "thresholds": THRESHOLDS,
        "least": least,
    }
    return render(request, "reports/graph.html", context)


def spreadsheet(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)
    audit.record(request.user, "exported", found)
    rows = overview.selected(overview.rows_of(found), request.GET.get("show", ""), "", "name")
    response = HttpResponse(overview.spreadsheet(rows), "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{plain_name(found.title)}.csv") or ""
    return response


def _column(key: str, name: str, sort: str) -> dict[str, str]:
    """A heading sorts by its own default order, and then the other way."""
    if sort.lstrip("-") != key.lstrip("-"):
        return {"name": name, "next": key, "order": ""}
    descending = sort.startswith("-")
    return {
        "name": name,
        "next": sort[1:] if descending else f"-{sort}",
        "order": "descending" if descending else "ascending",
    }
