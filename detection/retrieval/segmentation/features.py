"""What the default model sees at each sentence boundary. None of it needs a tagger or another model."""

import numpy as np
from scipy.sparse import csr_array

from detection.retrieval.segmentation.windows import bags, cosines, trigram_bags
from detection.text import Text
from detection.text.arrays import Floats, Ints

WINDOWS = [(size, size) for size in (1, 2, 4, 8, 16)]
HABIT_WINDOWS = (3, 6, 12, 24)
NEIGHBOURS = 4  # Boundaries on either side, against which a boundary has to stand out.
LAYOUT_NEIGHBOURS = 10
CONTEXT = 5  # Sentences that a single sentence is compared with.
EDGE_WORDS = 200

POINTS_BACK = "it its this these that those they their them he his she her such another other both each some"
CONNECTS = "and but so or however also then thus therefore because yet furthermore moreover finally instead"
WORD_HABITS = (
    "you your youre youll",
    "i my me im",
    "we our us",
    "he his she her",
    "was were had",
    "is are has",
    "can may will should",
    "the of",
)
MARK_HABITS = (",", "(", "'’", "?!")


def boundary_features(text: Text) -> Floats:
    """A row for each boundary between two sentences."""
    content = text.is_content
    stems = bags(text, text.words[content, 0], text.term_ids[content], _rarity(text)[content] ** 2)
    columns = [
        *_cohesion(_weighted(stems, power=0.5)),
        *_cohesion(_weighted(trigram_bags(text), power=1)),
        *_habit_changes(text),
        *_layout(text),
        *_cues(text),
    ]
    return np.column_stack(columns).astype(np.float32)


def _rarity(text: Text) -> np.ndarray:
    return np.asarray(-np.log(text.frequencies))


def _weighted(counts: csr_array, power: float) -> csr_array:
    sentences_with = np.bincount(counts.indices)[counts.indices]
    weights = np.sqrt(counts.data) * np.log((counts.shape[0] + 1) / sentences_with) ** power
    return csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)


def _cohesion(sentences: csr_array) -> list[np.ndarray]:
    """How alike the two sides are, and whether the two sentences at the boundary lean away from it."""
    *across, next_back, last_ahead = cosines(sentences, [*WINDOWS, (CONTEXT, 1), (1, CONTEXT)]).T
    next_ahead, last_back = np.append(last_ahead[1:], 0), np.append(0, next_back[:-1])
    pull = next_ahead - next_back + last_back - last_ahead
    return [*across, *map(_standing_out, across), next_back, last_ahead, next_ahead, last_back, pull]


def _habit_changes(text: Text) -> list[np.ndarray]:
    """The mean squared z-score of the differences between the two sides' rates."""
    counts, lengths = _habit_counts(text), _lengths(text)[:, None]
    surplus = counts - lengths * counts.sum(axis=0) / lengths.sum()
    surplus /= (surplus / np.sqrt(lengths)).std(axis=0) + 1e-6
    changes = []
    for size in HABIT_WINDOWS:
        (left, right), (left_words, right_words) = _sides(surplus, size), _sides(lengths, size)
        squares = (left / left_words - right / right_words) ** 2 / (1 / left_words + 1 / right_words)
        changes.append(np.log(squares.mean(axis=1) + 0.1))
    return [*changes, *map(_standing_out, changes)]


def _habit_counts(text: Text) -> np.ndarray:
    initials = [text.visible[start] for start in text.words[:, 0].tolist()]
    of_words = [
        *(_among(text.forms, habit) for habit in WORD_HABITS),
        text.is_content,
        _rarity(text),
        np.diff(text.words)[:, 0],
        np.char.isupper(initials),
        np.char.isdigit(initials),
    ]
    written = [text.visible[start:end] for start, end in text.sentences.tolist()]
    marks = [[sum(map(sentence.count, habit)) for sentence in written] for habit in MARK_HABITS]
    return np.column_stack([_per_sentence(text, np.column_stack(of_words)), *marks, np.ones(len(written))])


def _layout(text: Text) -> list[np.ndarray]:
    """Only whether a line ends at the boundary: the kind and amount of white space say nothing."""
    gaps = zip(text.sentences[:-1, 1].tolist(), text.sentences[1:, 0].tolist(), strict=True)
    breaks = np.array(["\n" in text.visible[start:end] for start, end in gaps], np.int64)
    paragraphs = np.append(0, breaks.cumsum())
    sizes = np.log(np.bincount(paragraphs, _lengths(text)))[paragraphs]
    rate = _local_mean(breaks, LAYOUT_NEIGHBOURS)
    position = text.sentence_words[1:, 0]
    from_edge = np.minimum(np.minimum(position, len(text.words) - position), EDGE_WORDS)
    return [breaks, breaks * np.log(rate + 0.02), (1 - breaks) * rate, sizes[:-1], sizes[1:], from_edge]


def _cues(text: Text) -> list[np.ndarray]:
    """How the sentences on either side open and close."""
    firsts, lengths = text.sentence_words[:, 0], _lengths(text)
    openers = [text.forms[first] for first in firsts.tolist()]
    cues = [
        np.log(lengths),
        _among(openers, POINTS_BACK),
        _among(openers, CONNECTS),
        text.is_content[firsts],
        np.array([text.visible[end - 1] == "." for end in text.sentences[:, 1].tolist()]),
        _per_sentence(text, _rarity(text)) / lengths,
    ]
    return [side for cue in cues for side in (cue[:-1], cue[1:])]


def _lengths(text: Text) -> Ints:
    return np.diff(text.sentence_words)[:, 0]


def _per_sentence(text: Text, of_words: np.ndarray) -> np.ndarray:
    return np.add.reduceat(of_words.astype(np.float64), text.sentence_words[:, 0])


def _among(forms: list[str], words: str) -> np.ndarray:
    return np.fromiter(map(set(words.split()).__contains__, forms), np.bool_, len(forms))


def _sides(values: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """For each boundary, the sums of the rows of `size` sentences before it and after it."""
    sums = np.pad(values.cumsum(axis=0), ((1, 0), (0, 0)))
    middle = np.arange(1, len(values))
    left, right = np.maximum(middle - size, 0), np.minimum(middle + size, len(values))
    return sums[middle] - sums[left], sums[right] - sums[middle]


def _standing_out(values: np.ndarray) -> np.ndarray:
    return np.asarray(values - _local_mean(values, NEIGHBOURS))


def _local_mean(values: np.ndarray, reach: int) -> np.ndarray:
    width = 2 * reach + 1
    return np.convolve(np.pad(values, reach, "symmetric"), np.ones(width) / width, "valid")
