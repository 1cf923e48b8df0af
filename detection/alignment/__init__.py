"""External detection: the default aligner and the papers' methods."""

from detection.alignment.aligner import align, align_class, skipped_for
from detection.alignment.match import Kind, Match, WordPair

__all__ = ["Kind", "Match", "WordPair", "align", "align_class", "skipped_for"]
