"""Passages whose style is not the author's, found with no source at hand."""

from detection.intrinsic.result import Deviation, Style, StylePassage

__all__ = ["Deviation", "Style", "StylePassage"]
