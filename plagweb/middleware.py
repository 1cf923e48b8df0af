from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from detection.reading.limits import SUBMISSION_BYTES, ZIP_BYTES

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
FORM_BYTES = 2**20


def private_pages(get_response: Handler) -> Handler:
    """Pages load nothing from elsewhere, and stay out of the caches of shared computers."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def limit_request_size(get_response: Handler) -> Handler:
    """Refuse a body by its stated length, before any of it is written to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > FORM_BYTES:
            limit = _upload_allowance(request)
            if int(length) > limit + FORM_BYTES:
                return render(request, "413.html", {"limit": limit}, status=413)
        return get_response(request)

    return middleware


def _upload_allowance(request: HttpRequest) -> int:
    if not request.user.is_authenticated:
        return 0
    return ZIP_BYTES if request.user.teaches else SUBMISSION_BYTES
