from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from plagweb import uploads
from plagweb.accounts.access import Request, require
from plagweb.forms import posted
from plagweb.library import importing
from plagweb.library.forms import CollectionForm
from plagweb.library.models import Collection, Source


def collections(request: Request) -> HttpResponse:
    require(request.user.administers)
    form = CollectionForm(**posted(request))
    if form.is_valid():
        return redirect("collection", form.save().pk)
    found = Collection.objects.institutional().with_sizes()
    return render(request, "library/collections.html", {"form": form, "collections": found})


def collection(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Collection.objects.managed_by(request.user).with_sizes(), pk=pk)
    sources = Source.objects.filter(collection=found).light()
    unread = sources.unread().count()
    context = {
        "collection": found,
        "unread": unread,
        "busy": unread or found.archives.exists(),
        "page": Paginator(sources.order_by("-error", "title"), 100).get_page(request.GET.get("page")),
    }
    return render(request, "library/collection.html", context)


def collection_settings(request: Request, pk: UUID) -> HttpResponse:
    require(request.user.administers)
    found = get_object_or_404(Collection.objects.institutional(), pk=pk)
    form = CollectionForm(**posted(request), instance=found)
    if form.is_valid():
        return redirect("collection", form.save().pk)
    return render(request, "library/settings.html", {"form": form, "collection": found})


@require_POST
def add_sources(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Collection.objects.managed_by(request.user), pk=pk)
    uploads.receive(request, lambda upload: importing.add_upload(found, upload))
    return redirect("collection", found.pk)


def source(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Source.objects.visible_to(request.user), pk=pk)
    return render(request, "library/source.html", {"source": found})
