"""The texts of a benchmark, cut from the corpora."""

import random
from collections import Counter
from itertools import islice

from tests.benchmarks.web import stretches, swapped_among_equals

ESSAY_WORDS, ABSTRACT_WORDS = 750, 150


class Material:
    """For a class of `size`: 30 times as many earlier essays, and 100 times as many abstracts."""

    def __init__(self, corpora, size):
        books = sorted((corpora / "books").iterdir())
        self.earlier = list(islice(stretches(books, ESSAY_WORDS), 30 * size))
        abstracts = [text.split() for text in islice(stretches(books[::-1], ABSTRACT_WORDS), 100 * size)]
        vocabulary = [word for word, _ in Counter(w for words in abstracts for w in words).most_common()]
        swap = swapped_among_equals(vocabulary, random.Random(0)).__getitem__
        self.abstracts = [" ".join(map(swap, words)) for words in abstracts]
        papers = [*sorted(corpora.glob("style-papers/suspicious/*")), *sorted(corpora.glob("honest/upp*/*"))]
        self.spare, self.late, *essays = islice(stretches(papers, ESSAY_WORDS - 100), size + 2)
        # Every fifth essay copies from an abstract and from a classmate.
        self.essays = [
            essay if n % 5 else f"{essay}\n\n{self.abstracts[n]}\n\n{essays[n + 1][1000:1600]}"
            for n, essay in enumerate(essays)
        ]
