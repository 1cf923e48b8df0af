"""Connections that reach public addresses only and end by a deadline.

The check sits where the socket is opened, so the address that was vetted is the one dialled: a name that
resolves differently a second time gains nothing, and no redirect can pass by it.
"""

import socket
import ssl
import time
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address, ip_network
from typing import Any

import httpcore

from detection.retrieval.online.errors import OnlineError

WEB_PORTS = frozenset({80, 443, 8080, 8443})
CONNECT_SECONDS = 5

NAT64 = ip_network("64:ff9b::/96")
GLOBAL_UNICAST = ip_network("2000::/3")
# `ipaddress` calls these global: protocol assignments (in older Pythons), Azure's host agent, and 6to4,
# which can wrap any IPv4 address.
NOT_PUBLIC = [ip_network(block) for block in ("192.0.0.0/24", "168.63.129.16/32", "2002::/16")]


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    if parsed in NAT64:
        parsed = IPv4Address(parsed.packed[-4:])
    if parsed.version == 6 and parsed not in GLOBAL_UNICAST:
        return False
    return parsed.is_global and not parsed.is_multicast and not any(parsed in block for block in NOT_PUBLIC)


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def dial(address: str, port: int, timeout: float) -> httpcore.NetworkStream:
    return httpcore.SyncBackend().connect_tcp(address, port, timeout)


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())


class GuardedNetwork(httpcore.NetworkBackend):
    """`trusted` is the one host and port that may lie on a private network."""

    def __init__(self, deadline: Deadline, trusted: tuple[str, int] | None) -> None:
        self._deadline = deadline
        self._trusted = trusted

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.NetworkStream:
        for address in self._vetted(host, port):
            try:
                stream = dial(address, port, min(CONNECT_SECONDS, _timeout(self._deadline)))
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
            return _TimedStream(stream, self._deadline)
        raise OnlineError(f"{host} does not accept connections.")

    def _vetted(self, host: str, port: int) -> list[str]:
        trusted = (host, port) == self._trusted
        if not trusted and port not in WEB_PORTS:
            raise OnlineError(f"Port {port} is not a web port.")
        try:
            addresses = resolve(host, port)
        except (OSError, UnicodeError) as error:
            raise OnlineError(f"The name {host} does not resolve.") from error
        if not trusted and not all(map(is_public, addresses)):
            raise OnlineError(f"{host} is not a public address.")
        return addresses


def _timeout(deadline: Deadline) -> float:
    if not (seconds := deadline.left()):
        raise httpcore.ReadTimeout
    return seconds


class _TimedStream(httpcore.NetworkStream):
    """httpcore times each read alone, which lets a server that drips bytes hold a worker for hours."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _timeout(self._deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _timeout(self._deadline))

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, _timeout(self._deadline))
        return _TimedStream(secured, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()
