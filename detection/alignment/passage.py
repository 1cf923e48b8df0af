"""A candidate passage: a tiling, and the tokens of it that are taken to be reused."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detection.alignment.tiling import Tiling
from detection.text.arrays import Ints


@dataclass(frozen=True)
class Passage:
    tiling: Tiling
    own: range  # Tokens of the text.
    theirs: range  # Tokens of the source.
    certainty: float = 1.0  # Of the least certain edge.
    confidence: float = 0.0

    @property
    def here(self) -> slice:
        """`own`, counted from the start of the tiling's window."""
        return slice(self.own.start - self.tiling.own.start, self.own.stop - self.tiling.own.start)

    @property
    def there(self) -> slice:
        return slice(
            self.theirs.start - self.tiling.theirs.start, self.theirs.stop - self.tiling.theirs.start
        )

    @cached_property
    def density(self) -> float:
        """Nats of evidence per token. A copy has about four, a free paraphrase about one."""
        return float(self.tiling.own.gains[self.here].mean())

    @property
    def depth(self) -> int:
        """How many tokens come before the passage, in the text where it starts later."""
        return max(self.own.start, self.theirs.start)

    @cached_property
    def shared(self) -> Ints:
        """One row for each shared token: its number in the text and in the source."""
        return self.paired(self.tiling.own.partners)

    def paired(self, counterparts: Ints) -> Ints:
        """Those pairs of the window that lie inside the passage on both sides."""
        theirs = counterparts[self.here]
        inside = np.flatnonzero((theirs >= self.there.start) & (theirs < self.there.stop))
        return np.column_stack([inside + self.own.start, theirs[inside] + self.tiling.theirs.start])

    def offsets(self) -> tuple[int, int, int, int]:
        prose, source = self.tiling.chain.prose, self.tiling.chain.source
        return *prose.offsets(self.own.start, self.own.stop), *source.offsets(
            self.theirs.start, self.theirs.stop
        )
