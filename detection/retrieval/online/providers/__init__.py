"""The services that can be searched, by the name under which their settings are stored."""

from detection.retrieval.online.providers.base import Access, Provider
from detection.retrieval.online.providers.brave import Brave
from detection.retrieval.online.providers.cited import CitedPages
from detection.retrieval.online.providers.mediawiki import MediaWiki
from detection.retrieval.online.providers.openalex import OpenAlex
from detection.retrieval.online.providers.searxng import Searxng

PROVIDERS: dict[str, type[Provider]] = {
    "mediawiki": MediaWiki,
    "openalex": OpenAlex,
    "searxng": Searxng,
    "brave": Brave,
    "cited": CitedPages,
}

__all__ = ["PROVIDERS", "Access", "Provider"]
