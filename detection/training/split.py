"""The one division of every corpus into a part to tune on and a part to report on."""

from hashlib import sha256

# A class is compared as a whole, so it is held back as a whole: one class of each collection.
HELD_BACK_CLASSES = frozenset({"ellipse-individuality", "uppsala-a5"})


def held_back(name: str) -> bool:
    """Whether this item belongs to the third of its corpus that nothing is trained or tuned on.

    The name is a suspicious file's name without its folder, or the first sentence of a pair.
    """
    return int.from_bytes(sha256(name.encode()).digest()[:4]) % 3 == 0
