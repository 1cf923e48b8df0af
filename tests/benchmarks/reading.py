"""Measures reading: sample files, disguises, false flags and a long PDF.

python -m tests.benchmarks.reading CORPORA [--formats DIR]

The formats folder holds sample files and expected.tsv, with the phrases that each must and must not give.
"""

import argparse
import csv
import json
import tempfile
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

from detection.reading import UnreadableError, read, reasons
from tests.benchmarks.figures import rows_of
from tests.benchmarks.quality import timed
from tests.detection.reading.disguised import DISGUISES
from tests.detection.reading.files import new_pdf

PASSAGES = 5
PASSAGE_WORDS = 150
PAGES, LINES = 300, 48


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--formats", type=Path, metavar="DIR")
    options = parser.parse_args()
    if options.formats:
        print(json.dumps(formats(options.formats)), flush=True)
    for measure in (disguises, false_flags, long_pdf):
        print(json.dumps(measure(options.corpora)), flush=True)


def formats(folder: Path) -> dict:
    table = (folder / "expected.tsv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    return {"sample_files": len(rows), "failed": [row["file"] for row in rows if not _passes(folder, row)]}


def _passes(folder: Path, row: dict[str, str]) -> bool:
    try:
        text = " ".join(read((folder / row["file"]).read_bytes(), row["file"]).text.split())
    except UnreadableError as error:
        return "password" in row["exercises"] and str(error) == reasons.LOCKED
    unwanted = row["should_not_contain"]
    return row["must_contain"] in text and not (unwanted and unwanted in text)


def disguises(corpora: Path) -> dict:
    """Passages of student papers, each wholly copied under every disguise, through `plagweb check`."""
    with tempfile.TemporaryDirectory() as scratch:
        essays, sources = Path(scratch, "essays"), Path(scratch, "sources")
        essays.mkdir()
        sources.mkdir()
        made = {}
        for number, words in zip(range(PASSAGES), _papers(corpora), strict=False):
            (sources / f"{number}.txt").write_text(" ".join(words))
            for position, disguise in enumerate(DISGUISES):
                name = f"{number}-{position}-{disguise.file_name}"
                (essays / name).write_bytes(disguise.make(" ".join(words[300 : 300 + PASSAGE_WORDS])))
                made[name] = disguise
        output, _ = timed([str(essays), "--sources", str(sources), "--only", "matches"])
    rows = rows_of(output.splitlines())
    flagged = {name: made[name].flag in {flag["kind"] for flag in row["flags"]} for name, row in rows.items()}
    return {
        "disguises": len(DISGUISES),
        "files": len(rows),
        "flagged": sum(flagged.values()),
        "lowest_similarity": min(row["similarity"] for row in rows.values()),
        "failed": [
            f"{name}: {made[name].name}, {row['similarity']}"
            for name, row in rows.items()
            if row["similarity"] < 0.9 or not flagged[name]
        ],
    }


def false_flags(corpora: Path) -> dict:
    paths = sorted(corpora.glob("honest/*/*.txt"))
    flagged = [path.name for path in paths if read(path.read_bytes(), path.name).flags]
    return {"honest_essays": len(paths), "flagged": flagged}


def long_pdf(corpora: Path) -> dict:
    lines = (line for words in _papers(corpora) for line in textwrap.wrap(" ".join(words), 90))
    pdf = new_pdf()
    for number, line in zip(range(PAGES * LINES), lines, strict=False):
        if number and number % LINES == 0:
            pdf.add_page()
        pdf.text(72, 72 + 14 * (number % LINES), line)
    data = bytes(pdf.output())
    started = time.perf_counter()
    document = read(data, "long.pdf")
    seconds = round(time.perf_counter() - started, 2)
    return {"pdf_pages": len(document.page_starts), "words": len(document.text.split()), "seconds": seconds}


def _papers(corpora: Path) -> Iterator[list[str]]:
    """In ASCII, for a PDF's built-in fonts, and without quotation marks, which excuse a passage."""
    for path in sorted(corpora.glob("style-papers/suspicious/*.txt")):
        yield path.read_bytes().decode("ascii", "ignore").replace('"', "").split()


if __name__ == "__main__":
    main()
