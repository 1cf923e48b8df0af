"""Quotations, citations, bibliography, template text and the score."""

from detection.attribution.credit import with_shared_quotations
from detection.attribution.result import Exclusion, Group, Passage, Reason, Rules, Score
from detection.attribution.scoring import score

__all__ = ["Exclusion", "Group", "Passage", "Reason", "Rules", "Score", "score", "with_shared_quotations"]
