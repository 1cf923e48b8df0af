import math
import os
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Document
from detection.retrieval import (
    DamagedIndexError,
    Entry,
    Index,
    Scope,
    keyword_search,
    passages,
    retrieve,
    writing,
)
from detection.retrieval.listing import Listed
from detection.retrieval.postings import term_keys
from detection.retrieval.shards import merged
from detection.spans import Span
from tests.detection.writing import BEES, LIGHTHOUSE, LIGHTHOUSE_REWRITTEN, babble, essay_with, text


def entry(key: str, written: str, *labels: str) -> Entry:
    return Entry(key, Document(written), labels)


@pytest.fixture
def index(tmp_path):
    index = Index(tmp_path / "index")
    index.rebuild([entry("lighthouse", LIGHTHOUSE, "coast"), entry("bees", BEES, "field")])
    return index


def sources(written: str, scope: Scope, leads=()) -> set[str]:
    return {excerpt.source for excerpt in retrieve(text(written), [scope], leads)}


def found_by(words, scope, limit):
    [hits] = keyword_search([scope], [words], limit)
    return hits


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
    at_once.rebuild(entries)
    backwards.rebuild([])
    for start in (30, 20, 10, 0):
        backwards.update(reversed(entries[start : start + 10]))
    reworded = "Bees get through the cold in a cluster, shivering and eating honey until the willow flowers."
    assert sources(reworded, Scope(at_once)) == sources(reworded, Scope(backwards))
    assert found_by(["queen"], Scope(at_once), 3) == found_by(["queen"], Scope(backwards), 3)


def test_a_scope_ranks_the_same_whatever_else_is_indexed(index):
    scope = Scope(index, forbid=("class",))
    before = found_by(["honey", "queen", "granite"], scope, 5)
    index.update(entry(f"classmate {number}", BEES, "class") for number in range(10))
    assert [hit.source for hit in before] == ["bees", "lighthouse"]
    assert found_by(["honey", "queen", "granite"], scope, 5) == before


def test_keyword_search_ranks_each_source_once(index):
    index.update([entry("twice", f"{BEES} {babble(1)} {BEES}")])
    hits = found_by(["Keepers", "granite", "paraffin", "honey"], Scope(index), 5)
    assert hits[0].passage == LIGHTHOUSE
    assert sorted(hit.source for hit in hits) == ["bees", "lighthouse", "twice"]


def test_adding_a_key_again_replaces_it(index):
    index.update([entry("bees", babble(1)), entry("empty", "")], remove=["lighthouse"])
    assert index.keys() == {"bees", "empty"}
    assert found_by(["honeybee", "lighthouse"], Scope(index), 5) == []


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
    granite = term_keys(text("granite").term_ids)
    with Scope(index).search(granite, np.array([0]), 1) as search:
        index.rebuild([entry("new", BEES)])
        assert [passage.text for passage in search.passages(*search.best(1))] == [LIGHTHOUSE]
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
    assert found_by(["zqxwvkj"], Scope(index), 1) == []


@pytest.mark.parametrize("pattern", ["contents.json", "*.shard"])
def test_damage_is_reported_and_a_rebuild_mends_it(index, pattern):
    next(index.folder.glob(pattern)).write_bytes(b"rubbish")
    assert not index.usable()
    with pytest.raises(DamagedIndexError):
        sources(BEES, Scope(index))
    index.rebuild([entry("bees", BEES)])
    assert sources(BEES, Scope(index)) == {"bees"}


def test_decay_that_leaves_the_size_and_time_alone_is_reported_where_it_breaks_a_search(index):
    [shard] = index.folder.glob("*.shard")
    changed_at = shard.stat().st_mtime_ns
    shard.write_bytes(shard.read_bytes().replace(b"honey", b"\xff" * 5))
    os.utime(shard, ns=(changed_at, changed_at))
    with pytest.raises(DamagedIndexError):
        sources(BEES, Scope(index))
    assert not index.usable()


def test_a_missing_index_is_never_taken_for_an_empty_one(tmp_path):
    index = Index(tmp_path / "none")
    for use in (lambda: sources(BEES, Scope(index)), lambda: index.update([entry("bees", BEES)])):
        with pytest.raises(DamagedIndexError):
            use()
    index.rebuild([])
    assert sources(BEES, Scope(index)) == set()


