import numpy as np

from detection.spans import Span
from detection.training.style.networks import fit_network
from detection.training.style.patchwork import patchworks
from detection.training.style.splicing import samples_of, spliced
from detection.training.style.writings import Writing
from tests.detection.intrinsic.essays import FOREIGN, HONEST, with_passage


def test_spliced_passages_are_exactly_the_other_authors_sentences():
    samples = list(samples_of([Writing("essays", "host", HONEST), Writing("essays", "donor", FOREIGN)]))
    documents = spliced(samples, np.random.default_rng(0))
    assert {bool(len(document.passages)) for document in documents} == {True, False}
    for document in documents:
        string, passages = document.written()
        marked = " ".join(passage.of(string) for passage in passages)
        assert all((sentence in marked) == (sentence in FOREIGN) for sentence in document.sentences)


def test_the_short_part_of_a_patchwork_is_the_foreign_one():
    string, passage = with_passage(FOREIGN)
    borders = [Span(edge, edge) for edge in (passage.start, passage.end)]
    whole = max(patchworks(string, borders), key=lambda document: len(document.sentences))
    written, [foreign] = whole.written()
    assert foreign.of(written).strip() == FOREIGN


def test_an_exported_network_answers_on_unscaled_evidence():
    random = np.random.default_rng(0)
    evidence = random.normal(100, 20, (20_000, 2)).astype(np.float32)
    network = fit_network(evidence, np.eye(2)[(evidence[:, 0] > 100).astype(int)], random)
    low, high = network.chances(np.array([[70, 100], [130, 100]], np.float32))[:, 1]
    assert low < 0.1 < 0.9 < high
