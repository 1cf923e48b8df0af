"""The part of an index that one check may see, and ranked searches in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import Literal

from tantivy import DocAddress, Occur, Query, Searcher

from detection.reading import Document
from detection.retrieval.index import Index
from detection.retrieval.passages import SCHEMA
from detection.text import Text

# A query takes its rarest keys until their postings reach this number, so that its cost stays flat as the
# index grows. The commoner keys would add little to a score.
POSTINGS = 80_000
FEWEST_KEYS = 6
MOST_TIES = 512
PASSAGES_PER_HIT = 4

Key = tuple[str, str]  # A field and a term in it.


@dataclass(frozen=True)
class Scope:
    """A hit has one of the labels in `require`, if any are given, and none of those in `forbid`."""

    index: Index
    require: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    confirm: Callable[[set[str]], set[str]] | None = None  # Of these keys, those that are not stale.
    # Ranks as if the index held nothing but this scope. tantivy's BM25 counts what is forbidden or deleted
    # too, so in an index that a class is being added to, results would depend on the order of arrival.
    isolated: bool = False

    def confirmed(self, keys: set[str]) -> set[str]:
        return self.confirm(keys) if self.confirm and keys else keys


@dataclass(frozen=True)
class Hit:
    source: str
    score: float
    passage: str


class Search:
    """Queries against one view of a scope, or of some sources in it."""

    def __init__(self, scope: Scope, searcher: Searcher, only: Sequence[str] = ()) -> None:
        self.searcher = searcher
        self._isolated = scope.isolated
        # Any filter costs tantivy its quickest way through a query, so one that bars nothing is left out.
        forbid = [label for label in scope.forbid if searcher.doc_freq("labels", label)]
        wanted = ((Occur.Must, scope.require), (Occur.MustNot, forbid))
        self._scope = [(occur, _labelled(labels)) for occur, labels in wanted if labels]
        self._filters = [*self._scope, (Occur.Must, _labelled(only))] if only else self._scope
        self._counts: dict[Key, int] = {}

    def filtered(self, query: Query) -> Query:
        return Query.boolean_query([(Occur.Must, query), *self._filters]) if self._filters else query

    @cached_property
    def size(self) -> int:
        """In passages."""
        return self._in_scope(Query.all_query()) if self._isolated else self.searcher.num_docs

    def count(self, key: Key) -> int:
        if key not in self._counts:
            count = self.searcher.doc_freq(*key)
            self._counts[key] = self._in_scope(_term(key, "basic")) if count and self._isolated else count
        return self._counts[key]

    def rarity(self, key: Key) -> float:
        """BM25's weight for the key, in 64ths, whose sums are exact in whatever order tantivy adds them."""
        return round(64 * log((self.size + 1) / (self.count(key) + 0.5))) / 64

    def query(self, keys: Iterable[Key]) -> Query:
        clauses: list[tuple[Occur, Query]] = []
        postings = 0
        for count, key in sorted((self.count(key), key) for key in set(keys)):
            postings += count
            if postings > POSTINGS and len(clauses) >= FEWEST_KEYS:
                break
            if count:
                clauses.append((Occur.Should, self._scoring(key)))
        return self.filtered(Query.boolean_query(clauses))

    def best(self, query: Query, limit: int) -> list[tuple[float, int, DocAddress]]:
        """Score, place and address of the best passages. Ties go by place, not by order of indexing."""
        asked = limit + 2
        while True:
            hits = self.searcher.search(query, asked, count=False).hits
            scores = [round(score, 3) for score, _ in hits]
            if len(hits) < asked or scores[-1] < scores[limit - 1] or asked >= MOST_TIES:
                break
            asked *= 4
        addresses = [address for _, address in hits]
        places = map(int, filter(None, self.searcher.fast_field_values("place", addresses)))
        ranked = sorted(zip(scores, places, addresses, strict=True), key=lambda hit: (-hit[0], hit[1]))
        return ranked[:limit]

    def _scoring(self, key: Key) -> Query:
        if not self._isolated:
            return _term(key, "freq")
        # What BM25 gives one use of the key in a passage of the usual length.
        return Query.const_score_query(_term(key, "basic"), self.rarity(key))

    def _in_scope(self, query: Query) -> int:
        found = self.searcher.search(Query.boolean_query([(Occur.Must, query), *self._scope]), 1)
        return int(found.count)  # type: ignore[attr-defined]  # tantivy's type stubs leave it out.


def keyword_search(scopes: Sequence[Scope], words: Sequence[str], limit: int) -> list[Hit]:
    """The best sources for the words, each with the BM25 score and the text of its best passage."""
    keys = [("terms", term) for term in Text(Document(" ".join(words))).terms]
    best: dict[str, Hit] = {}
    for hit in sorted((hit for scope in scopes for hit in _hits(scope, keys, limit)), key=_rank):
        best.setdefault(hit.source, hit)
    return list(best.values())[:limit]


def _hits(scope: Scope, keys: list[Key], limit: int) -> list[Hit]:
    with scope.index.searcher() as searcher:
        search = Search(scope, searcher)
        found = search.best(search.query(keys), max(1, PASSAGES_PER_HIT * limit))
        stored = [(score, searcher.doc(address)) for score, _, address in found]
    hits = [Hit(passage["key"][0], score, passage["text"][0].decode()) for score, passage in stored]
    confirmed = scope.confirmed({hit.source for hit in hits})
    return [hit for hit in hits if hit.source in confirmed]


def _rank(hit: Hit) -> tuple[float, str]:
    return -hit.score, hit.source


def _labelled(labels: Sequence[str]) -> Query:
    return Query.const_score_query(Query.term_set_query(SCHEMA, "labels", list(labels)), 0)


def _term(key: Key, detail: Literal["basic", "freq"]) -> Query:
    return Query.term_query(SCHEMA, *key, index_option=detail)
