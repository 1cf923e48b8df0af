"""Rebuilds the word list and the word frequencies: python -m detection.training.lexicon CORPORA"""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from detection.reading import read
from detection.reading.limits import SOURCE_WORDS
from detection.text import Text, known_words, lexicon
from detection.text.normalising import analysed
from detection.training.split import held_back

# Novels, web pages and student papers get one vote each. Classes stay out, as their prompts would pass
# for common English.
ENGLISH = ("books", "pan13/suspicious", "style-papers/suspicious")
ARABIC = ("exara/suspicious",)
SPELLINGS = 25_000
FEWEST_DOCUMENTS = 4


def main(corpora: Path) -> None:
    lexicon.SPELLINGS_FILE.write_text("")  # The old list must not shape the new one.
    english, arabic = (_mixture(corpora / name for name in names) for names in (ENGLISH, ARABIC))
    spellings = [form for form, _ in english.most_common() if form.isascii() and form.isalpha()]
    spellings = [form for form in spellings if len(form) >= lexicon.SHORTEST_TYPO - 1][:SPELLINGS]
    lexicon.SPELLINGS_FILE.write_text("\n".join(spellings) + "\n", "ascii")
    lexicon.ranks.cache_clear()
    lexicon.by_shortening.cache_clear()
    known_words.forget()
    shares = _by_term(english) | _by_term(arabic)
    terms = np.array([term for term, share in shares.items() if share > lexicon.UNLISTED_FREQUENCY])
    keys, rows = np.unique(lexicon.table_keys(terms), return_index=True)
    log_shares = np.log([shares[term] for term in terms[rows]]).astype(np.float16)
    np.savez_compressed(lexicon.FREQUENCIES_FILE, keys=keys, log_shares=log_shares)


def _mixture(folders: Iterable[Path]) -> Counter[str]:
    votes = [_shares(folder) for folder in folders]
    mixture: Counter[str] = Counter()
    for vote in votes:
        mixture.update({form: share / len(votes) for form, share in vote.items()})
    return mixture


def _shares(folder: Path) -> dict[str, float]:
    counts: Counter[str] = Counter()
    documents: Counter[str] = Counter()
    for path in sorted(folder.iterdir()):
        if not held_back(path.name):
            forms = Text(read(path.read_bytes(), path.name, SOURCE_WORDS)).forms
            counts.update(forms)
            documents.update(set(forms))
    total = counts.total()
    return {form: count / total for form, count in counts.items() if documents[form] >= FEWEST_DOCUMENTS}


def _by_term(shares: Counter[str]) -> Counter[int]:
    terms: Counter[int] = Counter()
    for form, share in shares.items():
        terms.update({analysed(form).facts.term_id: share})
    return terms


if __name__ == "__main__":
    main(Path(sys.argv[1]))
