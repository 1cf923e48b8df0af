"""The command line of `plagweb check`. It imports the engine only after the arguments are understood."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path

from plagweb.checking.request import Request, UsageError

METHOD_HELP = (
    "a paper's method in place of the default. For matches: posng, posng-ssbs, char-ngrams. "
    "For style: nfcp, stamatatos, suarez. For borders: soleman."
)


def main(argv: Sequence[str]) -> int:
    """0 if every file was checked, 1 if one could not be, 2 for a mistake in the arguments."""
    parser = _parser()
    request = Request(**vars(parser.parse_intermixed_args(argv)))
    try:
        from plagweb.checking.output import print_results
        from plagweb.checking.run import results

        with _termination_unwinds(), results(request) as checked:
            return 0 if print_results(checked, request) else 1
    except UsageError as error:
        parser.error(str(error))
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:  # Such as a full disk.
        print(f"{parser.prog}: {error}", file=sys.stderr)
    except BrokenExecutor:
        print(f"{parser.prog}: a worker process was killed, perhaps for lack of memory.", file=sys.stderr)
    return 1


@contextmanager
def _termination_unwinds() -> Iterator[None]:
    """The temporary folder holds student work, so it must go even when the command is terminated."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plagweb check",
        description="Check files for plagiarism, with no server or account.",
        epilog="The exit status is 1 if a file could not be checked. A match is evidence, not a verdict.",
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", type=Path, help="a file, or a folder to read recursively")
    add("--sources", metavar="DIR", action="append", default=[], type=Path, help="sources; may be repeated")
    add("--peers", action="store_true", help="compare the PATHs with each other")
    add("--pairs", metavar="FILE", type=Path, help="align only these lines of SUSPICIOUS SOURCE file names")
    add("--only", choices=["matches", "style", "borders"], help="skip the other analyses")
    add("--method", metavar="NAME", help=METHOD_HELP)
    add("--template", metavar="FILE", type=Path, help="the assignment's prompt, whose text does not count")
    add("--jsonl", action="store_true", help="print a line of JSON for each file instead of a table")
    add("--text", action="store_true", help="with --jsonl, add the extracted text")
    add("--html", metavar="DIR", type=Path, help="write a self-contained report for each file")
    return parser
