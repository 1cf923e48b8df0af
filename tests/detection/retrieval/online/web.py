"""A stand-in for the internet: a stub resolver, and one loopback server behind every address.

No socket is ever opened to anything but that server, even if the guard under test were broken.
"""

import json
import ssl
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpcore
import pytest

from detection.retrieval.online import network

PUBLIC = "93.184.216.34"

ARTICLE = (
    "The aqueduct of Segovia carried water from the Frío river across seventeen kilometres of granite hills. "
    "Its masons stacked unmortared blocks into double arcades, trusting gravity and careful dressing alone. "
    "A settling tank near the city gate trapped gravel before the channel reached the fountains and baths. "
    "Moorish raiders wrecked thirty arches, which Hieronymite monks rebuilt under the Catholic Monarchs."
)


@dataclass
class Reply:
    body: bytes | Iterable[bytes] = b""
    status: int | None = 200  # None sends the body alone, as it is.
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Seen:
    host: str
    target: str
    headers: dict[str, str]

    @property
    def parameters(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.target).query))


def as_json(value, status=200, headers=None) -> Reply:
    return Reply(json.dumps(value).encode(), status, {"Content-Type": "application/json", **(headers or {})})


def as_html(text: str = ARTICLE, title: str = "Aqueducts") -> Reply:
    page = f"""<html><head><title>{title}</title><script>track()</script></head><body>
        <nav><a href="/">Home</a> <a href="/shop">Souvenir shop</a></nav>
        <article><h1>{title}</h1><p>{text}</p></article><footer>Cookie settings</footer></body></html>"""
    return Reply(page.encode(), headers={"Content-Type": "text/html; charset=utf-8"})


def redirect(location: str) -> Reply:
    return Reply(status=302, headers={"Location": location})


class Web:
    def __init__(self) -> None:
        self.addresses: dict[str, list[str]] = {}  # Any other name resolves to PUBLIC.
        self.dialled: list[str] = []
        self.seen: list[Seen] = []
        self.tls: ssl.SSLContext | None = None
        self._routes: dict[str, list[Reply | Callable[[Seen], Reply]]] = {}

    def serve(self, host_and_path: str, *replies: Reply | Callable[[Seen], Reply]) -> None:
        """The replies are given in turn, and the last one from then on."""
        self._routes[host_and_path] = list(replies)

    def answer(self, seen: Seen) -> Reply:
        self.seen.append(seen)
        replies = self._routes.get(seen.host + urlsplit(seen.target).path, [Reply(status=404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        return reply(seen) if callable(reply) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        reply = self.server.web.answer(Seen(self.headers["Host"], self.path, dict(self.headers)))
        if reply.status:
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
        with suppress(ConnectionError):
            for chunk in [reply.body] if isinstance(reply.body, bytes) else reply.body:
                self.wfile.write(chunk)

    def log_message(self, *arguments) -> None:
        pass


class _Server(ThreadingHTTPServer):
    web: Web

    def get_request(self):
        connection, peer = super().get_request()
        return self.web.tls.wrap_socket(connection, server_side=True) if self.web.tls else connection, peer


@contextmanager
def stand_in_web() -> Iterator[Web]:
    web = Web()
    with _Server(("127.0.0.1", 0), _Handler) as server, pytest.MonkeyPatch.context() as patch:

        def dial(address: str, port: int, timeout: float) -> httpcore.NetworkStream:
            web.dialled.append(address)
            return httpcore.SyncBackend().connect_tcp("127.0.0.1", server.server_port, timeout)

        server.web = web
        patch.setattr(network, "resolve", lambda host, port: web.addresses.get(host, [PUBLIC]))
        patch.setattr(network, "dial", dial)
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield web
        finally:
            server.shutdown()
