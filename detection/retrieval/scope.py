"""The part of an index that one check may see, and ranked searches in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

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
        wanted = ((Occur.Must, scope.require), (Occur.Must, only), (Occur.MustNot, scope.forbid))
        self._filters = [(occur, _labelled(labels)) for occur, labels in wanted if labels]
        self._counts: dict[Key, int] = {}

    def filtered(self, query: Query) -> Query:
        return Query.boolean_query([(Occur.Must, query), *self._filters]) if self._filters else query

    def count(self, key: Key) -> int:
        if key not in self._counts:
            self._counts[key] = self.searcher.doc_freq(*key)
        return self._counts[key]

    def query(self, keys: Iterable[Key]) -> Query:
        clauses: list[tuple[Occur, Query]] = []
        postings = 0
        for count, key in sorted((self.count(key), key) for key in set(keys)):
            postings += count
            if postings > POSTINGS and len(clauses) >= FEWEST_KEYS:
                break
            if count:
                clauses.append((Occur.Should, Query.term_query(SCHEMA, *key, index_option="freq")))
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
