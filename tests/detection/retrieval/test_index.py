import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Document
from detection.retrieval import DamagedIndexError, Entry, Index, Scope, keyword_search, passages, retrieve
from detection.spans import Span
from tests.detection.writing import BEES, LIGHTHOUSE, LIGHTHOUSE_REWRITTEN, babble, essay_with, text


def entry(key: str, written: str, *labels: str) -> Entry:
    return Entry(key, Document(written), labels)


@pytest.fixture
def index(tmp_path):
    index = Index(tmp_path / "index")
    index.update([entry("lighthouse", LIGHTHOUSE, "coast"), entry("bees", BEES, "field")])
    return index


def sources(written: str, scope: Scope, leads=()) -> set[str]:
    return {excerpt.source for excerpt in retrieve(text(written), [scope], leads)}


def test_a_reworded_passage_brings_its_part_of_a_long_source(index):
    book = f"{babble(1, 1500)} {LIGHTHOUSE} {babble(2, 1500)}"
    index.update([entry("book", book)], remove=["lighthouse"])
    excerpts = [
        found
        for found in retrieve(essay_with(LIGHTHOUSE_REWRITTEN), [Scope(index)])
        if found.source == "book"
    ]
    assert any(LIGHTHOUSE in excerpt.text.visible for excerpt in excerpts)
    assert all(book.startswith(excerpt.text.visible, excerpt.offset) for excerpt in excerpts)
    assert sum(len(excerpt.text.visible) for excerpt in excerpts) < len(book) / 3


def test_labels_and_keys_limit_a_search(index):
    both = f"{LIGHTHOUSE} {BEES}"
    assert sources(both, Scope(index)) == {"lighthouse", "bees"}
    assert sources(both, Scope(index, require=("field", "town"))) == {"bees"}
    assert sources(both, Scope(index, forbid=("bees",)), leads=["bees"]) == {"lighthouse"}
    assert sources(both, Scope(index, confirm=lambda keys: keys - {"lighthouse"})) == {"bees"}


def test_forbidden_drafts_cannot_crowd_out_the_source(index):
    index.update(entry(f"draft {number}", LIGHTHOUSE_REWRITTEN, "mine") for number in range(100))
    assert "lighthouse" in sources(LIGHTHOUSE_REWRITTEN, Scope(index, forbid=("mine",)))


def test_all_thirty_sources_of_one_passage_are_found(index):
    index.update(entry(f"copy {n}", f"{babble(n)} {LIGHTHOUSE} {babble(100 + n)}") for n in range(30))
    assert sources(LIGHTHOUSE, Scope(index)) >= {f"copy {number}" for number in range(30)}


def test_a_lead_is_looked_into_even_when_others_rank_higher(index):
    index.update(entry(f"copy {number}", LIGHTHOUSE_REWRITTEN) for number in range(20))
    assert "lighthouse" not in sources(LIGHTHOUSE_REWRITTEN, Scope(index))
    assert "lighthouse" in sources(LIGHTHOUSE_REWRITTEN, Scope(index), leads=["lighthouse"])


def test_the_order_of_indexing_changes_nothing(tmp_path):
    entries = [entry(f"source {n}", f"{babble(n % 7, 6)} {BEES}") for n in range(40)]
    at_once, backwards = Index(tmp_path / "a"), Index(tmp_path / "b")
    at_once.update(entries)
    for start in (30, 20, 10, 0):
        backwards.update(reversed(entries[start : start + 10]))
    reworded = "Bees get through the cold in a cluster, shivering and eating honey until the willow flowers."
    assert sources(reworded, Scope(at_once)) == sources(reworded, Scope(backwards))
    assert keyword_search([Scope(at_once)], ["queen"], 3) == keyword_search([Scope(backwards)], ["queen"], 3)


def test_an_isolated_scope_ranks_the_same_whatever_else_is_indexed(index):
    scope = Scope(index, forbid=("class",), isolated=True)
    before = keyword_search([scope], ["honey", "queen", "granite"], 5)
    index.update(entry(f"classmate {number}", BEES, "class") for number in range(10))
    assert [hit.source for hit in before] == ["bees", "lighthouse"]
    assert keyword_search([scope], ["honey", "queen", "granite"], 5) == before


def test_keyword_search_ranks_each_source_once(index):
    index.update([entry("twice", f"{BEES} {babble(1)} {BEES}")])
    hits = keyword_search([Scope(index)], ["Keepers", "granite", "paraffin", "honey"], 5)
    assert hits[0].passage == LIGHTHOUSE
    assert sorted(hit.source for hit in hits) == ["bees", "lighthouse", "twice"]


def test_adding_a_key_again_replaces_it(index):
    index.update([entry("bees", babble(1)), entry("empty", "")], remove=["lighthouse"])
    assert index.keys() == {"bees", "empty"}
    assert keyword_search([Scope(index)], ["honeybee", "lighthouse"], 5) == []


@pytest.mark.parametrize("write", [Index.update, Index.rebuild])
def test_a_write_that_fails_changes_nothing(index, write):
    def entries():
        yield entry("half", BEES)
        assert index.keys() == {"lighthouse", "bees"}
        raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        write(index, entries())
    index.update([entry("later", BEES)])
    assert index.keys() == {"lighthouse", "bees", "later"}


def test_a_search_under_way_survives_a_rebuild(index):
    with index.searcher() as searcher:
        index.rebuild([entry("new", BEES)])
        assert searcher.doc_freq("key", "lighthouse") == 1
    assert index.keys() == {"new"}


@pytest.mark.parametrize("alone", [True, False])
def test_purging_takes_removed_text_off_the_disk(index, alone):
    def on_disk() -> bool:
        return any(b"zqxwvkj" in file.read_bytes() for file in index.folder.rglob("*") if file.is_file())

    index.update([entry("secret", "zqxwvkj"), *([] if alone else [entry("other", babble(1))])])
    assert on_disk()
    index.update(remove=["secret"])
    index.purge()
    assert not on_disk()
    assert sources(f"{LIGHTHOUSE} {BEES}", Scope(index, require=("field",))) == {"bees"}


def test_hidden_text_is_not_indexed(index):
    index.rebuild([Entry("masked", Document("open zqxwvkj", hidden=(Span(5, 12),)))])
    assert keyword_search([Scope(index)], ["zqxwvkj"], 1) == []


@pytest.mark.parametrize("pattern", ["live", "*/meta.json", "*/*.term", "*/*.store"])
def test_damage_is_reported_and_a_rebuild_mends_it(index, pattern):
    next(index.folder.glob(pattern)).write_bytes(b"rubbish")
    assert not index.usable()
    with pytest.raises(DamagedIndexError):
        sources(BEES, Scope(index))
    index.rebuild([entry("bees", BEES)])
    assert sources(BEES, Scope(index)) == {"bees"}


def test_an_index_that_was_never_written_is_empty(tmp_path):
    index = Index(tmp_path / "none")
    assert (index.usable(), index.keys(), index.size_bytes()) == (False, set(), 0)
    assert sources(BEES, Scope(index)) == set()


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text("ab .\n字é", max_size=30), st.integers(1, 200))
def test_passages_hold_every_character_once(motif, repeats):
    written = motif * repeats
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "PIECE_CHARACTERS", 1500)
        stored = [(p["offset"][0], p["text"][0].decode()) for p in passages.passages(entry("key", written))]
    assert "".join(piece for _, piece in stored) == written
    assert all(written.startswith(piece, offset) for offset, piece in stored)