def test_a_search_that_opens_the_index_during_a_merge_gets_the_new_shard(index, monkeypatch):
    def merge_first(listed, folder):
        monkeypatch.undo()
        index.update([entry("long", babble(1, 100))])
        return listed.opened(folder)

    monkeypatch.setattr(Listed, "opened", merge_first)
    assert index.keys() == {"lighthouse", "bees", "long"}


def test_many_small_commits_leave_few_files(index):
    for number in range(100):
        index.update([entry(f"essay {number}", babble(number))])
    assert len(list(index.folder.glob("*.shard"))) <= 5


CHANGES = st.tuples(
    st.lists(st.tuples(st.sampled_from("abcdef"), st.integers(0, 5), st.sampled_from([0, 3, 40, 200]))),
    st.sets(st.sampled_from("abcdef"), max_size=2),
    st.booleans(),
)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(CHANGES, min_size=1, max_size=5))
def test_any_history_of_changes_ranks_like_one_fresh_build(tmp_path_factory, changes):
    grown, fresh, held = Index(tmp_path_factory.mktemp("a")), Index(tmp_path_factory.mktemp("b")), {}
    grown.rebuild([])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "PIECE_CHARACTERS", 2000)
        with pytest.MonkeyPatch.context() as small_shards:
            small_shards.setattr(writing, "ROWS", 20)
            for added, removed, purges in changes:
                entries = [entry(key, babble(seed, size), f"seed {seed}") for key, seed, size in added]
                grown.update(entries, removed)
                held = {key: held[key] for key in held.keys() - removed} | {e.key: e for e in entries}
                if purges:
                    grown.purge()
        fresh.rebuild(held.values())
    queries = [babble(seed, 2).split() for seed in range(6)]
    assert grown.keys() == held.keys()
    assert keyword_search([Scope(grown, forbid=("seed 1",))], queries, 3) == keyword_search(
        [Scope(fresh, forbid=("seed 1",))], queries, 3
    )


def test_scores_are_bm25(tmp_path):
    index = Index(tmp_path)
    index.rebuild([entry("twice", "granite granite"), entry("once", "granite"), entry("never", "honey")])
    rarity = math.log(1 + (3 - 2 + 0.5) / (2 + 0.5))
    scores = [hit.score for hit in found_by(["granite"], Scope(index), 3)]
    assert scores == pytest.approx([rarity * 2 * 2.2 / (2 + 1.2), rarity], rel=0.05)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text("ab .\n字é", max_size=30), st.integers(1, 200))
def test_passages_hold_every_character_once(motif, repeats):
    written = motif * repeats
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "PIECE_CHARACTERS", 1500)
        shard = merged(list(passages.prepared(entry("key", written))))
    stored = list(shard.passages_at(shard.places, shard.places > 0))
    assert "".join(passage.text for passage in stored) == written
    assert all(written.startswith(passage.text, passage.offset) for passage in stored)


def test_sources_that_share_a_place_hide_no_other_copy(tmp_path):
    keys = [f"{0:032x}", f"{1:032x}", *(f"{number:x}".ljust(32, "e") for number in range(16, 44))]
    index = Index(tmp_path)
    index.rebuild([entry("other", babble(1, 3000)), *(entry(key, BEES) for key in keys)])
    assert sources(BEES, Scope(index)) - {"other"} == set(keys)


def test_decay_anywhere_in_a_shard_is_reported_before_a_merge_passes_it_on(tmp_path):
    index, random = Index(tmp_path), Random(0)
    for _ in range(60):
        index.rebuild([entry("bees", BEES)])
        [shard] = index.folder.glob("*.shard")
        data, changed_at = bytearray(shard.read_bytes()), shard.stat().st_mtime_ns
        data[random.randrange(random.choice([300, len(data)]))] ^= random.randrange(1, 256)
        shard.write_bytes(data)
        os.utime(shard, ns=(changed_at, changed_at))
        with pytest.raises(DamagedIndexError):
            index.update([entry("lighthouse", LIGHTHOUSE)])
