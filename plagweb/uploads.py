"""What every drop zone does with the files that it is sent."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from detection.reading import UnreadableError
from detection.reading.limits import SUBMISSION_BYTES
from plagweb.files import plain_name
from plagweb.filters import counted, size

Added = TypeVar("Added")


def receive(request: HttpRequest, add: Callable[["UploadedFile[Any]"], Added | None]) -> list[Added]:
    """Hand each file to `add`, which gives nothing for one that it has. A refusal stops no other file."""
    results = []
    for upload in request.FILES.getlist("files"):
        try:
            results.append(add(upload))
        except UnreadableError as error:
            messages.error(request, f"{plain_name(upload.name)}: {error}")
    added = [result for result in results if result]
    if repeated := len(results) - len(added):
        messages.info(request, f"Left out {counted(repeated, 'file')} that had been uploaded before.")
    if not report_oversized(request) and not request.FILES:
        messages.error(request, "Choose at least one file.")
    return added


def report_oversized(request: HttpRequest) -> bool:
    """The browser holds back files that are past the limit, and sends only their names."""
    for name in request.POST.getlist("oversized"):
        messages.error(
            request, f"{plain_name(name)}: The file is larger than the limit of {size(SUBMISSION_BYTES)}."
        )
    return "oversized" in request.POST
