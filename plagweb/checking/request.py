"""What the user asked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


class UsageError(Exception):
    """The arguments cannot be acted on. The message says why."""


@dataclass(frozen=True)
class Request:
    paths: list[Path]
    sources: list[Path]
    peers: bool
    pairs: Path | None
    only: Literal["matches", "style", "borders"] | None
    method: str | None
    template: Path | None
    jsonl: bool
    text: bool
    html: Path | None

    @property
    def compares(self) -> bool:
        return self.only in (None, "matches") and bool(self.sources or self.peers or self.pairs)

    def validate(self) -> None:
        if self.text and not self.jsonl:
            raise UsageError("--text needs --jsonl.")
        for folder in self.sources:
            if not folder.exists():
                raise UsageError(f"--sources: there is no folder {folder}.")
