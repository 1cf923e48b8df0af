import pytest

from tests.detection.retrieval.online.doubles import NoWaiting
from tests.detection.retrieval.online.web import stand_in_web


@pytest.fixture(autouse=True)
def web():
    with stand_in_web() as web:
        yield web


@pytest.fixture
def pace():
    return NoWaiting()
