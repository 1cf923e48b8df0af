"""Where in a text the author seems to change."""

from detection.retrieval.segmentation.borders import METHODS, find_borders, skipped_for

__all__ = ["METHODS", "find_borders", "skipped_for"]
