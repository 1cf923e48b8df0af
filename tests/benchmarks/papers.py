"""F1 of Sánchez-Vega's judge and its baselines on sentence pairs: python -m tests.benchmarks.papers CORPORA

Every judge is the same Naive Bayes, fitted on the tuning part and scored on the held-back part.
"""

import json
import sys
from pathlib import Path

from rapidfuzz.distance import LCSseq
from sklearn.metrics import f1_score

from detection.alignment.papers.char_ngrams import CATEGORIES, dice, features
from detection.reading import Document
from detection.text import Text
from detection.training.char_ngrams import Pair, fitted, sentence_pairs
from detection.training.split import held_back


def all_features(pair: Pair) -> dict[str, list[float]]:
    one, other = (Text(Document(sentence)).forms for sentence in (pair.a, pair.b))
    overlaps = features(pair.b, pair.a)
    return {
        "char-ngrams": overlaps,
        "3-grams alone": overlaps[: len(CATEGORIES)],
        "4-grams alone": overlaps[len(CATEGORIES) :],
        "bag of words": [dice(set(one), set(other))],
        "longest common subsequence": [2 * LCSseq.similarity(one, other) / max(1, len(one) + len(other))],
    }


def main(corpora: Path) -> None:
    rows = [(pair, all_features(pair)) for pair in sentence_pairs(corpora)]
    tuning = [(pair, values) for pair, values in rows if not held_back(pair.a)]
    held = [(pair, values) for pair, values in rows if held_back(pair.a)]
    for name in rows[0][1]:
        judge = fitted([values[name] for _, values in tuning], [pair.paraphrase for pair, _ in tuning])
        verdicts = [judge.log_odds(values[name]) > 0 for _, values in held]
        f1 = f1_score([pair.paraphrase for pair, _ in held], verdicts)
        print(json.dumps({"judge": name, "pairs": len(held), "f1": round(f1, 4)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
