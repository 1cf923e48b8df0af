"""Each page says what would go, and deletes it when its form is sent."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from plagweb.accounts.access import Request, require
from plagweb.accounts.models import User
from plagweb.courses.models import Assignment, Batch, Course, Student, Submission
from plagweb.erasing import deleting, retention
from plagweb.erasing.forms import RetentionForm
from plagweb.erasing.models import Retention
from plagweb.forms import posted
from plagweb.library.models import Collection, Source


def submission(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Submission.objects.taught_by(request.user).light(), pk=pk)
    if request.method != "POST":
        return _ask(request, "submission", submission=found, assignment=found.assignment)
    deleting.erase_submissions(request.user, Submission.objects.filter(pk=pk))
    back = ("assignment", found.assignment_id) if found.assignment_id else ("home",)
    return _done(request, "submission", *back)


def student(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Student.objects.taught_by(request.user), pk=pk)
    if request.method != "POST":
        return _ask(request, "student", student=found, course=found.course, **_work_of([found]))
    deleting.erase_student(request.user, found)
    return _done(request, "student", "roster", found.course_id)


def assignment(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)
    if request.method != "POST":
        return _ask(request, "assignment", assignment=found)
    deleting.erase_assignment(request.user, found)
    return _done(request, "assignment", "course", found.course_id)


def course(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    if request.method != "POST":
        submissions = Submission.objects.filter(assignment__course=found).count()
        return _ask(request, "course", course=found, submissions=submissions)
    deleting.erase_course(request.user, found)
    return _done(request, "course", "home")


def person(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    found = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=pk)
    if request.method != "POST":
        work = _work_of(list(found.enrolments.all()))
        work["alone"] += deleting.uploaded_for_oneself(found).count()
        return _ask(request, "person", person=found, **work)
    deleting.erase_person(request.user, found)
    return _done(request, "person", "people")


def source(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Source.objects.managed_by(request.user).light(), pk=pk)
    if request.method != "POST":
        return _ask(request, "source", source=found, collection=found.collection)
    deleting.erase_sources(request.user, Source.objects.filter(pk=pk))
    return _done(request, "source", "collection", found.collection_id)


def collection(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    found = get_object_or_404(Collection.objects.institutional().with_sizes(), pk=pk)
    if request.method != "POST":
        return _ask(request, "collection", collection=found)
    deleting.erase_collection(request.user, found)
    return _done(request, "collection", "collections")


def retention_policy(request: Request) -> HttpResponse:
    require(request.user.administers)
    form = RetentionForm(**posted(request), initial=dict(Retention.objects.values().first() or {}))
    if not form.is_valid():
        return render(request, "erasing/retention.html", {"form": form})
    policy = form.policy()
    if policy and "confirmed" not in request.POST:
        context = {"form": form, "policy": policy, "expired": retention.Expired.under(policy)}
        return render(request, "erasing/expiring.html", context)
    retention.set_policy(request.user, policy)
    messages.success(request, f"Work is kept for {policy or 'good'}.")
    return redirect("retention")


def _work_of(students: list[Student]) -> dict[str, int]:
    alone = deleting.written_alone(students).count()
    return {
        "alone": alone,
        "in_groups": Submission.objects.filter(authors__in=students).count() - alone,
        "batches": Batch.objects.filter(assignment__course__students__in=students).count(),
    }


def _ask(request: Request, noun: str, **context: object) -> HttpResponse:
    return render(request, f"erasing/{noun}.html", {"noun": noun, **context})


def _done(request: Request, noun: str, page: str, *arguments: object) -> HttpResponse:
    messages.success(request, f"The {noun} has been deleted.")
    return redirect(page, *arguments)
