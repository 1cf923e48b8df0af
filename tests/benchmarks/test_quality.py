"""The benchmark's figures, on corpora small enough to work out by hand."""

import json
from math import log2

import pytest

from detection.training.measures import Case, border_accuracy, passage_accuracy
from detection.training.split import held_back
from tests.benchmarks.figures import figures
from tests.benchmarks.quality import files_of, main
from tests.detection.attribution.essays import OWN, PARAGRAPH


def test_plagdet_counts_both_sides_and_punishes_fragments():
    truth = [Case("a", 0, 100, "s", 0, 100), Case("b", 0, 100, "s", 0, 100)]
    halves = [Case("a", 0, 50, "s", 0, 50), Case("a", 50, 100, "s", 50, 100)]
    wrong_place = Case("b", 0, 100, "s", 500, 600)
    accuracy = passage_accuracy(truth, [*halves, wrong_place])
    assert (accuracy.precision, accuracy.recall, accuracy.granularity) == (pytest.approx(2 / 3), 0.5, 2)
    assert accuracy.plagdet == pytest.approx(4 / 7 / log2(3))


def test_a_found_border_accounts_for_one_true_border():
    accuracy = border_accuracy([([1000, 1100], [1050, 5000]), ([], [7])])
    assert (accuracy.precision, accuracy.recall) == (1 / 3, 1 / 2)


def test_a_class_is_judged_by_the_share_of_essays_over_a_tenth(tmp_path):
    results = {}
    for name, matched in (("a", 10), ("b", 30)):
        (tmp_path / name).write_text("x" * 100)
        results[name] = {"file": tmp_path / name, "matches": [{"start": 0, "end": matched}], "style": None}
    assert figures(tmp_path, results) == {"essays_over_10_percent": 0.5, "mean_matched_share": 0.2}


def test_the_command_is_run_and_scored_on_the_chosen_part(tmp_path, capsys):
    corpus, names = tmp_path / "tiny", [f"{number}.txt" for number in range(8)]
    (corpus / "suspicious").mkdir(parents=True)
    (corpus / "sources").mkdir()
    (corpus / "sources" / "book.txt").write_text(PARAGRAPH)
    case = {"start": 0, "end": len(PARAGRAPH), "source": "book.txt", "source_start": 0, "kind": "none"}
    truth = [json.dumps({"file": name, "cases": [case | {"source_end": len(PARAGRAPH)}]}) for name in names]
    (corpus / "truth.jsonl").write_text("\n".join(truth))
    for name in names:
        (corpus / "suspicious" / name).write_text(f"{PARAGRAPH}\n\n{OWN}" if held_back(name) else OWN)

    main([str(tmp_path), "--part", "held-back"])
    printed = json.loads(capsys.readouterr().out)
    assert 0 < printed["files"] == len(names) - len(files_of(corpus, "tuning")) < len(names)
    assert printed["plagdet"] > 0.99
