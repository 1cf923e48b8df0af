"""Searching the web and online libraries with keywords from which private words were removed."""

from detection.retrieval.online.client import Pace
from detection.retrieval.online.errors import OnlineError
from detection.retrieval.online.outgoing import Outgoing
from detection.retrieval.online.pages import Page, PageCache
from detection.retrieval.online.providers import PROVIDERS, Access, Provider
from detection.retrieval.online.search import Budget, Outcome, Unread, search_online

__all__ = [
    "PROVIDERS",
    "Access",
    "Budget",
    "OnlineError",
    "Outcome",
    "Outgoing",
    "Pace",
    "Page",
    "PageCache",
    "Provider",
    "Unread",
    "search_online",
]
