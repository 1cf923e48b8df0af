from uuid import UUID

import msgspec
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from detection.reading import UnreadableError
from plagweb.accounts.access import Request
from plagweb.accounts.forms import SignUpForm
from plagweb.accounts.invitations import public_link
from plagweb.accounts.models import Role
from plagweb.courses import handing_in, rosters
from plagweb.courses.forms import StudentForm
from plagweb.courses.importing import Person, RosterError, read_roster
from plagweb.courses.models import Course, Student
from plagweb.filters import counted
from plagweb.forms import posted
from plagweb.records import new_token


def roster(request: Request, pk: UUID) -> HttpResponse:
    course = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    form = StudentForm(**posted(request), instance=Student(course=course))
    if form.is_valid():
        form.save()
        return redirect("roster", course.pk)
    context = {
        "course": course,
        "form": form,
        "students": course.students.select_related("user"),
        "doubles": rosters.likely_doubles(course),
        "site": public_link(request, "/").rstrip("/"),
    }
    return render(request, "courses/roster.html", context)


@require_POST
def preview_roster(request: Request, pk: UUID) -> HttpResponse:
    course = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    try:
        work = handing_in.loaded(request.FILES.getlist("roster"))
        people = [person for _, data in work for person in read_roster(data)]
    except (RosterError, UnreadableError) as error:
        messages.error(request, str(error))
        return redirect("roster", course.pk)
    context = {
        "course": course,
        "rows": list(zip(people, rosters.places_of(course, people), strict=True)),
        "signed": signing.dumps(msgspec.to_builtins(people), salt="roster", compress=True),
    }
    return render(request, "courses/roster_preview.html", context)


@require_POST
def import_roster(request: Request, pk: UUID) -> HttpResponse:
    course = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    try:
        people = msgspec.convert(signing.loads(request.POST.get("people", ""), salt="roster"), list[Person])
    except signing.BadSignature as error:
        raise BadRequest from error
    before = course.students.count()
    rosters.add_people(course, people)
    messages.success(request, f"Added {counted(course.students.count() - before, 'student')}.")
    return redirect("roster", course.pk)


@require_POST
def merge_students(request: Request, pk: UUID, place_pk: UUID) -> HttpResponse:
    double = get_object_or_404(Student.objects.taught_by(request.user), pk=pk)
    place = get_object_or_404(double.course.students.filter(user=None).exclude(pk=pk), pk=place_pk)
    rosters.merge(double, into=place)
    messages.success(request, f"{place.name} can now sign in to this place on the roster.")
    return redirect("roster", place.course_id)


@require_POST
def renew_invitation(request: Request, pk: UUID) -> HttpResponse:
    course = get_object_or_404(Course.objects.taught_by(request.user), pk=pk)
    course.join_token = new_token()
    course.save(update_fields=["join_token"])
    messages.success(request, "The course has a new invitation link. The old one no longer works.")
    return redirect("roster", course.pk)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    place = Student.objects.filter(join_token=token, user=None).first()
    course = place.course if place else get_object_or_404(Course, join_token=token)
    form = SignUpForm(**posted(request), initial={"name": place.name, "email": place.email} if place else {})
    if not request.user.is_authenticated and form.is_valid():
        login(request, form.create(Role.STUDENT))
    if request.method == "POST" and request.user.is_authenticated and not request.user.teaches:
        rosters.join(request.user, course, place)
        messages.success(request, f"You have joined {course.name}.")
        return redirect("home")
    return render(request, "courses/join.html", {"course": course, "form": form})
