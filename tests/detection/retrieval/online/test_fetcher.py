import gzip
import ssl
import time
from ipaddress import IPv6Address
from itertools import repeat

import pytest
import trustme
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.retrieval.online import OnlineError, fetcher, network
from detection.retrieval.online.fetcher import Request, fetch, web_address
from tests.detection.retrieval.online.web import PUBLIC, Reply, redirect

NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.1", "169.254.169.254", "100.64.0.1"),
    *("192.0.0.192", "168.63.129.16", "224.0.0.1", "255.255.255.255"),
    *("::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1", "::ffff:10.0.0.1", "::10.0.0.1"),
    *("64:ff9b::10.0.0.1", "2002:a00:1::"),
]


def get(url, **options):
    return fetch(Request(url, **options), "Tester/1")


def test_dials_the_address_that_it_vetted_and_resolves_once(web, monkeypatch):
    answers = iter([[PUBLIC], ["10.0.0.1"]])
    monkeypatch.setattr(network, "resolve", lambda host, port: next(answers))
    web.serve("site.test/page", Reply(b"hello"))
    assert get("http://site.test/page").content == b"hello"
    assert web.dialled == [PUBLIC]
    assert web.seen[0].headers["User-Agent"] == "Tester/1"


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_refuses_a_name_with_any_address_that_is_not_public(web, address):
    web.addresses["site.test"] = [PUBLIC, address]
    with pytest.raises(OnlineError, match="not a public address"):
        get("http://site.test/")
    assert web.dialled == []


@settings(derandomize=True, max_examples=50)
@given(st.ip_addresses(v=4, network="10.0.0.0/8") | st.ip_addresses(v=4, network="169.254.0.0/16"))
def test_no_ipv6_wrapping_makes_a_private_address_public(address):
    wrapped = [f"::ffff:{address}", f"64:ff9b::{address}", IPv6Address(0x2002 << 112 | int(address) << 80)]
    assert not any(network.is_public(str(form)) for form in wrapped)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_public_addresses_pass(address):
    assert network.is_public(address)


@pytest.mark.parametrize(
    "url",
    [
        *("file:///notes.txt", "ftp://site.test/", "gopher://site.test/", "//site.test/", "http://", ""),
        *("http://user:word@site.test/", "http://site.test:6379/", "http://[::1/", "http://site.test:x/"),
        *("http://site.test/\r\nX: y", "http://xn--a.test/", "http://site.test/" + "a" * 3000),
    ],
    ids=lambda url: url[:30],
)
def test_refuses_what_is_not_a_plain_web_address(web, url):
    with pytest.raises(OnlineError):
        get(url)
    assert web.dialled == []


@settings(derandomize=True, max_examples=200)
@given(st.text(":/@[]%.#?\\ xn-1é\0\ud800"))
def test_any_address_is_either_usable_or_refused_in_plain_words(tail):
    try:
        url = web_address("http://" + tail)
    except OnlineError:
        return
    assert url.raw_host.isascii()


@pytest.mark.parametrize("location", ["http://inside.test/", "file:///notes.txt", "http://site.test:22/"])
def test_checks_every_redirect(web, location):
    web.addresses["inside.test"] = ["192.168.0.5"]
    web.serve("site.test/a", redirect("/b"))
    web.serve("site.test/b", redirect(location))
    with pytest.raises(OnlineError):
        get("http://site.test/a")
    assert web.dialled == [PUBLIC, PUBLIC]


def test_gives_up_on_a_loop_of_redirects(web):
    web.serve("site.test/", redirect("/"))
    with pytest.raises(OnlineError, match="redirects too often"):
        get("http://site.test/")


@pytest.mark.parametrize("location", ["http://other.test/", "http://wiki.test:8080/"])
def test_trust_covers_only_the_configured_host_and_port(web, location):
    web.addresses = {"wiki.test": ["10.0.0.2"], "other.test": ["10.0.0.3"]}
    web.serve("wiki.test:8888/", Reply(b"inside"), redirect(location))
    assert get("http://wiki.test:8888/", trusted=True).content == b"inside"
    with pytest.raises(OnlineError, match="not a public address"):
        get("http://wiki.test:8888/", trusted=True)
    assert web.dialled == ["10.0.0.2", "10.0.0.2"]


def test_a_key_does_not_follow_a_redirect_to_another_host(web):
    web.serve("api.test/a", redirect("/b"))
    web.serve("api.test/b", redirect("http://other.test/"))
    get("http://api.test/a", headers={"X-Key": "secret"})
    assert [seen.headers.get("X-Key") for seen in web.seen] == ["secret", "secret", None]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(repeat(b"x" * 4096)),
        Reply(gzip.compress(bytes(1_000_000)), headers={"Content-Encoding": "gzip"}),
    ],
    ids=["endless", "packed"],
)
def test_caps_the_size(web, reply):
    web.serve("site.test/", reply)
    with pytest.raises(OnlineError, match="too large"):
        get("http://site.test/", max_bytes=50_000)


def test_unpacks_gzip(web):
    web.serve("site.test/", Reply(gzip.compress(b"hello"), headers={"Content-Encoding": "gzip"}))
    assert get("http://site.test/").content == b"hello"


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_caps_the_whole_time_of_a_dripping_answer(web, opening):
    def drip():
        yield opening
        while True:
            time.sleep(0.01)
            yield b"x"

    web.serve("site.test/", Reply(drip(), status=None))
    with pytest.raises(OnlineError, match="too long"):
        get("http://site.test/", seconds=0.2)


@pytest.mark.parametrize(
    "reply", [Reply(b"not HTTP\r\n\r\n", status=None), Reply(b"plain", headers={"Content-Encoding": "gzip"})]
)
def test_a_broken_answer_has_a_reason(web, reply):
    web.serve("site.test/", reply)
    with pytest.raises(OnlineError, match="broken answer"):
        get("http://site.test/")


def test_the_certificate_is_checked_against_the_name(web, monkeypatch):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    monkeypatch.setattr(fetcher, "_tls", lambda: trusting)
    web.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("site.test").configure_cert(web.tls)
    web.serve("site.test/", Reply(b"safe", headers={"Content-Length": "4"}))
    assert get("https://site.test/").content == b"safe"
    with pytest.raises(OnlineError, match="No secure connection"):
        get("https://other.test/")
