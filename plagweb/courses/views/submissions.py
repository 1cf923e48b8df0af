from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from detection.reading import UnreadableError
from plagweb import files, uploads
from plagweb.accounts import audit
from plagweb.accounts.access import Request, require
from plagweb.courses import batches, changes, handing_in
from plagweb.courses.forms import AuthorsForm
from plagweb.courses.models import Assignment, Batch, Submission, Twins
from plagweb.filters import counted
from plagweb.forms import posted


@require_POST
def single_check(request: Request) -> HttpResponse:
    require(request.user.teaches)
    accepted = uploads.receive(
        request, lambda upload: handing_in.accept(None, request.user, handing_in.loaded([upload]))
    )
    return redirect("report", accepted[0].pk) if len(accepted) == 1 else redirect("home")


@require_POST
def upload(request: Request, pk: UUID) -> HttpResponse:
    """Loose files go straight in. A zip or a folder, whose paths come with it, is previewed first."""
    assignment = get_object_or_404(Assignment.objects.taught_by(request.user), pk=pk)

    def add(file: "UploadedFile[Any]") -> Batch | Submission | None:
        if files.is_zip(file.name):
            return batches.keep_zip(assignment, file)
        return handing_in.accept(assignment, request.user, handing_in.loaded([file]))

    if paths := request.POST.getlist("paths"):
        entries = list(zip(paths, request.FILES.getlist("files"), strict=False))
        uploads.report_oversized(request)
        try:
            return redirect("batch", batches.keep_folder(assignment, entries).pk)
        except UnreadableError as error:
            messages.error(request, str(error))
    elif waiting := [each for each in uploads.receive(request, add) if isinstance(each, Batch)]:
        return redirect("batch", waiting[0].pk)
    return redirect("assignment", assignment.pk)


def batch(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Batch, assignment__in=Assignment.objects.taught_by(request.user), pk=pk)
    if request.method != "POST":
        with batches.opened(found) as preview:
            rows = sorted(enumerate(preview.rows), key=lambda row: not row[1].doubt)
            context = {"batch": found, "assignment": found.assignment, "layout": preview.layout, "rows": rows}
            return render(request, "courses/batch.html", context)
    if "discard" in request.POST:
        batches.discard(found)
    else:
        added = batches.confirm(found, request.user, request.POST.dict())
        messages.success(request, f"Added {counted(added, 'new submission')}.")
    return redirect("assignment", found.assignment_id)


def hand_in(request: Request, pk: UUID) -> HttpResponse:
    assignment = get_object_or_404(Assignment.objects.set_for(request.user), pk=pk)
    student = assignment.course.students.get(user=request.user)
    if request.method == "POST":
        try:
            handing_in.hand_in(assignment, student, handing_in.loaded(request.FILES.getlist("files")))
            messages.success(request, "Your work is handed in.")
        except (handing_in.RefusedError, UnreadableError) as error:
            messages.error(request, str(error))
        return redirect("hand_in", assignment.pk)
    versions = list(assignment.submissions.written_by(request.user).light())
    context = {
        "assignment": assignment,
        "versions": versions,
        "busy": any(version.busy for version in versions),
        "drafts_left": handing_in.drafts_left(assignment, student),
    }
    return render(request, "courses/hand_in.html", context)


def authors(request: Request, pk: UUID) -> HttpResponse:
    submissions = Submission.objects.taught_by(request.user).light()
    submission = get_object_or_404(submissions, assignment__blind=False, pk=pk)
    form = AuthorsForm(submission, **posted(request))
    if form.is_valid():
        changes.set_authors(submission, form.cleaned_data["authors"])
        audit.record(request.user, "set the authors of", submission)
        return redirect("assignment", submission.assignment_id)
    context = {"form": form, "submission": submission, "assignment": submission.assignment}
    return render(request, "courses/authors.html", context)


@require_POST
def answer_twins(request: Request, pk: UUID) -> HttpResponse:
    twins = get_object_or_404(Twins, later__in=Submission.objects.taught_by(request.user), pk=pk)
    changes.answer_twins(twins, same_student=request.POST.get("answer") == "drafts")
    return redirect("assignment", twins.later.assignment_id)
