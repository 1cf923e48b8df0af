import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from detection.text import ModelUnavailableError, Skipped, Text, tagging, vectors
from detection.text.models import SENTENCE_MODEL, Model, cache_folder
from detection.text.trees import Trees
from detection.training.trees import exported
from tests.detection.writing import BEES, LIGHTHOUSE, text


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAGWEB_CACHE_DIR", str(tmp_path))


@pytest.mark.usefixtures("empty_cache")
def test_a_model_is_downloaded_once_however_many_ask():
    downloads = []

    def download(scratch):
        downloads.append(scratch)
        scratch.mkdir()
        (scratch / "weights").write_text("whole")
        return scratch

    model = Model("tiny", "guessing", download)
    with ThreadPoolExecutor(4) as threads:
        contents = list(threads.map(lambda _: (model.folder() / "weights").read_text(), range(4)))
    assert contents == ["whole"] * 4
    assert len(downloads) == 1


@pytest.mark.usefixtures("empty_cache")
def test_a_broken_download_is_reported_and_neither_used_nor_retried_at_once():
    downloads = []

    def download(scratch):
        downloads.append(scratch)
        scratch.mkdir()
        raise ConnectionError

    model = Model("tiny", "guessing", download)
    with pytest.raises(ModelUnavailableError):
        model.folder()
    assert model.missing() == [Skipped("guessing", "The model tiny could not be downloaded.")]
    assert len(downloads) == 1


def test_tags_and_noun_phrases():
    sample = text("The old keeper didn't trim the wicks.")
    assert tagging.penn_tags(sample) == ["DT", "JJ", "NN", "VBD", "VB", "DT", "NNS"]
    assert [span.of(sample.visible) for span in tagging.noun_phrases(sample)] == [
        "The old keeper",
        "the wicks",
    ]


def test_sentence_vectors_follow_meaning():
    first, same, other = vectors.sentence_vectors(text("The ship sank. A vessel went down. Bees make honey."))
    assert first @ same > first @ other + 0.3


def test_a_sentence_vector_does_not_depend_on_its_company():
    sample = text(BEES)
    alone = vectors.sentence_vectors(text(BEES), sample.sentences[2:3])
    assert np.array_equal(alone[0], vectors.sentence_vectors(sample)[2])


def test_a_memo_spares_the_model_but_only_for_its_own_text(monkeypatch):
    sample = text(BEES)
    expected = vectors.sentence_vectors(sample)
    monkeypatch.delattr(vectors, "embedded")
    assert np.array_equal(vectors.sentence_vectors(Text(sample.document, sample.memo())), expected)
    assert Text(text(LIGHTHOUSE).document, sample.memo()).remembered == {}


def test_exported_trees_answer_as_the_model_does(tmp_path):
    rows = np.random.default_rng(0).random((600, 3), np.float32)
    model = HistGradientBoostingClassifier(max_iter=10).fit(rows[:400], rows[:400, 0] > rows[:400, 2])
    exported(model, rows[:10]).save(tmp_path / "trees.npz")
    trees = Trees.load(tmp_path / "trees.npz")
    assert trees.probabilities(rows[400:]) == pytest.approx(model.predict_proba(rows[400:])[:, 1], abs=1e-5)
    with pytest.raises(ValueError, match="not the features"):
        trees.scores(rows[:, :2])


def test_the_sentence_model_starts_no_telemetry(tmp_path):
    assert not SENTENCE_MODEL.missing()
    # A bare environment, since ONNX Runtime may keep quiet by itself where it sees signs of CI.
    kept = {name: value for name, value in os.environ.items() if name.startswith("HF_HUB_")}
    env = {**kept, "HOME": str(tmp_path), "PLAGWEB_CACHE_DIR": str(cache_folder())}
    program = "import plagweb, detection.text.vectors as vectors; vectors._network()"
    subprocess.run([sys.executable, "-c", program], env=env, check=True, timeout=120)
    assert not list(tmp_path.rglob("*onnxruntime*"))
