from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from plagweb.accounts import audit
from plagweb.accounts.access import Request
from plagweb.checks import checking, revisions
from plagweb.courses import changes
from plagweb.courses.forms import RulesForm
from plagweb.courses.models import Assignment, Submission
from plagweb.filters import counted
from plagweb.reports import reviewing
from plagweb.reports.forms import DismissalForm, ReviewForm, SelectionForm
from plagweb.reports.opening import open_report
from plagweb.reports.views.report import passage_row


@require_POST
def dismiss(request: Request, pk: UUID, revision: int, number: int) -> HttpResponse:
    submission = _taught(request, pk)
    row = passage_row(open_report(request.user, pk, revision), number)
    form = DismissalForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    reviewing.dismiss(request.user, submission, row, **form.cleaned_data)
    messages.success(request, "Dismissed. You can undo this under “Dismissed”.")
    return redirect("report", pk)


@require_POST
def undo(request: Request, pk: UUID, dismissal_pk: UUID) -> HttpResponse:
    reviewing.undo(request.user, get_object_or_404(_taught(request, pk).dismissals, pk=dismissal_pk))
    return redirect("report", pk)


@require_POST
def exclusions(request: Request, pk: UUID) -> HttpResponse:
    submission = _taught(request, pk)
    form = RulesForm(revisions.rules_of(submission), data=request.POST)
    if not form.is_valid():
        raise BadRequest
    reviewing.set_rules(request.user, submission, None if "reset" in request.POST else form.cleaned_data)
    return redirect("report", pk)


@require_POST
def review(request: Request, pk: UUID) -> HttpResponse:
    submission, row = _taught(request, pk), Submission.objects.filter(pk=pk)
    form = ReviewForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    row.update(**form.cleaned_data)
    audit.record(request.user, "reviewed", submission)
    released = "release" in request.POST and reviewing.release(request.user, row)
    messages.success(request, "Saved, and released to the student." if released else "Saved.")
    return redirect("report", pk)


@require_POST
def recheck(request: Request, pk: UUID) -> HttpResponse:
    checking.recheck(Submission.objects.filter(pk=_taught(request, pk).pk))
    return redirect("report", pk)


@require_POST
def act_on_many(request: Request, pk: UUID) -> HttpResponse:
    assignment = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)
    form = SelectionForm(assignment, request.POST)
    if not form.is_valid():
        messages.error(request, "Tick at least one submission first.")
        return redirect("assignment", pk)
    chosen, action = form.chosen(), form.cleaned_data["action"]
    count = chosen.count()
    if action == "recheck":
        checking.recheck(chosen)
    elif action == "release":
        count = reviewing.release(request.user, chosen)
    elif action == "hold":
        count = reviewing.hold_back(request.user, chosen)
    else:
        audit.record(request.user, "withdrew" if action == "withdraw" else "restored", *chosen.only("pk"))
        changes.withdraw(assignment, chosen, withdrawn=action == "withdraw")
    messages.success(request, f"{SelectionForm.OUTCOMES[action]} {counted(count, 'submission')}.")
    return redirect("assignment", pk)


def _taught(request: Request, pk: UUID) -> Submission:
    return get_object_or_404(Submission.objects.taught_by(request.user).light(), pk=pk)
