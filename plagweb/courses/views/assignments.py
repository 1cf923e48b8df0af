from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from detection.attribution import Rules
from plagweb.accounts import audit
from plagweb.accounts.access import Request
from plagweb.checks import checking, revisions
from plagweb.courses.forms import AssignmentForm, RulesForm
from plagweb.courses.models import Assignment, Course
from plagweb.forms import posted


def new_assignment(request: Request, pk: UUID) -> HttpResponse:
    course = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    form = AssignmentForm(**posted(request), instance=Assignment(course=course))
    if form.is_valid():
        return redirect("assignment", form.save().pk)
    return render(request, "courses/assignment_form.html", {"form": form, "course": course})


def assignment_settings(request: Request, pk: UUID) -> HttpResponse:
    assignment = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)
    form = AssignmentForm(**posted(request), instance=assignment)
    rules = RulesForm(Rules(**assignment.rules), **posted(request))
    if form.is_valid() and rules.is_valid():
        _save(request, form, rules)
        return redirect("assignment", assignment.pk)
    context = {"form": form, "rules": rules, "assignment": assignment, "course": assignment.course}
    return render(request, "courses/assignment_form.html", context)


@transaction.atomic
def _save(request: Request, form: AssignmentForm, rules: RulesForm) -> None:
    changed = set(form.changed_data)
    form.instance.rules = rules.cleaned_data
    assignment = form.save()
    unblinded = "blind" in changed and not assignment.blind
    audit.record(request.user, "lifted blind marking of" if unblinded else "changed", assignment)
    if rules.has_changed() or changed & {"template", "template_file"}:
        revisions.rescore_soon(assignment)
    if changed & {"collections", "search_earlier"} and assignment.submissions.exists():
        checking.recheck(assignment.submissions.all())
        messages.info(request, "The sources changed, so every submission is being checked again.")
