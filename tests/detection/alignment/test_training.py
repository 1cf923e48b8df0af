from random import Random

import pytest

from detection.training import planting
from detection.training.disguising import copied
from detection.training.examples import examples_of
from detection.training.scenes import cropped
from tests.detection.writing import babble, text

ESSAYS = {f"essay {number}": text(babble(number)) for number in range(6)}


def everything(features):
    return features[:, 0] > 0


@pytest.mark.parametrize("seed", range(3))
def test_the_truth_of_a_planted_class_points_at_the_planted_words(seed):
    scene = planting.colluding_class(ESSAYS, 3, Random(seed), {"copied": copied}, [40])
    assert len(scene.truth) == 6
    for case in scene.truth:
        own, theirs = case.sides
        assert own.of(scene.texts[case.file].visible) == theirs.of(scene.texts[case.source].visible)
    assert sum(example.case is not None for example in examples_of(scene, everything, Random(0))) >= 6


def test_cropping_keeps_the_truth_on_its_words():
    wording = babble(9, 3)
    scene = planting.replanted((wording, wording), ESSAYS["essay 0"], ESSAYS["essay 1"], Random(0))
    (crop,) = cropped(scene, Random(0))
    assert crop.truth[0].sides[0].of(crop.texts["essay"].visible) == wording
