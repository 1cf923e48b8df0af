"""Polite requests: identified, spaced out across workers, and repeated when a service asks for that."""

import math
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Protocol, TypeVar

import httpx
import msgspec

from detection.retrieval.online.errors import BusyError, OnlineError, RanOutError
from detection.retrieval.online.fetcher import Request, fetch, web_address

ATTEMPTS = 3
PATIENCE_SECONDS = 30.0
BACKOFF_SECONDS = 5.0
LONGEST_HOLD_SECONDS = 24 * 3600.0
PRODUCT = "Plagweb/1"

T = TypeVar("T")


class Pace(Protocol):
    """The time at which each host may next be asked, shared by all workers."""

    def reserve(self, host: str, interval: float, patience: float) -> float:
        """Seconds until the caller's turn. The turn is taken only if that is within `patience`."""

    def hold(self, host: str, seconds: float) -> None:
        """Give out no turn before this many seconds have passed."""


class Client:
    def __init__(self, contact: str, pace: Pace) -> None:
        self._user_agent = f"{PRODUCT} ({contact}) httpcore/1" if contact else PRODUCT
        self._pace = pace

    def get(self, request: Request, interval: float, parse: Callable[[httpx.Response], T]) -> T:
        """`parse` raises BusyError to have the request repeated, since some errors come inside a 200."""
        # A provider's API has turns of its own, so that an address cited in an essay cannot get it held.
        host = web_address(request.url).host + ("'s API" if request.trusted else "")
        for attempt in range(ATTEMPTS):
            self._await_turn(host, interval)
            try:
                return parse(fetch(request, self._user_agent))
            except BusyError as busy:
                refusal = RanOutError(busy) if busy.limited else OnlineError(busy)
                wait = BACKOFF_SECONDS * 2**attempt if busy.wait is None else busy.wait
                self._pace.hold(host, min(wait, LONGEST_HOLD_SECONDS))
        raise refusal

    def _await_turn(self, host: str, interval: float) -> None:
        wait = self._pace.reserve(host, interval, PATIENCE_SECONDS)
        if wait > PATIENCE_SECONDS:
            raise RanOutError(f"{host} takes no more requests for about {math.ceil(wait / 60)} min.")
        time.sleep(wait)


def successful(response: httpx.Response) -> httpx.Response:
    reason = f"{response.url.host} answered with status {response.status_code}."
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
        raise BusyError(reason, retry_after(response), limited=not response.is_server_error)
    if not response.is_success:
        raise OnlineError(reason)
    return response


def decoded(response: httpx.Response, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(successful(response).content, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise OnlineError(f"{response.url.host} did not answer as this kind of service does.") from error


def retry_after(response: httpx.Response) -> float | None:
    """The header holds either seconds or a date (RFC 9110)."""
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
