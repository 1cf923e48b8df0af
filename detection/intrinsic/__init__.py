"""Passages whose style is not the author's, found with no source at hand."""

from detection.intrinsic.analysis import analyse_style
from detection.intrinsic.methods import METHODS
from detection.intrinsic.result import Deviation, Style, StylePassage

__all__ = ["METHODS", "Deviation", "Style", "StylePassage", "analyse_style"]
