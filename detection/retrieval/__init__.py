"""The index, authorship segments, queries and online providers."""

from detection.retrieval.candidates import retrieve
from detection.retrieval.index import Index
from detection.retrieval.keywords import Hit, keyword_search
from detection.retrieval.listing import DamagedIndexError
from detection.retrieval.passages import Entry
from detection.retrieval.scope import Scope

__all__ = ["DamagedIndexError", "Entry", "Hit", "Index", "Scope", "keyword_search", "retrieve"]
