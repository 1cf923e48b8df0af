import argparse
from pathlib import Path

import msgspec
import numpy as np

from detection.intrinsic.background import Background
from detection.intrinsic.network import Network
from detection.intrinsic.weights import FOLDER
from detection.training.style.background import fit_background
from detection.training.style.networks import Example, fit_gaps, fit_passages
from detection.training.style.papers import fit_papers
from detection.training.style.patchwork import patchworks
from detection.training.style.splicing import samples_of, spliced
from detection.training.style.writings import arabic_writings, english_writings, pieced_essays

SEED = 0
PAPER_DOCUMENTS = 200
PAPER_WORDS = 1500  # The papers fit their methods to documents that are many windows long.


def train(corpora: Path, folder: Path) -> None:
    random = np.random.default_rng(SEED)
    examples: list[Example] = []
    for language, writings in (("en", english_writings(corpora)), ("ar", arabic_writings(corpora))):
        samples = list(samples_of(writings))
        background, documents = fit_background(samples), spliced(samples, random)
        _save(background, folder / f"background-{language}.npz")
        long = [document for document in documents if document.traits.words.sum() >= PAPER_WORDS]
        some = [document.written() for document in long[:: max(1, len(long) // PAPER_DOCUMENTS)]]
        settings = msgspec.json.encode(fit_papers(some, language))
        (folder / f"papers-{language}.json").write_bytes(msgspec.json.format(settings) + b"\n")
        if language == "en":
            documents += [document for essay in pieced_essays(corpora) for document in patchworks(*essay)]
        examples += [(document, background) for document in documents]
    gaps = fit_gaps(examples, random)
    _save(gaps, folder / "gaps.npz")
    _save(fit_passages(examples, gaps, random), folder / "passages.npz")


def _save(arrays: Background | Network, path: Path) -> None:
    np.savez_compressed(path, allow_pickle=False, **vars(arrays))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuilds the weights of the style analysis.")
    parser.add_argument("corpora", type=Path, help="the folder that holds the unpacked corpora")
    train(parser.parse_args().corpora, FOLDER)
