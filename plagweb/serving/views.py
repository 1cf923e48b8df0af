from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from plagweb import __version__
from plagweb.accounts import audit, mail
from plagweb.accounts.access import Request, require
from plagweb.checks import checking, jobs
from plagweb.checks.jobs import Kind
from plagweb.courses.models import Submission
from plagweb.serving import status
from plagweb.serving.models import Worker

FAILURES_SHOWN = 50


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        problem = "" if Worker.objects.checking().exists() else "No worker is running."
    except DatabaseError:
        problem = "The database is out of reach."
    return HttpResponse(problem or "ok", content_type="text/plain", status=503 if problem else 200)


def status_page(request: Request) -> HttpResponse:
    require(request.user.administers)
    failures = list(status.given_up()[:FAILURES_SHOWN])
    pages = audit.pages_of([job.subject for job in failures])
    context = {
        "problems": status.problems(),
        "workers": Worker.objects.defer("indexes"),
        "queue": status.queue(),
        "indexes": status.named_indexes(),
        "failures": [(job, pages.get(job.subject)) for job in failures],
        "failure_count": status.given_up().count(),
        "mail": mail.is_set_up(),
        "version": __version__,
    }
    return render(request, "serving/status.html", context)


@require_POST
def retry_job(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    job = get_object_or_404(status.given_up(), pk=pk)
    if "forget" in request.POST:
        status.given_up().filter(pk=pk).delete()
        return redirect("status")
    if job.kind == Kind.CHECK:
        checking.recheck(Submission.objects.filter(pk=job.subject))
    else:
        jobs.enqueue(Kind(job.kind), job.subject)
    messages.success(request, "The job is being tried again.")
    return redirect("status")
