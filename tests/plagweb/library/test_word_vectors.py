import io

import pytest
from django.core.management import CommandError, call_command

from detection.text import vectors
from plagweb.library import word_vectors
from tests import texts


@pytest.fixture(autouse=True)
def own_file(tmp_path, monkeypatch):
    for module in (vectors, word_vectors):
        monkeypatch.setattr(module, "own_vectors_file", lambda: tmp_path / "own.bin")
    yield tmp_path / "own.bin"
    vectors.word_vectors.cache_clear()


def in_use_after(*arguments):
    call_command("vectors", *map(str, arguments), stdout=io.StringIO())
    vectors.word_vectors.cache_clear()
    return vectors.word_vectors()


def test_a_word2vec_file_comes_into_use(tmp_path):
    (tmp_path / "mine.txt").write_text("3 2\nlinden 1 0\nlime 1 0.1\ntax 0 1\n")
    assert in_use_after("load", tmp_path / "mine.txt").most_similar("linden")[0][0] == "lime"


def test_a_file_of_another_kind_is_refused_and_changes_nothing(tmp_path, own_file):
    (tmp_path / "essay.txt").write_text(texts.SHADE)
    with pytest.raises(CommandError, match="not a word2vec file"):
        in_use_after("load", tmp_path / "essay.txt")
    assert not own_file.exists()


def test_vectors_are_trained_on_the_collections_and_can_be_reset(school, own_file):
    with pytest.raises(CommandError, match="too little text"):
        in_use_after("train")
    school.add_source("shade.txt", f"{texts.SHADE} {texts.HANDBOOK} Zyzzyva.")
    trained = in_use_after("train", "Library")
    assert ("tree" in trained, "zyzzyva" in trained) == (True, False)
    call_command("vectors", "reset", stdout=io.StringIO())
    assert not own_file.exists()
