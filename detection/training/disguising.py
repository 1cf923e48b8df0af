"""Made-up plagiarism: a passage is disguised at random and planted in a host text."""

import re
from collections.abc import Callable, Sequence
from random import Random

from detection.reading import Document
from detection.spans import Span
from detection.text import Text

Disguise = Callable[[str, Sequence[str], Random], str]  # Of a passage, given words to fill in with.


def copied(passage: str, fillers: Sequence[str], random: Random) -> str:
    return passage


def every_fourth_replaced(passage: str, fillers: Sequence[str], random: Random) -> str:
    words = passage.split()
    return " ".join(random.choice(fillers) if number % 4 == 3 else word for number, word in enumerate(words))


def misspelled(passage: str, fillers: Sequence[str], random: Random) -> str:
    def slip(found: re.Match[str]) -> str:
        word, at = found[0], random.randrange(1, len(found[0]) - 1)
        middle = random.choice([word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2]])
        return word[:at] + middle + word[at + 2 :] if random.random() < 0.6 else word

    return re.sub(r"\w{4,}", slip, passage)


def sentences_shuffled(passage: str, fillers: Sequence[str], random: Random) -> str:
    sentences = [passage[start:end] for start, end in Text(Document(passage)).sentences]
    return " ".join(random.sample(sentences, len(sentences)))


def randomly_edited(rate: float) -> Disguise:
    """Replaces, drops, inserts and moves words and short phrases, as the PAN corpora's generator does."""

    def disguise(passage: str, fillers: Sequence[str], random: Random) -> str:
        placed: list[tuple[float, str]] = []
        shift, dropped = 0.0, random.uniform(0.1, 0.5)
        for position, word in enumerate(passage.split()):
            if random.random() < 0.4:
                shift = random.gauss(0, 40 * rate) if random.random() < rate else 0.0
            if random.random() >= rate * (1.1 if len(word) > 3 else 0.8):
                placed.append((position + shift, word))
            elif random.random() >= dropped:
                placed.append((position + shift, random.choice(fillers) + word[len(word.rstrip(".,;!?")) :]))
            if random.random() < rate / 8:
                placed.append((position + shift, random.choice(fillers)))
        return " ".join(word for _, word in sorted(placed)).rstrip(".,;") + "."

    return disguise


def passage_of(text: Text, words: int, random: Random) -> Span:
    """Whole sentences from a random place, of at least that many words if the text has them."""
    firsts, lasts = text.sentence_words.T
    first = random.randrange(max(1, (firsts + words <= lasts[-1]).sum()))
    last = min(len(lasts) - 1, lasts.searchsorted(firsts[first] + words))
    return Span(int(text.sentences[first, 0]), int(text.sentences[last, 1]))


def planted(host: Text, passages: Sequence[str], random: Random) -> tuple[Text, list[Span]]:
    """The host with each passage put before one of its sentences, and where the passages now are."""
    openings = [*host.sentences[:, 0].tolist(), len(host.visible)]
    places = [random.choice(openings) for _ in passages]
    written, position, spans = "", 0, {}
    for number in sorted(range(len(passages)), key=places.__getitem__):
        written += host.visible[position : places[number]]
        written += " " if written[-1:].strip() else ""
        spans[number] = Span(len(written), len(written) + len(passages[number]))
        written += passages[number] + random.choice([" ", " ", "\n\n"])
        position = places[number]
    return Text(Document(written + host.visible[position:])), [spans[n] for n in range(len(passages))]
