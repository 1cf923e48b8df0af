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

from plagweb.accounts import audit, invitations
from plagweb.accounts.access import Request, require
from plagweb.accounts.forms import NewPersonForm, PersonForm, SignUpForm
from plagweb.accounts.models import AuditEntry, Role, User
from plagweb.forms import posted


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    require(constant_time_compare(token, invitations.setup_token() or ""))
    form = SignUpForm(**posted(request))
    if form.is_valid():
        login(request, form.create(Role.ADMINISTRATOR))
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


def people(request: Request) -> HttpResponse:
    require(request.user.administers)
    form = NewPersonForm(**posted(request), initial={"role": Role.TEACHER})
    if form.is_valid():
        form.instance.set_unusable_password()
        audit.record(request.user, "invited", form.save())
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
        audit.record(request.user, "changed", form.save())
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
    page = Paginator(AuditEntry.objects.select_related("actor"), 100).get_page(request.GET.get("page"))
    return render(request, "accounts/audit.html", {"page": page})


def _show_password_link(request: Request, subject: User) -> HttpResponse:
    link = invitations.public_link(request, invitations.password_path(subject))
    return render(request, "accounts/link.html", {"person": subject, "link": link})
