from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from detection.retrieval.online import PROVIDERS, OnlineError
from plagweb.accounts import audit
from plagweb.accounts.access import Request, require
from plagweb.courses.models import Submission
from plagweb.forms import posted
from plagweb.online import searching
from plagweb.online.forms import ServiceForm
from plagweb.online.models import Progress, Service
from plagweb.online.pace import SharedPace


def providers(request: Request) -> HttpResponse:
    require(request.user.administers)
    services = [(Service.named(name), kind.sends) for name, kind in PROVIDERS.items()]
    return render(request, "online/providers.html", {"services": services})


def provider(request: Request, name: str) -> HttpResponse:
    require(request.user.administers and name in PROVIDERS)
    form = ServiceForm(**posted(request), instance=Service.named(name))
    if not form.is_valid():
        return render(request, "online/provider.html", {"form": form, "sends": PROVIDERS[name].sends})
    service = form.save()
    state = "on" if service.enabled else "off"
    audit.record(request.user, f"left {name} {state}", service)
    messages.success(request, f"Saved. {service} is {state}.")
    if "test" not in request.POST:
        return redirect("providers")
    try:
        messages.success(request, service.kind(service.access, SharedPace()).try_out())
    except OnlineError as error:
        messages.error(request, f"The test failed. {error}")
    return redirect("provider", name)


@require_POST
def retry_online(request: Request, pk: UUID) -> HttpResponse:
    searching.retry(_taught(request, pk), request.POST.get("provider", ""))
    return redirect("report", pk)


@require_GET
def online_progress(request: Request, pk: UUID) -> HttpResponse:
    """Offers a reload once a search has ended. Reloading unasked would lose the reader's place."""
    submission = _taught(request, pk)
    if submission.online_searches.filter(
        provider=request.GET.get("provider"), state=Progress.WAITING
    ).exists():
        return HttpResponse(status=204)
    return render(request, "online/ended.html", {"submission": submission})


def _taught(request: Request, pk: UUID) -> Submission:
    return get_object_or_404(Submission.objects.taught_by(request.user).light(), pk=pk)
