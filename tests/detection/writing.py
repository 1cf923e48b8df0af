"""Texts for the tests of words, the index and the aligner."""

from random import Random

from detection.reading import Document
from detection.text import Text, english, lexicon

LIGHTHOUSE = (
    "The lighthouse on Skerry Point was built after a winter in which three colliers broke up on the reef. "
    "Granite for the tower was ferried from the mainland, and the masons could work only at low tide. Its "
    "lamp burned whale oil until paraffin became cheaper, and a clockwork motor turned the heavy lens. Two "
    "keepers shared the watch, trimming the wicks and recording every passing vessel in a ledger. The "
    "station was automated in 1974, when the last family moved back to the village."
)
LIGHTHOUSE_REWRITTEN = (
    "After three coal ships were wrecked on the reef in a single winter, a lighthouse was put up at Skerry "
    "Point. Boats carried granite over from the mainland, though building was possible only while the tide "
    "was out. At first the light was fuelled by whale oil, later by less costly paraffin, with the massive "
    "lens rotated by clockwork. A pair of keepers took turns on duty, tending the flame and noting each "
    "ship that went by. In 1974 the final family returned to the village, because machines had taken over."
)
BEES = (
    "A honeybee colony survives the cold by clustering around its queen. Workers on the outside of the ball "
    "shiver their flight muscles, while those within feed on stored honey. On mild afternoons a few of "
    "them leave the hive to fetch water. By March the queen is laying again, and the first willow pollen "
    "arrives."
)
OPENING = (
    "I have always liked walking along the coast with my grandfather. He tells long stories, and I never "
    "know how many of them are true. Last summer we decided to find out."
)
CLOSING = (
    "We went home on the evening bus, tired and rather hungry. I still have not told him that half of his "
    "dates were wrong. Perhaps it is kinder to keep quiet."
)


def text(written: str) -> Text:
    return Text(Document(written))


def essay_with(passage: str) -> Text:
    return text(f"{OPENING} {passage} {CLOSING}")


def babble(seed: int, sentences: int = 12) -> str:
    """Sentences of random English words. Two seeds have nothing in common but chance."""
    random, small, large = Random(seed), sorted(english.FUNCTION_WORDS), list(lexicon.ranks())[:6000]
    return " ".join(
        " ".join(random.choice(random.choice([small, large])) for _ in range(16)).capitalize() + "."
        for _ in range(sentences)
    )
