import pytest

from plagweb.library import fetching
from tests.detection.retrieval.online.web import stand_in_web


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setattr(fetching, "SECONDS_BETWEEN_REQUESTS", 0)
    with stand_in_web() as web:
        yield web
