"""What every method hands back, before reasons are added and the curve is thinned."""

from dataclasses import dataclass

from detection.intrinsic.result import Deviation
from detection.spans import Span


@dataclass(frozen=True)
class Verdict:
    foreign: tuple[Span, ...] = ()
    fragments: tuple[Deviation, ...] = ()  # Whatever the method scored, in order; they may overlap.
