"""The papers' methods by name, applied to a text's prose and drawn on the default method's scale."""

from collections.abc import Callable

import numpy as np

from detection.intrinsic.papers import nfcp, stamatatos, suarez
from detection.intrinsic.prose import Prose
from detection.intrinsic.result import Deviation
from detection.intrinsic.verdict import Verdict
from detection.intrinsic.weights import PaperSettings, paper_settings
from detection.spans import Span

Method = Callable[[Prose], Verdict]
FULL_SCALE = 4  # Standard deviations above the median.


def by_nfcp(prose: Prose) -> Verdict:
    return _in_text(prose, nfcp.detect(prose.string, _settings(prose).nfcp))


def by_stamatatos(prose: Prose) -> Verdict:
    return _in_text(prose, _scaled(stamatatos.detect(prose.string, _settings(prose).stamatatos)))


def by_suarez(prose: Prose, settings: suarez.Settings = suarez.PUBLISHED) -> Verdict:
    sentences = [Span(*edges) for edges in np.searchsorted(prose.offsets, prose.sentences).tolist()]
    return _in_text(prose, _scaled(suarez.detect(prose.string, sentences, settings)))


def _settings(prose: Prose) -> PaperSettings:
    return paper_settings("ar" if prose.text.language == "ar" else "en")


def _scaled(verdict: Verdict) -> Verdict:
    """Distances differ little and have no fixed meaning, so they are plotted against their own spread."""
    if not verdict.fragments:
        return verdict
    values = np.array([fragment.value for fragment in verdict.fragments])
    scaled = np.clip((values - np.median(values)) / (FULL_SCALE * values.std() + 1e-12), 0, 1).tolist()
    fragments = zip(verdict.fragments, scaled, strict=True)
    return Verdict(verdict.foreign, tuple(Deviation(old.start, old.end, value) for old, value in fragments))


def _in_text(prose: Prose, verdict: Verdict) -> Verdict:
    def placed(fragment: Deviation) -> Deviation:
        span = prose.in_text(fragment)
        return Deviation(span.start, span.end, fragment.value)

    return Verdict(tuple(map(prose.in_text, verdict.foreign)), tuple(map(placed, verdict.fragments)))


METHODS: dict[str, Method] = {"nfcp": by_nfcp, "stamatatos": by_stamatatos, "suarez": by_suarez}
