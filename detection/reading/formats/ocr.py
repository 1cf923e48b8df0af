"""Reading pictures of text with Tesseract, where it is installed."""

import csv
import io
import os
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import groupby
from statistics import fmean, median

from PIL.Image import Image

from detection.reading import limits
from detection.reading.formats.lines import Line

CONFIDENT = 55  # Of 100. Below it lie photographs, handwriting and languages that Tesseract was not given.
_NOT_INSTALLED = "this server has no Tesseract to read pictures of text"
_OUT_OF_TIME = "the time for reading pictures of text ran out"
_ILLEGIBLE = "no text could be made out"


class Reader:
    """Reads one file's pictures within a time budget, and remembers those that it could not."""

    def __init__(self) -> None:
        self.deadline = time.monotonic() + limits.OCR_SECONDS
        self.failures: dict[tuple[str, str], set[int]] = defaultdict(set)  # By noun and cause.

    def lines(self, draw: Callable[[], Image], noun: str, number: int, scale: float = 1) -> list[Line]:
        """The noun and the number name the picture if it is not read. `scale` is pixels to the point."""
        lines = [] if self._obstacle() else _lines(self._recognised(draw()), scale)
        if not lines:
            self.failures[noun, self._obstacle() or _ILLEGIBLE].add(number)
        return lines

    def unread(self) -> list[str]:
        return [
            f"{noun}{'s' * (len(numbers) > 1)} {_ranges(sorted(numbers))} could not be read: {cause}."
            for (noun, cause), numbers in self.failures.items()
        ]

    def _obstacle(self) -> str:
        if not shutil.which("tesseract"):
            return _NOT_INSTALLED
        return _OUT_OF_TIME if time.monotonic() >= self.deadline else ""

    def _recognised(self, picture: Image) -> str:
        # Never a user's own bytes: Tesseract takes what it does not know for a list of files to open.
        picture.save(graymap := io.BytesIO(), "PPM")
        command = [
            "tesseract",
            "stdin",
            "stdout",
            "-l",
            os.environ.get("PLAGWEB_OCR_LANGUAGES", "eng"),
            "tsv",
        ]
        try:
            done = subprocess.run(
                command,
                input=graymap.getvalue(),
                capture_output=True,
                timeout=self.deadline - time.monotonic(),
            )
        except subprocess.TimeoutExpired:
            return ""
        return done.stdout.decode(errors="replace")


def _lines(table: str, scale: float) -> list[Line]:
    rows = csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    found = [row for row in rows if (row["text"] or "").strip()]
    rows_by_line = [
        [*words] for _, words in groupby(found, lambda r: (r["block_num"], r["par_num"], r["line_num"]))
    ]
    legible = [words for words in rows_by_line if fmean(float(word["conf"]) for word in words) >= CONFIDENT]
    if 2 * sum(map(len, legible)) <= len(found):
        return []
    # Measured heights waver with the letters of a line, so the page gets one size.
    size = 1.15 * median(int(word["height"]) for word in found) / scale
    return [
        Line(
            " ".join(word["text"] for word in words),
            left=min(int(word["left"]) for word in words) / scale,
            right=max(int(word["left"]) + int(word["width"]) for word in words) / scale,
            y=median(int(word["top"]) + int(word["height"]) for word in words) / scale,
            size=size,
        )
        for words in legible
    ]


def _ranges(numbers: list[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
