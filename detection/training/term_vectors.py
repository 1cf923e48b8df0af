"""Distils MiniLM into one small vector for each common term: python -m detection.training.term_vectors"""

import numpy as np

from detection.alignment.kin import VECTORS_FILE
from detection.reading import Document
from detection.text import Text, lexicon
from detection.text.normalising import analysed
from detection.text.vectors import embedded, quantised, word_pieces

DIMENSIONS = 96
TERMS = 12_000


def main() -> None:
    short = sorted(
        word for word in word_pieces().get_vocab() if len(word) == 3 and word.isascii() and word.isalpha()
    )
    words = Text(Document(" ".join([*lexicon.ranks(), *short])))
    spellings: dict[int, str] = {}
    for row in np.argsort(-words.frequencies, kind="stable"):
        if words.is_content[row] and len(spellings) < TERMS:
            spellings.setdefault(analysed(words.forms[row]).facts.term_id, words.forms[row])
    vectors = np.array([embedded(spelling) for spelling in spellings.values()])
    vectors -= vectors.mean(axis=0)
    _, _, axes = np.linalg.svd(vectors, full_matrices=False)
    keys, rows = np.unique(lexicon.table_keys(np.array(list(spellings))), return_index=True)
    np.savez_compressed(VECTORS_FILE, keys=keys, vectors=quantised(vectors[rows] @ axes[:DIMENSIONS].T))


if __name__ == "__main__":
    main()
