"""Promises to teachers and students that hold whatever the trained judge says."""

import numpy as np

from detection.alignment.chains import Chain
from detection.alignment.evidence import rarities
from detection.alignment.passage import Passage
from detection.alignment.wording import kind_of

COPIED_TOKENS = 11
COPIED_RARITY = 14.0
PROMPT_TOKENS = 50  # What classmates share beyond this length is not taken for the prompt.
PROMPT_DEPTH = 15
PROMPT_SHARERS = 4
LONG_COPY = 60
MOST = 0.75
STOCK_SHARERS = 2
CLASSMATE_CONFIDENCE = 0.9
CLASSMATE_DENSITY = 1.0
LOPSIDED, LOPSIDED_TOKENS = 1.25, 15
HOPELESS_CONFIDENCE = 0.1
HOPELESS_DENSITY = 0.8


def is_echo(passage: Passage) -> bool:
    """Whether classmates just repeat the prompt: few words, with which both open or which many share."""
    if not passage.tiling.chain.pool.of_peers or min(len(passage.own), len(passage.theirs)) >= PROMPT_TOKENS:
        return False
    is_placed_like_one = passage.depth < PROMPT_DEPTH or _sharers(passage.tiling.chain) >= PROMPT_SHARERS
    return is_placed_like_one and not _is_most_of_both(passage)


def is_obvious_echo(chain: Chain) -> bool:
    """The same, where the seeds alone show it. A class that pastes the prompt has thousands of these."""
    length = chain.seeds.own[-1, 1] - chain.seeds.own[0, 0]
    is_short = length < MOST * min(PROMPT_TOKENS, len(chain.prose))
    return chain.pool.of_peers and is_short and _sharers(chain) >= PROMPT_SHARERS


def is_plain_copy(passage: Passage) -> bool:
    """Whether it is a close copy of distinctive words that are no stock phrase. That always counts."""
    shared = passage.shared[:, 0]
    if len(shared) < COPIED_TOKENS or kind_of(passage) == "paraphrase" or is_echo(passage):
        return False
    is_long = len(passage.own) >= LONG_COPY or _is_most_of_both(passage)
    is_distinctive = rarities(passage.tiling.chain.prose.frequencies[shared]).sum() >= COPIED_RARITY
    return is_distinctive and (is_long or _sharers(passage.tiling.chain) < STOCK_SHARERS)


def may_be_retelling(passage: Passage) -> bool:
    """Classmates retell one reading in one order, so between them a paraphrase must be beyond doubt."""
    if not passage.tiling.chain.pool.of_peers or kind_of(passage) != "paraphrase":
        return False
    return passage.confidence < CLASSMATE_CONFIDENCE or passage.density < CLASSMATE_DENSITY


def is_mutual(passage: Passage) -> bool:
    """Whether it counts for the classmate too. The judge has weighed only this text's side."""
    return len(passage.theirs) <= LOPSIDED * len(passage.own) + LOPSIDED_TOKENS


def is_hopeless(passage: Passage) -> bool:
    """Whether a paraphrase between classmates is too far from that to be worth a closer look."""
    is_weak = passage.confidence < HOPELESS_CONFIDENCE or passage.density < HOPELESS_DENSITY
    return passage.tiling.chain.pool.of_peers and is_weak


def is_beyond_language(passage: Passage) -> bool:
    """Whether it is a paraphrase in a language whose common words are unknown. Any topic may pass for one."""
    return passage.tiling.chain.prose.text.language == "other" and kind_of(passage) == "paraphrase"


def _is_most_of_both(passage: Passage) -> bool:
    chain = passage.tiling.chain
    return len(passage.own) > MOST * len(chain.prose) and len(passage.theirs) > MOST * len(chain.source)


def _sharers(chain: Chain) -> float:
    """How many other sources hold the passage too."""
    return float(np.average(chain.seeds.sharers, weights=chain.seeds.scores))
