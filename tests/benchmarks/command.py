"""Times each option of `plagweb check`: python -m tests.benchmarks.command CORPORA [OPTION...]

The inputs are one essay against ten files, a class of 200 against 207, and a thesis against the same 207.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from detection.pipeline import METHODS
from tests.benchmarks.web import words_of

OPTIONS = [
    "",
    "--peers",
    "--html reports",
    *(f"--only {analysis}" for analysis in METHODS),
    *(f"--only {analysis} --method {method}" for analysis, methods in METHODS.items() for method in methods),
]


def inputs(corpora, folder):
    essays, sources = corpora / "rewrite/suspicious", corpora / "rewrite/sources"
    (folder / "ten").mkdir()
    for source in sorted(sources.iterdir())[:10]:
        shutil.copy(source, folder / "ten")
    words = [word for essay in sorted(essays.iterdir()) for word in words_of(essay)]
    for name, count in {"essay": 1500, "thesis": 100_000}.items():
        paragraphs = (" ".join(words[at : at + 150]) for at in range(0, count, 150))
        (folder / f"{name}.txt").write_text("\n\n".join(paragraphs))
    return {"essay": ("essay.txt", "ten"), "class": (essays, sources), "thesis": ("thesis.txt", sources)}


def cost(folder, *arguments):
    """Seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "plagweb", *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{time.perf_counter() - started:6.2f} s {usage.ru_maxrss // 1024:5} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "options", nargs="*", help="a word of the options to time, such as posng; by default all"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        works = inputs(given.corpora.resolve(), Path(folder))
        print(f"{'--help':40}", cost(folder, "--help").split(" s")[0], "s")
        print(" " * 40, *(f"{name:>17}" for name in works))
        for option in OPTIONS:
            if not given.options or set(given.options) & set(option.split()):
                costs = [
                    cost(folder, "check", path, "--sources", sources, *option.split())
                    for path, sources in works.values()
                ]
                print(f"{option or 'every analysis':40}", *costs, flush=True)


if __name__ == "__main__":
    main()
