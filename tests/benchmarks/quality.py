"""Runs `plagweb check` on corpora with its default settings, and scores what it prints.

    python -m tests.benchmarks.quality CORPORA [NAME...] [--part held-back] [--one-in N] [--keep DIR]

Other options, such as `--method posng` or a further `--sources DIR`, go to the command.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from detection.training.split import HELD_BACK_CLASSES, held_back
from tests.benchmarks.figures import figures, rows_of, truth_of


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("names", nargs="*", help="such as pan13, honest or honest/uppsala-a1; by default all")
    parser.add_argument("--part", choices=["all", "held-back", "tuning"], default="all")
    parser.add_argument("--one-in", type=int, default=1, metavar="N", help="check only every Nth file")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the command's output here")
    options, passed_on = parser.parse_known_args(argv)

    for name in corpus_names(options.corpora, options.names):
        corpus = options.corpora / name
        if not (files := files_of(corpus, options.part)[:: options.one_in]):
            continue
        output, costs = timed([*map(str, files), *arguments_for(corpus), *passed_on])
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / f"{corpus.name}.jsonl").write_bytes(output)
        measured = figures(corpus, rows_of(output.splitlines()))
        rounded = {figure: round(value, 4) for figure, value in measured.items()}
        print(
            json.dumps({"corpus": name, "part": options.part, "files": len(files), **rounded, **costs}),
            flush=True,
        )


def corpus_names(corpora: Path, names: list[str]) -> Iterator[str]:
    found = [*corpora.glob("*/truth.jsonl"), *corpora.glob("honest/*")]
    for name in names or sorted({path.parent.name for path in found}):
        if not (corpora / name).is_dir():
            sys.exit(f"There is no corpus {corpora / name}.")
        yield from (
            sorted(f"honest/{path.name}" for path in corpora.glob("honest/*")) if name == "honest" else [name]
        )


def files_of(corpus: Path, part: str) -> list[Path]:
    if truth := truth_of(corpus):
        files = {corpus / "suspicious" / name: held_back(name) for name in truth}
    else:
        files = dict.fromkeys(corpus.iterdir(), corpus.name in HELD_BACK_CLASSES)
    return sorted(file for file, held in files.items() if part in ("all", "held-back" if held else "tuning"))


def arguments_for(corpus: Path) -> list[str]:
    if not (truth := truth_of(corpus)):
        return ["--peers"]
    if (corpus / "sources").exists():
        pairs = ["--pairs", str(corpus / "pairs")] if (corpus / "pairs").exists() else []
        return ["--sources", str(corpus / "sources"), "--only", "matches", *pairs]
    return ["--only", "borders" if "borders" in next(iter(truth.values())) else "style"]


def timed(arguments: list[str]) -> tuple[bytes, dict[str, float]]:
    """The command's output, and what the whole process cost with its children."""
    cpu, wall = _cpu_seconds(), time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "plagweb", "check", *arguments, "--jsonl"], stdout=subprocess.PIPE
    )
    if done.returncode:
        sys.exit(f"plagweb check ended with status {done.returncode}.")
    costs = {"cpu_seconds": _cpu_seconds() - cpu, "wall_seconds": time.perf_counter() - wall}
    return done.stdout, {name: round(seconds, 1) for name, seconds in costs.items()}


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main(sys.argv[1:])
