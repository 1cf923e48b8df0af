"""Quotations, citations, bibliography, template text and the score."""

from detection.attribution.credit import marked_as_borrowed, with_shared_quotations
from detection.attribution.result import Exclusion, Group, Passage, Reason, Rules, Score
from detection.attribution.scoring import score

__all__ = [
    "Exclusion",
    "Group",
    "Passage",
    "Reason",
    "Rules",
    "Score",
    "marked_as_borrowed",
    "score",
    "with_shared_quotations",
]
