"""Times the web app as its users meet it: real processes, default settings, every analysis on.

    python -m tests.benchmarks.web CORPORA [STEP...] [--production]

The steps share one install and run in this order, so those after `import` search the `books` corpus.
Run `sizes` on its own: after other classes it searches them too.
"""

import argparse
import contextlib
import json
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from tests import programs, texts
from tests.server import Server
from tests.services import Postgres, Redis

HOUR = 3600


def seconds(action):
    started = time.perf_counter()
    action()
    return round(time.perf_counter() - started, 2)


def words_of(path):
    return path.read_text(encoding="utf-8", errors="replace").split()


def stretches(paths, length):
    for path in paths:
        words = [word for word in words_of(path) if word.isprintable()]
        yield from (" ".join(words[at : at + length]) for at in range(0, len(words) - length, length))


def swapped_among_equals(vocabulary, rng):
    """Each word but the 200 commonest becomes another of about its frequency."""
    bands = [vocabulary[start : start + 100] for start in range(200, len(vocabulary), 100)]
    swapped = vocabulary[:200] + [word for band in bands for word in rng.sample(band, len(band))]
    return dict(zip(vocabulary, swapped, strict=True))


@contextlib.contextmanager
def installation(production):
    with contextlib.ExitStack() as stack:
        services = {"DATABASE_URL": Postgres, "REDIS_URL": Redis} if production else {}
        env = {name: stack.enter_context(service()).url for name, service in services.items()}
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        yield stack.enter_context(Server(folder, env=env)).wait_until_healthy()


def peak_megabytes(server):
    """Of the largest process still running, by Linux's high-water mark."""
    children = psutil.Process(server.process.pid).children(recursive=True)
    status = "".join(Path(f"/proc/{child.pid}/status").read_text() for child in children)
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", status))) // 1024


