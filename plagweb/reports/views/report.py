from pathlib import PurePosixPath
from urllib.parse import urlencode
from uuid import UUID

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRefresh

from plagweb.accounts import audit
from plagweb.accounts.access import Request, require
from plagweb.checks import revisions
from plagweb.courses.forms import RulesForm
from plagweb.courses.models import Review, Submission
from plagweb.filters import moment
from plagweb.reports import exports, pairs, plots, wording
from plagweb.reports.evidence import evidence
from plagweb.reports.forms import ReviewForm
from plagweb.reports.opening import Report, open_report
from plagweb.reports.page import PassageRow


def report(request: Request, pk: UUID) -> HttpResponse:
    opened = _open(request, pk)
    submission = opened.submission
    if opened.revision is None:
        context = {"report": opened, "submission": submission, "assignment": submission.assignment}
        return render(request, "reports/unready.html", context)
    page, query = opened.page, _query(opened)
    audit.record(request.user, "opened", submission)
    bars, anchors = plots.style_plot(page)
    base = reverse("report", args=[pk])
    staff_context = {
        "review_form": ReviewForm(instance=submission),
        "rules_form": RulesForm(revisions.rules_of(submission)),
    }
    context = {
        **opened.context(),
        **(staff_context if opened.staff else {}),
        "query": query,
        "essay": page.paragraphs(lambda row: f"{base}matches/{row.number}/?{query}", anchors),
        "minimap": plots.minimap(page),
        "style_plot": bars,
        "facets": [
            {"source": r.source.number, "kind": r.kind, "group": r.passage.group} for r in page.passages
        ],
    }
    return render(request, "reports/report.html", context)


def progress(request: Request, pk: UUID) -> HttpResponse:
    """Has a waiting page reload itself once the check has moved on."""
    submission = open_report(request.user, pk).submission
    unchanged = submission.busy and submission.state == request.GET.get("state")
    return HttpResponse(status=204) if unchanged else HttpResponseClientRefresh()


def match(request: Request, pk: UUID, number: int) -> HttpResponse:
    opened = _open(request, pk)
    row = passage_row(opened, number)
    page = opened.page
    if request.user.administers:
        audit.record(request.user, "read a source of", opened.submission)
    context = {
        "report": opened,
        "submission": opened.submission,
        "page": page,
        "evidence": evidence(page, row, in_context=True),
        "others": [page.cards[key] for key in row.passage.others],
        "advice": wording.ADVICE[row.passage.group],
        "query": _query(opened),
    }
    return render(
        request, "reports/match.html" if "HX-Request" in request.headers else "reports/lone.html", context
    )


def export(request: Request, pk: UUID, suffix: str) -> HttpResponse:
    opened = _open(request, pk)
    require(opened.revision and suffix in ("html", "pdf"))
    audit.record(request.user, "exported", opened.submission)
    if suffix == "pdf":
        response = HttpResponse(exports.as_pdf(opened.context(), _facts(opened)), "application/pdf")
    else:
        response = HttpResponse(exports.as_html(opened.context(), _facts(opened)))
    name = f"{opened.page.name[:100]} - originality report.{suffix}".replace("/", "-")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def original(request: Request, pk: UUID, position: int) -> FileResponse:
    submission = open_report(request.user, pk).submission
    upload = get_object_or_404(submission.files, position=position)
    audit.record(request.user, "downloaded", submission)
    name = PurePosixPath(upload.name)
    if submission.blind and request.user.teaches:
        suffix = name.suffix if len(name.suffix) <= 5 else ""  # The end of "jane.doe-essay" is no file type.
        name = PurePosixPath(f"{submission}{suffix}")
    file = upload.file.open("rb")
    return FileResponse(file, as_attachment=True, filename=name.name, content_type="application/octet-stream")


def pair(request: Request, pk: UUID, other_pk: UUID) -> HttpResponse:
    taught = Submission.objects.taught_by(request.user).filter(shelved_at__isnull=False).defer("memo")
    left = get_object_or_404(taught, pk=pk)
    right = get_object_or_404(taught.exclude(pk=pk), pk=other_pk, assignment=left.assignment)
    audit.record(request.user, "opened", left, right)
    *sides, count = pairs.sides(left, right)
    context = {
        "sides": sides,
        "count": count,
        "assignment": left.assignment,
        "timed": left.timed and right.timed,
    }
    return render(request, "reports/pair.html", context)


def passage_row(opened: Report, number: int) -> PassageRow:
    if opened.revision is None or not 1 <= number <= len(opened.page.passages):
        raise Http404
    return opened.page.passages[number - 1]


def _open(request: Request, pk: UUID) -> Report:
    number = request.GET.get("revision", "")[:9]
    return open_report(
        request.user, pk, int(number) if number.isdecimal() else None, "student" in request.GET
    )


def _query(opened: Report) -> str:
    """Keeps a page's links on the revision that it shows, whatever arrives while it is open."""
    if opened.staff and opened.revision:
        return urlencode({"revision": opened.revision.number})
    return "student" if opened.user.teaches else ""


def _facts(opened: Report) -> exports.Facts:
    submission, revision = opened.submission, opened.revision
    assert revision
    assignment = submission.assignment
    facts = {
        "Course": assignment and assignment.course.name,
        "Assignment": assignment and assignment.title,
        "File": "" if submission.blind and opened.user.teaches else submission.title,
        "Handed in" if submission.timed else "Uploaded": moment(submission.handed_in_at),
        "Note from the teacher": submission.note_for_student,
    }
    if opened.staff:
        made = f"{moment(revision.created_at)}, by Plagweb {revision.engine_version}"
        facts |= {"Review": Review(submission.review).label, "Report": f"Revision {revision.number}, {made}"}
    return [(name, value) for name, value in facts.items() if value]
