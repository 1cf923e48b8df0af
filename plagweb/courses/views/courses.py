from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from plagweb.accounts import audit
from plagweb.accounts.access import Request, require
from plagweb.courses.forms import CoTeacherForm, CourseForm
from plagweb.courses.models import Assignment, Course
from plagweb.forms import posted
from plagweb.library.models import Collection


def home(request: Request) -> HttpResponse:
    user = request.user
    attended = Course.objects.attended_by(user).prefetch_related("assignments")
    if not user.teaches:
        return render(request, "courses/student_home.html", {"courses": attended})
    context = {
        "courses": Course.objects.taught_by(user).prefetch_related(_counted_assignments()),
        "checks": user.uploads.filter(assignment=None).light().reverse()[:20],
        "needs_sources": user.administers and not Collection.objects.institutional().exists(),
    }
    return render(request, "courses/home.html", context)


def new_course(request: Request) -> HttpResponse:
    require(request.user.teaches)
    form = CourseForm(**posted(request))
    if form.is_valid():
        form.save().teachers.add(request.user)
        return redirect("course", form.instance.pk)
    return render(request, "courses/course_form.html", {"form": form})


def course(request: Request, pk: UUID) -> HttpResponse:
    courses = Course.objects.taught_by(request.user).prefetch_related(_counted_assignments())
    return render(request, "courses/course.html", {"course": get_object_or_404(courses, pk=pk)})


def course_settings(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    form = CourseForm(**posted(request), instance=found)
    if form.is_valid():
        Collection.objects.filter(readings_of=form.save()).update(name=_readings_name(found))
        return redirect("course", found.pk)
    return render(request, "courses/course_form.html", {"form": form, "course": found})


def teachers(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    form = CoTeacherForm(**posted(request))
    if form.is_valid():
        found.teachers.add(form.cleaned_data["email"])
        audit.record(request.user, "added a teacher to", found)
        return redirect("teachers", found.pk)
    return render(request, "courses/teachers.html", {"form": form, "course": found})


@require_POST
def remove_teacher(request: Request, pk: UUID, teacher_pk: UUID) -> HttpResponse:
    found = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    teacher = get_object_or_404(found.teachers.exclude(pk=request.user.pk), pk=teacher_pk)
    found.teachers.remove(teacher)
    audit.record(request.user, "removed a teacher from", found)
    messages.success(request, f"{teacher.name} no longer teaches this course.")
    return redirect("teachers", found.pk)


@require_POST
def readings(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    if found.readings is None:
        found.readings = Collection.objects.create(name=_readings_name(found), open_to_all=False)
        found.save(update_fields=["readings"])
    return redirect("collection", found.readings.pk)


def _readings_name(course: Course) -> str:
    return f"Readings of {course.name}"[:200]


def _counted_assignments() -> "Prefetch[str]":
    counting = Q(submissions__withdrawn=False, submissions__superseded=False)
    counted = Assignment.objects.annotate(count=Count("submissions", filter=counting))
    return Prefetch("assignments", counted.order_by("-created_at"))
