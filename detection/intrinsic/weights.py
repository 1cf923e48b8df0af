"""The trained parts of the style analysis, which detection.training.style writes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from detection.intrinsic.background import Background
from detection.intrinsic.network import Network
from detection.intrinsic.papers import nfcp, stamatatos

FOLDER = Path(__file__).parent / "trained"


@dataclass(frozen=True)
class Ensemble:
    background: Background
    gaps: Network
    passages: Network


@dataclass(frozen=True)
class PaperSettings:
    nfcp: nfcp.Settings
    stamatatos: stamatatos.Settings


@cache
def ensemble(language: str) -> Ensemble:
    """The networks see nothing of the language itself, so one pair serves English and Arabic."""
    background = Background(**_arrays(f"background-{language}"))
    return Ensemble(background, Network(**_arrays("gaps")), Network(**_arrays("passages")))


@cache
def paper_settings(language: str) -> PaperSettings:
    return msgspec.json.decode((FOLDER / f"papers-{language}.json").read_bytes(), type=PaperSettings)


def _arrays(name: str) -> dict[str, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return dict(stored)
