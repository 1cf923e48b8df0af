import pytest

from detection.retrieval.online import PROVIDERS
from detection.retrieval.online.providers import base
from tests.detection.retrieval.online.web import stand_in_web


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(base, "SITE_INTERVAL", 0)
    for kind in PROVIDERS.values():
        monkeypatch.setattr(kind, "interval", 0)


@pytest.fixture(autouse=True)
def web(no_pauses):
    with stand_in_web() as web:
        yield web
