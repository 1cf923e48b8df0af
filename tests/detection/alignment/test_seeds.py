from random import Random

import numpy as np
import pytest

from detection.alignment.pool import Pool
from detection.alignment.prose import Prose
from detection.alignment.seeds import find_seeds
from tests.detection.writing import text

COMMON = "school garden window river market winter doctor letter bridge island kitchen forest"
SENTENCE = "Marmalade school garden window river gargoyle market winter doctor letter."


def filler(random):
    triples = (" ".join(random.sample(COMMON.split(), 3)) for _ in range(40))
    return " ".join(f"{triple} and so it was with them all." for triple in triples)


@pytest.mark.parametrize("seed", range(3))
def test_common_words_count_wherever_the_source_stands_in_a_large_pool(seed):
    random = Random(seed)
    others, source = [Prose(text(filler(random))) for _ in range(60)], Prose(text(SENTENCE))
    scores = []
    for place in (0, 30, 60):
        pool = Pool([*others[:place], source, *others[place:]], range(61))
        seeds, _ = find_seeds(Prose(text(SENTENCE)), pool, np.zeros(61, np.bool_))
        scores += seeds.scores[seeds.members == place].tolist()
    assert scores == [scores[0]] * 3
