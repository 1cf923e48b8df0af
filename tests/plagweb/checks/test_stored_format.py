"""What a release has stored must open, whole, in every later one. Never edit the sample: add another."""

import json
from pathlib import Path

import msgspec

from plagweb.checks.models import Revision

SAMPLE = Path(__file__).with_name("revision-0.1.json")


def leaves(value, path=()):
    if isinstance(value, dict | list | tuple):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(child, (*path, key))
    else:
        yield path, value


def test_a_stored_revision_loses_nothing_when_it_is_opened():
    stored = json.loads(SAMPLE.read_text())
    assert set(leaves(stored)) <= set(leaves(msgspec.to_builtins(Revision(body=stored).snapshot)))
