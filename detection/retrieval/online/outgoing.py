"""All that a provider may learn of an essay."""

from collections.abc import Sequence
from urllib.parse import unquote

import numpy as np
import regex

from detection.retrieval.online.privacy import Names, names_given_in, private_spans
from detection.retrieval.planning import in_search_order, plan_searches
from detection.retrieval.segments import Query
from detection.spans import Span
from detection.text import Text
from detection.text.arrays import Mask

# Queries must fit MediaWiki's 300 characters and Brave's 400.
WORD_LENGTHS = range(1, 31)
ADDRESS = regex.compile(
    r"""(?:\bhttps?://|(?<![\w@./])www\.|(?P<doi>\bdoi: ?)(?=10\.))(?:[^\s<>"“”()\[\]]|\([^\s()]*\))+""",
    regex.IGNORECASE,
)


class Outgoing:
    """`identities` are the names, e-mail addresses and ids of everybody on the roster."""

    def __init__(
        self, text: Text, identities: Sequence[str], borders: Sequence[int] = (), suspect: Sequence[Span] = ()
    ) -> None:
        self._text = text
        self._borders = borders
        self._suspect = suspect
        self._names = Names([*identities, *names_given_in(text)])
        self._roster = Names(identities)
        self._ids = {part for identity in identities for part in _numbers(identity)}

    def keyword_queries(self, limit: int) -> list[Query]:
        planned = plan_searches(
            self._text, self._borders, self._suspect, limit=limit, usable=self._sendable()
        )
        return in_search_order(planned)

    def cited_addresses(self) -> list[Query]:
        """Each address once, as a query of one word. A personal address gives a query of none."""
        cited: dict[str, Query] = {}
        for found in ADDRESS.finditer(self._text.visible):
            address = _completed(found)
            words = () if self._is_personal(unquote(address)) else (address,)
            cited.setdefault(address, Query(found.start(), found.end(), words))
        return list(cited.values())

    def _is_personal(self, address: str) -> bool:
        return "@" in address or self._roster.occur_in(address) or bool(self._ids & _numbers(address))

    def _sendable(self) -> Mask:
        allowed = {form: self._may_send(form) for form in set(self._text.forms)}
        sendable = np.array([allowed[form] for form in self._text.forms], np.bool_)
        for span in private_spans(self._text):
            sendable[self._text.words_in(span)] = False
        return sendable

    def _may_send(self, form: str) -> bool:
        return len(form) in WORD_LENGTHS and not any(map(str.isdigit, form)) and not self._names.include(form)


def _numbers(string: str) -> set[str]:
    """Runs of digits too long to be a year."""
    return set(regex.findall(r"\d{5,}", string))


def _completed(found: regex.Match[str]) -> str:
    written: str = found[0].partition("#")[0].rstrip(".,;:!?'’")
    if found["doi"]:
        return "https://doi.org/" + written.removeprefix(found["doi"])
    return f"https://{written}" if written.lower().startswith("www.") else written
