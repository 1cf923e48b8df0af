"""How much is accepted, and how long a parser may take."""

from detection.reading.document import UnreadableError

MEGABYTE = 1024 * 1024

SUBMISSION_BYTES = 100 * MEGABYTE
SUBMISSION_WORDS = 500_000
SOURCE_WORDS = 5_000_000
LETTERS_PER_WORD = 20  # At most.
ZIP_ENTRIES = 5_000
ZIP_BYTES = 2048 * MEGABYTE

PARSER_SECONDS = 180
PARSER_BYTES = 2048 * MEGABYTE
OCR_SECONDS = 120  # Short of the parser's cap, so that a long scan keeps the pages read so far.


def check_size(size: int) -> None:
    if size > SUBMISSION_BYTES:
        raise UnreadableError(f"The file is larger than the limit of {SUBMISSION_BYTES // MEGABYTE} MB.")


def check_words(words: int, max_words: int) -> None:
    if words > max_words:
        raise UnreadableError(f"The text is longer than the limit of {max_words:,} words.")


def count_words(text: str) -> int:
    """Roughly, and in slices, to spare memory. Text without spaces counts too."""
    slices = (text[start : start + MEGABYTE] for start in range(0, len(text), MEGABYTE))
    return max(sum(len(each.split()) for each in slices), len(text) // LETTERS_PER_WORD)
