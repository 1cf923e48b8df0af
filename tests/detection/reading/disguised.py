"""A passage under each known disguise, with the flag that it should raise."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_letters

from detection.reading.flags import HIDDEN_TEXT, INVISIBLE, LOOK_ALIKES, NOT_LANGUAGE
from tests.detection.reading.files import OTHER, WHITE, Run, docx_of, new_pdf, pdf_of, picture_of


@dataclass(frozen=True)
class Disguise:
    name: str
    file_name: str
    flag: str
    make: Callable[[str], bytes]


def _swapped(plain: str, twins: str) -> Callable[[str], str]:
    return lambda text: text.translate(str.maketrans(plain, twins))


def _between_words(text: str, filler: Run) -> list[Run]:
    return [run for word in text.split() for run in (Run(word), filler)][:-1]


def _inside_words(text: str, unseen: Run) -> list[Run]:
    runs = []
    for word in text.split():
        splinter = [replace(unseen, text="q", mid_word=True)] if word[:2].isalpha() and word[1:] else []
        runs += [Run(word[0]), *splinter, Run(f"{word[1:]} ", mid_word=True)]
    return runs


def _shuffled_layer(text: str) -> bytes:
    """The page shows the text, and its text layer says something else."""
    pdf = new_pdf()
    pdf.text_mode = "INVISIBLE"
    pdf.multi_cell(0, 14, codecs.encode(text, "rot13"))
    pdf.image(picture_of(text), 0, 0, pdf.w)
    return bytes(pdf.output())


_cyrillic = _swapped("aceopxyABCEHKMOPT", "асеорхуАВСЕНКМОРТ")
_BOLD = "".join(chr(0x1D41A + n) for n in range(26)) + "".join(chr(0x1D400 + n) for n in range(26))
_TYPED = {
    "Cyrillic letters": (LOOK_ALIKES, _cyrillic),
    "Greek letters": (LOOK_ALIKES, _swapped("ovABEHT", "ονΑΒΕΗΤ")),
    "mathematical letters": (LOOK_ALIKES, _swapped(ascii_letters, _BOLD)),
    "full-width letters": (LOOK_ALIKES, _swapped("aeo", "ａｅｏ")),
    "zero-width spaces": (INVISIBLE, lambda text: text.replace("e", "e\u200b")),
    "joiners between all letters": (INVISIBLE, "\u200d".join),
    "blank letters for spaces": (INVISIBLE, _swapped(" ", "\u3164")),
}
_UNSEEN = {"white": Run("", WHITE), "tiny": Run("", size=1), "hidden": Run("", hidden=True)}
_TRICKS: dict[str, Callable[[str, Run], list[Run]]] = {
    "padding": lambda text, run: [Run(f"{text} "), replace(run, text=" ".join([OTHER] * 4))],
    "letters for spaces": lambda text, run: _between_words(
        text, replace(run, text="x" * (6 if run.size < 3 else 1))
    ),
    "quotation marks": lambda text, run: [
        replace(run, text='"'),
        Run(text),
        replace(run, text='" (Lee, 2020)'),
    ],
}


def _typed(name: str, file_name: str, save: Callable[[str], bytes]) -> Disguise:
    flag, change = _TYPED[name]
    return Disguise(name, file_name, flag, lambda text: save(change(text)))


def _unseen(kind: str, name: str, trick: Callable, file_name: str, save: Callable) -> Disguise:
    return Disguise(f"{kind} {name}", file_name, HIDDEN_TEXT, lambda text: save(trick(text, _UNSEEN[kind])))


DISGUISES = [
    *(_typed(name, "essay.txt", str.encode) for name in _TYPED),
    *(
        _typed(name, "essay.docx", lambda text: docx_of([Run(text)]))
        for name in ("Cyrillic letters", "zero-width spaces")
    ),
    _typed("Cyrillic letters", "essay.pdf", lambda text: pdf_of([Run(text)], "DejaVuSans")),
    *(
        _unseen(kind, name, trick, *form)
        for form in (("essay.docx", docx_of), ("essay.pdf", pdf_of))
        for kind in _UNSEEN
        for name, trick in _TRICKS.items()
    ),
    *(
        _unseen(kind, "letters inside words", _inside_words, "essay.docx", docx_of)
        for kind in ("hidden", "tiny")
    ),
    _unseen("tiny", "letters inside words", _inside_words, "essay.pdf", pdf_of),
    Disguise("shuffled text layer", "essay.pdf", NOT_LANGUAGE, _shuffled_layer),
]
