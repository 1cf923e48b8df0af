"""The papers' methods of external detection, each of which can stand in for the default aligner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from detection.alignment.match import Match
from detection.alignment.papers import char_ngrams, posng
from detection.text import Excerpt, Skipped, Text


@dataclass(frozen=True)
class Method:
    align: Callable[[Text, Sequence[Excerpt]], list[Match]]
    skipped_for: Callable[[Text], list[Skipped]] = lambda text: []
    # A method with an index of its own wants whole sources. This works out a source's part into its memo.
    prepare_source: Callable[[Text], object] | None = None


METHODS = {
    "posng": Method(posng.align, posng.skipped_for, posng.prepare),
    "posng-ssbs": Method(partial(posng.align, settings=posng.WITH_SSBS), posng.skipped_for, posng.prepare),
    "char-ngrams": Method(char_ngrams.align),
}

__all__ = ["METHODS", "Method"]
