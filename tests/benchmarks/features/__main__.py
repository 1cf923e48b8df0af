"""python -m tests.benchmarks.features CORPORA [--size N] [--production]

Prints the seconds that each feature takes. Work in the background is timed until it is done.
"""

import argparse
import contextlib
import json
import re
import statistics
import sys
import time
from pathlib import Path

from tests import texts
from tests.benchmarks.features.material import Material
from tests.benchmarks.web import HOUR, installation, peak_megabytes, seconds
from tests.server import Process, Visitor
from tests.services import Postgres, wait_for


class Tour:
    def __init__(self, server, material):
        self.server, self.material, self.visitor = server, material, server.administrator()
        self.folder = server.data.parent

    @contextlib.contextmanager
    def timing(self, feature):
        started = time.perf_counter()
        yield
        print(f"{time.perf_counter() - started:7.2f}  {feature}", flush=True)

    def pages(self, **paths):
        for name, path in paths.items():
            loads = [seconds(lambda path=path: self.page(path)) for _ in range(3)]
            print(f"{statistics.median(loads):7.2f}  page: {name.replace('_', ' ')}", flush=True)

    def page(self, path):
        return self.visitor.get(path).raise_for_status().text

    def wait(self, path):
        """Polls no faster than a tenth of the time so far, so that it takes little from the workers."""
        started = time.perf_counter()
        while "hx-trigger" in self.page(path):
            time.sleep(0.03 + min(2, (time.perf_counter() - started) / 10))

    def wait_for_indexes(self):
        wait_for(
            lambda: not re.search("Building|Rebuilding|Wiping|Catching", self.page("/status/")), HOUR, 0.3
        )

    def command(self, *arguments, folder=None, env=None, **options):
        Process(folder or self.folder, *arguments, env=env or self.server.settings, **options).run()

    def check_one(self, name, content):
        self.wait(self.visitor.submit("/check/", [(name, content)]).url.path)

    def earlier_years(self):
        self.check_one("first.txt", self.material.earlier[0])
        (self.folder / "earlier.json").write_text(json.dumps(self.material.earlier))
        env = {**self.server.settings, "DJANGO_SETTINGS_MODULE": "plagweb.settings"}
        program = (sys.executable, "-m", "tests.benchmarks.features.history")
        self.command(self.folder / "earlier.json", program=program, env=env)
        self.wait_for_indexes()

    def library(self):
        lines = (
            json.dumps({"title": f"Abstract {n}", "text": t}) for n, t in enumerate(self.material.abstracts)
        )
        (self.folder / "abstracts.jsonl").write_text("\n".join(lines))
        with self.timing("import the abstracts as JSON Lines"):
            path = self.visitor.new_collection([("a.jsonl", (self.folder / "abstracts.jsonl").read_bytes())])
            self.wait(path)
        source = re.search(r"/sources/[\w-]{36}/", self.page(path))[0]
        self.pages(collections="/collections/", collection=path, source=source)
        self.pages(search_of_titles=f"{path}?q=77", search_of_texts=f"{path}?q=granite&in_text=on")
        with self.timing("delete a source and wipe it"):
            self.visitor.submit(f"{source}delete/")
            self.wait(path)
        with self.timing("rebuild the index"):
            self.visitor.submit(f"{path}rebuild/")
            self.wait(path)
        self.collection = path

    def single_checks(self):
        essay = self.material.spare
        self.check_one("warm.txt", essay)
        for name, content in {"txt": essay, "docx": texts.as_docx(essay), "pdf": as_pdf(essay)}.items():
            with self.timing(f"check one {name}"):
                self.check_one(f"essay.{name}", content)

    def new_class(self):
        self.assignment = path = self.visitor.new_assignment(self.collection, search_earlier="on")
        self.course = re.search(r"/courses/[\w-]{36}/", self.page(path))[0]
        names = [f"Student {number}" for number in range(len(self.material.essays))]
        roster = "\n".join(["Name,Email", *(f"{name},{n}@example.org" for n, name in enumerate(names))])
        with self.timing("import a roster"):
            token = {"csrfmiddlewaretoken": self.visitor.cookies["csrftoken"]}
            preview = self.visitor.post(f"{self.course}roster/preview/", data=token, files={"roster": roster})
            signed = re.search(r'name="people" value="([^"]+)', preview.text)[1]
            self.visitor.submit(f"{self.course}roster/import/", people=signed)
        download = {
            f"{name}_{number}_assignsubmission_file/essay.docx": texts.as_docx(essay)
            for number, (name, essay) in enumerate(zip(names, self.material.essays, strict=True))
        }
        with self.timing("preview a Moodle zip of Word files"):
            preview = self.visitor.submit(f"{path}upload/", [("class.zip", texts.as_zip(download))])
        with self.timing("check that class"):
            self.visitor.submit(preview.url.path)
            self.wait(f"{path}?query=nobody")
        assert self.page(f"{path}results.csv").count("Report ready") == len(names)

    def reports(self):
        path = self.assignment
        report = re.search(r"/reports/[\w-]{36}/", self.page(path))[0]
        pair = re.search(r"/reports/[\w-]{36}/beside/[\w-]{36}/", self.page(f"{path}graph/"))[0]
        self.pages(overview=path, graph=f"{path}graph/", spreadsheet=f"{path}results.csv")
        self.pages(report=report, match=f"{report}matches/1/", pair=pair)
        self.pages(HTML_export=f"{report}report.html", PDF_export=f"{report}report.pdf")
        dismissal = re.search(rf"{report}dismiss/\d+/\d+/", self.page(f"{report}matches/1/"))[0]
        with self.timing("dismiss a match"):
            self.visitor.submit(dismissal)
        with self.timing("release every report"):
            self.visitor.submit(f"{path}act/", action="release", everyone="on")
        self.report = report

    def changes(self):
        path, idle = self.assignment, f"{self.assignment}?query=nobody"
        with self.timing("change the class's exclusions"):
            settings = {"title": "Essay", "sharing": "release", "drafts": 3, "search_earlier": "on"}
            self.visitor.submit(f"{path}settings/", collections=self.collection.split("/")[2], **settings)
            self.wait(idle)
        with self.timing("add a late essay"):
            self.visitor.submit(f"{path}upload/", [("late.txt", self.material.late)])
            self.wait(idle)

    def student(self):
        link = re.findall(r"/join/[\w-]+/", self.page(f"{self.course}roster/"))[-1]
        student, password = Visitor(self.server.url), "another long password"
        student.get(link)
        with self.timing("join a course"):
            student.submit(link, name="A student", email="student@example.org", password=password)
        with self.timing("hand in a second draft"):
            student.submit(f"{self.assignment}hand-in/", [("draft.txt", self.material.spare)])
            self.wait(f"{self.assignment}?query=nobody")

    def administration(self):
        self.pages(home="/", course=self.course, roster=f"{self.course}roster/", people="/people/")
        self.pages(audit_log="/audit/", status="/status/", health="/healthz")
        with self.timing("preview a retention period"):
            self.visitor.submit("/retention/", days=1)

    def commands(self, production):
        with self.timing("plagweb backup"):
            self.command("backup", self.folder / "backup.zip")
        with contextlib.ExitStack() as stack:
            folder = self.folder / "restored"
            env = {"PLAGWEB_DATA_DIR": str(folder), "PLAGWEB_CACHE_DIR": str(folder)}
            env |= {"DATABASE_URL": stack.enter_context(Postgres()).url} if production else {}
            with self.timing("plagweb restore"):
                self.command("restore", self.folder / "backup.zip", folder=folder, env=env)
            with self.timing("plagweb vectors train"):
                self.command("vectors", "train", folder=folder, env=env)
            del env["PLAGWEB_CACHE_DIR"]
            with self.timing("plagweb import"):
                self.command("import", "Again", self.folder / "abstracts.jsonl", folder=folder, env=env)

    def deletions(self):
        submission = self.report.replace("reports", "submissions")
        for name, path in {
            "submission": submission,
            "course": self.course,
            "collection": self.collection,
        }.items():
            with self.timing(f"delete a {name} and wipe it"):
                self.visitor.submit(f"{path}delete/")
                self.wait_for_indexes()


def as_pdf(text):
    return texts.as_pdf(text.encode("latin-1", "ignore").decode("latin-1"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--size", type=int, default=100, help="of the class; all else is in proportion")
    parser.add_argument("--production", action="store_true", help="on PostgreSQL and Redis")
    options = parser.parse_args()
    material = Material(options.corpora, options.size)
    with installation(options.production) as server:
        tour = Tour(server, material)
        tour.earlier_years()
        tour.library()
        tour.single_checks()
        tour.new_class()
        tour.reports()
        tour.changes()
        tour.student()
        tour.administration()
        tour.commands(options.production)
        tour.deletions()
        print(f"{peak_megabytes(server):7}  MB at the largest process's peak")


if __name__ == "__main__":
    main()
