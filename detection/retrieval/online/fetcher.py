"""One guarded GET: http(s) only, public addresses only, capped in size, time and redirects."""

import ssl
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

import httpcore
import httpx

from detection.retrieval.online.errors import OnlineError
from detection.retrieval.online.network import Deadline, GuardedNetwork

MAX_REDIRECTS = 5
MAX_URL_LENGTH = 2000
DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Request:
    url: str = field(repr=False)  # It may hold a key.
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # Not passed on to another host.
    trusted: bool = False  # An administrator configured this host, so it may be a private one.
    max_bytes: int = 20_000_000
    seconds: float = 20.0


def fetch(request: Request, user_agent: str) -> httpx.Response:
    """The final response, whatever its status, with its body read and unpacked."""
    first = url = web_address(request.url)
    network = GuardedNetwork(Deadline(request.seconds), _endpoint(first) if request.trusted else None)
    common = {"User-Agent": user_agent, "Accept-Encoding": "gzip"}
    with httpcore.ConnectionPool(_tls(), network_backend=network) as pool:
        for _ in range(MAX_REDIRECTS + 1):
            same_origin = (url.scheme, _endpoint(url)) == (first.scheme, _endpoint(first))
            headers = {**common, **request.headers} if same_origin else common
            response = _get(pool, url, headers, request.max_bytes)
            if not response.has_redirect_location:
                return response
            url = web_address(response.headers["Location"], base=url)
    raise OnlineError(f"{first.host} redirects too often.")


def web_address(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(address) if base else httpx.URL(address)
        usable = url.scheme in DEFAULT_PORTS and url.host and not url.userinfo
    except (httpx.InvalidURL, ValueError) as error:
        raise OnlineError("The address is not valid.") from error
    if not usable or len(address) > MAX_URL_LENGTH:
        raise OnlineError("Only plain http and https addresses are fetched.")
    return url


def _endpoint(url: httpx.URL) -> tuple[str, int]:
    return url.raw_host.decode(), url.port or DEFAULT_PORTS[url.scheme]


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _get(
    pool: httpcore.ConnectionPool, url: httpx.URL, headers: Mapping[str, str], max_bytes: int
) -> httpx.Response:
    target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
    sent = httpx.Request("GET", url, headers=headers)
    try:
        with pool.stream("GET", target, headers=sent.headers.raw) as answer:
            received = httpx.Headers(answer.headers)
            packed = received.pop("Content-Encoding", "").lower() == "gzip"
            body = _capped(answer.iter_stream(), max_bytes)
        body = _gunzipped(body, max_bytes) if packed else body
    except httpcore.TimeoutException as error:
        raise OnlineError(f"{url.host} took too long to answer.") from error
    except httpcore.ConnectError as error:
        raise OnlineError(f"No secure connection to {url.host} could be made.") from error
    except (httpcore.NetworkError, httpcore.ProtocolError, zlib.error) as error:
        raise OnlineError(f"{url.host} sent a broken answer.") from error
    return httpx.Response(answer.status, headers=received, content=body, request=sent)


def _capped(chunks: Iterable[bytes], max_bytes: int) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > max_bytes:
            raise OnlineError("The page is too large.")
    return bytes(body)


def _gunzipped(body: bytes, max_bytes: int) -> bytes:
    # httpx would unpack without a limit.
    return _capped([zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, max_bytes + 1)], max_bytes)
