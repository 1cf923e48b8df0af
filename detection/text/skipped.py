"""An incomplete check never looks clean: what could not run is named."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skipped:
    analysis: str
    reason: str
