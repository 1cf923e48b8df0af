from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from plagweb.accounts import audit, invitations, mail, throttling
from plagweb.accounts.access import Request, require
from plagweb.accounts.forms import ForgottenForm, NewPersonForm, PersonForm, SignUpForm
from plagweb.accounts.models import Role, User
from plagweb.forms import posted


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    require(constant_time_compare(token, invitations.setup_token() or ""))
    form = SignUpForm(**posted(request))
    if form.is_valid():
        login(request, form.create(Role.ADMINISTRATOR))
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(**posted(request))
    if mail.is_set_up() and form.is_valid():
        email = form.cleaned_data["email"].lower()
        user = User.objects.filter(email=email, is_active=True).first()
        if throttling.admit_mail(request, email) and user:
            mail.send_password_link(user)
        messages.info(request, "If an account has that address, a link is on its way to it.")
        return redirect("sign_in")
    return render(request, "accounts/forgotten.html", {"form": form, "by_mail": mail.is_set_up()})


def people(request: Request) -> HttpResponse:
    require(request.user.administers)
    form = NewPersonForm(**posted(request), initial={"role": Role.TEACHER})
    if form.is_valid():
        form.instance.set_unusable_password()
        audit.record(request.user, "invited", form.save())
        if mail.send_password_link(form.instance, invited=True):
            messages.success(request, f"An invitation is on its way to {form.instance.email}.")
            return redirect("people")
        if mail.is_set_up():
            messages.error(request, "The mail server did not take the invitation.")
        return _show_password_link(request, form.instance)
    query = request.GET.get("q", "")
    found = User.objects.filter(Q(name__icontains=query) | Q(email__icontains=query))
    page = Paginator(found, 100).get_page(request.GET.get("page"))
    return render(request, "accounts/people.html", {"form": form, "page": page, "query": query})


def person(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    subject = get_object_or_404(User, pk=pk)
    form = PersonForm(**posted(request), instance=subject)
    if subject == request.user:  # So that an installation cannot lose its last administrator.
        form.fields["role"].disabled = form.fields["is_active"].disabled = True
    if form.is_valid():
        form.save()
        for action in _changes(subject, form.changed_data):
            audit.record(request.user, action, subject)
        messages.success(request, f"Saved {subject.name}.")
        return redirect("people")
    return render(request, "accounts/person.html", {"form": form, "person": subject})


@require_POST
def password_link(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    subject = get_object_or_404(User, pk=pk)
    audit.record(request.user, "made a password link for", subject)
    return _show_password_link(request, subject)


def audit_log(request: Request) -> HttpResponse:
    require(request.user.administers)
    query = request.GET.get("q", "").strip()
    page = Paginator(audit.search(query), 100).get_page(request.GET.get("page"))
    links = audit.pages_of([entry.subject_id for entry in page])
    rows = [(entry, links.get(entry.subject_id)) for entry in page]
    return render(request, "accounts/audit.html", {"page": page, "rows": rows, "query": query})


def _changes(subject: User, fields: list[str]) -> list[str]:
    actions = {
        "role": f"gave the role of {subject.role} to",
        "is_active": "reactivated" if subject.is_active else "deactivated",
    }
    return [actions.get(field, f"changed the {field} of") for field in fields]


def _show_password_link(request: Request, subject: User) -> HttpResponse:
    link = invitations.public_link(request, invitations.password_path(subject))
    return render(request, "accounts/link.html", {"person": subject, "link": link})
