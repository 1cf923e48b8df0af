from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from plagweb.online.pace import SharedPace


@pytest.fixture
def clock(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return now


def test_workers_that_ask_at_once_get_turns_one_after_another(transactional_db, clock):
    def ask(_):
        with closing(connection):
            return SharedPace().reserve("api.test", 2, patience=30)

    with ThreadPoolExecutor(4) as workers:
        assert sorted(workers.map(ask, range(4))) == [0, 2, 4, 6]
    assert SharedPace().reserve("other.test", 2, patience=30) == 0


def test_a_hold_binds_everyone_and_those_who_give_up_do_not_lengthen_it(db, clock):
    SharedPace().hold("api.test", 600)
    SharedPace().hold("api.test", 5)
    assert [SharedPace().reserve("api.test", 2, patience=30) for _ in range(2)] == [600, 600]
    clock[0] += timedelta(seconds=600)
    assert SharedPace().reserve("api.test", 2, patience=30) == 0