class Bench:
    def __init__(self, corpora, server, page):
        self.corpora, self.server, self.page = corpora, server, page
        self.visitor, self.collections = server.administrator(), []
        self.books = sorted((corpora / "books").iterdir())
        cookies = [
            {"name": name, "value": value, "url": server.url} for name, value in self.visitor.cookies.items()
        ]
        page.context.add_cookies(cookies)
        self.papers = iter(sorted((corpora / "style-papers" / "suspicious").iterdir()))
        self.check_one(self.new_essay())  # The first check loads the models.

    def new_essay(self):
        """1,500 words of a student's paper that no earlier step has seen."""
        text = next(path for path in self.papers if len(words_of(path)) > 1500).read_text(encoding="utf-8")
        return re.match(r"(\s*\S+){1500}", text)[0]

    def wait(self, path, pause):
        while "hx-trigger" in self.visitor.get(path).raise_for_status().text:
            time.sleep(pause)

    def check_one(self, text):
        path = self.visitor.submit("/check/", [("essay.txt", text)]).url.path
        self.wait(path, 0.05)
        return path

    def check_class(self, essays):
        path = self.visitor.new_assignment(*self.collections, search_earlier="on")

        def upload_and_wait():
            preview = self.visitor.submit(f"{path}upload/", [("class.zip", texts.as_zip(essays))])
            self.visitor.submit(preview.url.path)
            self.wait(f"{path}?query=nobody", 1.5)  # As often as the page asks.

        took = seconds(upload_and_wait)
        assert self.visitor.get(f"{path}results.csv").text.count("Report ready") == len(essays)
        return path, took

    def generated_class(self, size):
        """Essays of 750 words, dealt in turn from the books, which are not imported yet."""
        books = (words_of(book)[1000:16000] for book in self.books)
        pieces = [(at, words[at : at + 750]) for words in books for at in range(0, len(words) - 750, 750)]
        dealt = sorted(pieces, key=lambda piece: piece[0])[:size]
        return {f"{number}.txt": " ".join(words) for number, (_, words) in enumerate(dealt)}

    def opening_seconds(self, path):
        """The median of five loads in Chromium, each until the page has been drawn."""

        def load():
            self.page.goto(self.server.url + path)
            self.page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")

        return statistics.median(seconds(load) for _ in range(5))

    def step_browser(self):
        """A real class, chosen in the file dialog and watched until its last report."""
        essays = sorted((self.corpora / "honest" / "uppsala-a1").iterdir())
        path = self.visitor.new_assignment(search_earlier="on")
        self.page.goto(self.server.url + path)

        def upload_and_watch():
            self.page.get_by_label("Choose files").set_input_files(essays)
            finished = f"{len(essays)} of {len(essays)} finished"
            expect(self.page.locator("#progress")).to_have_text(finished, timeout=1000 * HOUR)

        took = seconds(upload_and_watch)
        return {
            "essays": len(essays),
            "reports": self.page.get_by_text("Report ready").count(),
            "seconds": took,
        }

    def step_class(self):
        *essays, late = sorted((self.corpora / "honest" / "uppsala-a3").iterdir())
        path, took = self.check_class({essay.name: essay.read_bytes() for essay in essays})

        def hand_in_late():
            self.visitor.submit(f"{path}upload/", [(late.name, late.read_bytes())])
            self.wait(f"{path}?query=nobody", 0.2)

        return {"essays": len(essays), "seconds": took, "late_essay_seconds": seconds(hand_in_late)}

    def step_sizes(self):
        """Classes of three sizes, each deleted before the next so that all search the same sources."""
        measured = {}
        for size in (200, 1000, 2000):
            path, took = self.check_class(self.generated_class(size))
            opens = {"overview": self.opening_seconds(path), "graph": self.opening_seconds(f"{path}graph/")}
            measured[size] = {"seconds": took, **opens}
            self.visitor.submit(f"{path}delete/")
            time.sleep(5 + size / 200)  # The workers shred its files and purge the index.
        return measured

    def step_import(self):
        zipped = texts.as_zip({book.name: book.read_bytes() for book in self.books})

        def import_books():
            self.collections = [self.visitor.new_collection([("books.zip", zipped)])]
            self.visitor.wait_until_idle(self.collections[0], HOUR)

        took = seconds(import_books)
        speed = round(sum(len(words_of(book)) for book in self.books) / took)
        return {"seconds": took, "words_a_second": speed, "index_mb": self.index_megabytes()}

    def step_essay(self):
        return self.essay_seconds()

    def step_busy(self):
        """Single essays while the books are imported a second time."""
        zipped = texts.as_zip({book.name: book.read_bytes() for book in self.books})
        collection = self.visitor.new_collection([("books.zip", zipped)])
        measured = self.essay_seconds(while_busy=collection)
        self.visitor.submit(f"{collection}delete/")
        time.sleep(5)
        return measured

    def essay_seconds(self, while_busy=None):
        times = []
        while len(times) < 20 and (not while_busy or "hx-trigger" in self.visitor.get(while_busy).text):
            essay = self.new_essay()
            times.append(seconds(lambda essay=essay: self.check_one(essay)))
        return {"essays": len(times), "median": statistics.median(times), "slowest": max(times)}

    def step_zip(self):
        """200 stretches of 750 words from student papers, against the books and any earlier class."""
        essays = []
        while len(essays) < 200:
            essays += stretches([next(self.papers)], 750)
        return {"seconds": self.check_class({f"{n}.txt": essay for n, essay in enumerate(essays[:200])})[1]}

    def step_thesis(self):
        """100,000 words of student papers, with 500 passages of 60 words from 50 books among them."""
        rng, own = random.Random(0), []
        while len(own) < 500 * 140:
            own += words_of(next(self.papers))
        books = [words_of(book) for book in rng.sample(self.books, 50)]
        paragraphs = []
        for number in range(500):
            book = books[number % len(books)]
            at = rng.randrange(len(book) - 60)
            paragraphs += [" ".join(own[number * 140 :][:140]), " ".join(book[at : at + 60])]
        started = time.perf_counter()
        path = self.check_one("\n\n".join(paragraphs))
        took = round(time.perf_counter() - started, 1)
        opens = self.opening_seconds(path)
        return {
            "seconds": took,
            "matches": self.page.locator("#essay .badge.match").count(),
            "report_opens": opens,
            "match_opens": seconds(lambda: self.visitor.get(f"{path}matches/1/").raise_for_status()),
            "html_export": seconds(lambda: self.visitor.get(f"{path}report.html").raise_for_status()),
            "pdf_export": seconds(lambda: self.visitor.get(f"{path}report.pdf").raise_for_status()),
        }

    def step_tenfold(self):
        """Single essays and a thesis again, with nine variations of the books added to their collection."""
        vocabulary = [
            word for word, _ in Counter(w for book in self.books for w in words_of(book)).most_common()
        ]
        for seed in range(9):
            swap = swapped_among_equals(vocabulary, random.Random(seed)).__getitem__
            varied = {f"{seed} {book.name}": " ".join(map(swap, words_of(book))) for book in self.books}
            self.visitor.submit(f"{self.collections[0]}sources/", [("varied.zip", texts.as_zip(varied))])
        self.wait(self.collections[0], 3)
        return {"index_mb": self.index_megabytes(), **self.essay_seconds(), "thesis": self.step_thesis()}

    def index_megabytes(self):
        folder = self.server.data / "indexes" / self.collections[0].split("/")[-2].replace("-", "")
        return sum(path.stat().st_size for path in folder.rglob("*")) // 10**6


STEPS = [name.removeprefix("step_") for name in vars(Bench) if name.startswith("step_")]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("steps", nargs="*", help=f"of {', '.join(STEPS)}; by default all")
    parser.add_argument("--production", action="store_true", help="on PostgreSQL and Redis")
    options = parser.parse_args()
    with installation(options.production) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.chromium())
        bench = Bench(options.corpora, server, browser.new_page())
        for step in (step for step in STEPS if step in options.steps or not options.steps):
            measured = getattr(bench, f"step_{step}")()
            print(
                json.dumps({"step": step, "measured": measured, "peak_mb": peak_megabytes(server)}),
                flush=True,
            )


if __name__ == "__main__":
    main()
