from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from plagweb import uploads
from plagweb.accounts import audit
from plagweb.accounts.access import Request, require
from plagweb.erasing import deleting
from plagweb.filters import counted
from plagweb.forms import posted
from plagweb.library import fetching, harvesting, importing, intake
from plagweb.library.forms import AddressesForm, HarvestForm
from plagweb.library.models import Collection
from plagweb.library.views.collections import managed


@require_POST
def add_sources(request: Request, pk: UUID) -> HttpResponse:
    found = managed(request, pk)
    if uploads.receive(request, lambda upload: intake.add_upload(found, upload)):
        audit.record(request.user, "added files to", found)
    return redirect("collection", pk)


def add_addresses(request: Request, pk: UUID) -> HttpResponse:
    found, form = managed(request, pk), AddressesForm(**posted(request))
    if form.is_valid():
        addresses = form.cleaned_data["addresses"]
        added = fetching.add_links(found, map(fetching.link_to, addresses))
        audit.record(request.user, "added web addresses to", found)
        known = f" Left out {len(addresses) - added:,} that it had." if added < len(addresses) else ""
        messages.success(request, f"Fetching {counted(added, 'source')}.{known}")
        return redirect("collection", pk)
    return render(request, "library/addresses.html", {"form": form, "collection": found})


def harvest(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    found = get_object_or_404(Collection.objects.institutional(), pk=pk)
    form = HarvestForm(**posted(request))
    if form.is_valid():
        harvesting.start(found, **form.cleaned_data)
        audit.record(request.user, "started a harvest into", found)
        return redirect("collection", pk)
    return render(request, "library/harvest.html", {"form": form, "collection": found})


@require_POST
def steer_import(request: Request, pk: UUID) -> HttpResponse:
    found = managed(request, pk)
    match request.POST.get("action"):
        case "retry":
            messages.success(request, f"Trying {counted(importing.retry_failures(found), 'source')} again.")
        case "clear":
            deleting.erase_sources(request.user, found.sources.failed())
        case "stop":
            importing.stop_fetching(found)
    return redirect("collection", pk)
