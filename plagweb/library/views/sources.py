from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from plagweb.accounts import audit
from plagweb.accounts.access import Request
from plagweb.library.forms import TitleForm
from plagweb.library.models import Source

PAGE_CHARACTERS = 100_000


def source(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Source.objects.visible_to(request.user), pk=pk)
    audit.record(request.user, "opened", found)
    page = Paginator(_parts(found.text), 1).get_page(request.GET.get("page"))
    managed = Source.objects.managed_by(request.user).filter(pk=pk).exists()
    context = {"source": found, "collection": found.collection, "page": page, "managed": managed}
    return render(request, "library/source.html", context)


def source_file(request: Request, pk: UUID) -> FileResponse:
    found = get_object_or_404(Source.objects.visible_to(request.user).exclude(file="").light(), pk=pk)
    audit.record(request.user, "downloaded", found)
    name = found.title.rpartition("/")[2] or "source"
    opaque = "application/octet-stream"
    return FileResponse(found.file.open("rb"), as_attachment=True, filename=name, content_type=opaque)


@require_POST
def retitle(request: Request, pk: UUID) -> HttpResponse:
    found = get_object_or_404(Source.objects.managed_by(request.user).light(), pk=pk)
    form = TitleForm(request.POST)
    if form.is_valid():
        Source.objects.filter(pk=pk).update(**form.cleaned_data)
        audit.record(request.user, "retitled", found)
    else:
        messages.error(request, "A title has between 1 and 500 characters.")
    return redirect("source", pk)


def _parts(text: str) -> list[str]:
    """A book is shown a part at a time, each ending with a line if one ends nearby."""
    parts, start = [], 0
    while start < len(text):
        limit = start + PAGE_CHARACTERS
        end = text.find("\n", limit, limit + 5000) + 1 or limit
        parts.append(text[start:end])
        start = end
    return parts
