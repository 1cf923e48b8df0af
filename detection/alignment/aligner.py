"""The default detector's entry points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import joblib
import numpy as np

from detection.alignment.cascade import Models, reused_passages, shipped_models
from detection.alignment.chains import Chain, Gate, find_chains
from detection.alignment.match import Match
from detection.alignment.pool import Pool
from detection.alignment.prose import Prose
from detection.alignment.rules import is_mutual
from detection.alignment.wording import as_match
from detection.text import Excerpt, Skipped, Text
from detection.text.models import SENTENCE_MODEL

MOST_THREADS = 8
TEXTS_AHEAD = 100  # Of the judging. Chains that wait for it take memory.


def align(text: Text, excerpts: Sequence[Excerpt], models: Models | None = None) -> list[Match]:
    """Every source's matches, in the text's order. Matches with different sources may overlap."""
    excerpts, models = in_fixed_order(excerpts), models or shipped_models()
    matches = []
    for passage in reused_passages(source_chains(text, excerpts, models.worth_tiling), models):
        excerpt = excerpts[passage.tiling.chain.member]
        matches.append(as_match(passage, excerpt.source, excerpt.offset))
    return _tidied(matches)


def align_class(
    texts: Mapping[str, Text], authors: Mapping[str, frozenset[str]], models: Models | None = None
) -> dict[str, list[Match]]:
    """Both sides of each passage that two texts share. Texts with an author in common never match."""
    keys, models = class_order(texts), models or shipped_models()
    matches: dict[str, list[Match]] = {key: [] for key in texts}
    gate = partial(models.worth_tiling, class_words=sum(len(text.words) for text in texts.values()))
    for key, chains in zip(keys, class_chains(texts, authors, gate), strict=False):
        for passage in reused_passages(chains, models):
            other = keys[passage.tiling.chain.member]
            matches[key].append(as_match(passage, other))
            if is_mutual(passage):
                matches[other].append(matches[key][-1].mirrored(key))
    return {key: _tidied(found) for key, found in matches.items()}


def skipped_for(text: Text) -> list[Skipped]:
    """The analyses that cannot apply to this text."""
    if text.language == "en":
        return SENTENCE_MODEL.missing()
    if text.language == "ar":
        reason = "It needs English. Arabic is compared by its words and stems, in any order."
        return [Skipped(SENTENCE_MODEL.analysis, reason)]
    return [Skipped("paraphrase", "It needs English or Arabic. Copies and light edits were looked for.")]


def in_fixed_order(excerpts: Iterable[Excerpt]) -> list[Excerpt]:
    worded = (excerpt for excerpt in excerpts if len(excerpt.text.words))
    return sorted(worded, key=lambda excerpt: (excerpt.source, excerpt.offset))


def class_order(texts: Mapping[str, Text]) -> list[str]:
    return sorted((key for key in texts if len(texts[key].words)), key=lambda key: (texts[key].visible, key))


def source_chains(text: Text, excerpts: Sequence[Excerpt], gate: Gate) -> list[Chain]:
    if not excerpts or not len(text.words):
        return []
    numbers = {excerpt.source: number for number, excerpt in enumerate(excerpts)}
    pool = Pool(
        [Prose(excerpt.text) for excerpt in excerpts], [numbers[excerpt.source] for excerpt in excerpts]
    )
    return find_chains(Prose(text), pool, np.zeros(len(excerpts), np.bool_), gate)


def class_chains(
    texts: Mapping[str, Text], authors: Mapping[str, frozenset[str]], gate: Gate
) -> Iterator[list[Chain]]:
    """The chains of each text, in `class_order`."""
    keys = class_order(texts)
    if len(keys) < 2:
        return
    pool = Pool([Prose(texts[key]) for key in keys], range(len(keys)), of_peers=True)
    works = defaultdict(list)
    for number, key in enumerate(keys):
        for author in authors.get(key, ()):
            works[author].append(number)

    def chains_of(number: int) -> list[Chain]:
        barred = np.zeros(len(keys), np.bool_)
        barred[[number, *(work for author in authors.get(keys[number], ()) for work in works[author])]] = True
        return find_chains(pool.members[number], pool, barred, gate)

    # A class is one job, which would leave the other cores idle. The hot loops let go of the interpreter.
    with ThreadPoolExecutor(min(joblib.cpu_count(), MOST_THREADS)) as threads:
        for batch in range(0, len(keys), TEXTS_AHEAD):
            yield from threads.map(chains_of, range(batch, min(batch + TEXTS_AHEAD, len(keys))))


def _tidied(matches: Iterable[Match]) -> list[Match]:
    """Of one source's matches for the same words, the best stays. Classmates find each other twice."""
    kept: defaultdict[str, list[Match]] = defaultdict(list)
    for match in sorted(
        matches, key=lambda match: -match.confidence * sum(p.end - p.start for p in match.pairs)
    ):
        if all(match.overlap(other) < match.length / 2 for other in kept[match.source]):
            kept[match.source].append(match)
    return sorted(
        (m for group in kept.values() for m in group), key=lambda match: (match.start, match.source)
    )
