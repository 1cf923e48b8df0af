"""The index, authorship segments, queries and online providers."""

from detection.retrieval.candidates import retrieve
from detection.retrieval.index import DamagedIndexError, Index
from detection.retrieval.passages import Entry
from detection.retrieval.scope import Hit, Scope, keyword_search

__all__ = ["DamagedIndexError", "Entry", "Hit", "Index", "Scope", "keyword_search", "retrieve"]
