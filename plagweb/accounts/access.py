"""Whoever may not use a page gets 404, as if it did not exist."""

from django.http import Http404, HttpRequest

from plagweb.accounts.models import User


class Request(HttpRequest):
    """A request that LoginRequiredMiddleware has let through."""

    user: User


def require(allowed: object) -> None:
    if not allowed:
        raise Http404
