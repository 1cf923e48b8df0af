"""The product as its users run it: real processes, reached over HTTP."""

import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

from tests.services import free_port, wait_for

ROOT = Path(__file__).parent.parent
PASSWORD = "a long and unusual password"


class Process(contextlib.AbstractContextManager):
    """One `plagweb` command. It inherits no setting: what it runs on is given in `env`."""

    def __init__(self, folder, *arguments, env=(), program=(sys.executable, "-m", "plagweb"), cwd=ROOT):
        folder.mkdir(parents=True, exist_ok=True)
        unset = {"DATABASE_URL", "REDIS_URL", "PLAGWEB_URL", "DJANGO_SETTINGS_MODULE"}
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self.data = folder / "data"
        self.settings = {"PLAGWEB_DATA_DIR": str(self.data), **dict(env)}
        self.env = inherited | self.settings
        self.command, self.cwd = [*program, *map(str, arguments)], cwd
        self.log = folder / f"{arguments[0]}.log"

    def __enter__(self):
        self.log.write_text("")
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        if exception[0]:
            print(self.output)

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.env, cwd=self.cwd, stdout=log, stderr=log)

    def run(self, status=0):
        """For a command that ends by itself. Returns what it printed."""
        with self:
            assert self.process.wait() == status
        return self.output

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


class Server(Process):
    def __init__(self, folder, *arguments, command="serve", **options):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        super().__init__(folder, command, "--port", port, *arguments, **options)

    def health(self):
        assert self.process.poll() is None, self.output
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code

    def wait_until_healthy(self):
        wait_for(lambda: self.health() == 200, 280, every=0.3)  # A first start compiles.
        return self

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.output)[0]

    def demo_sign_in(self, role):
        return re.search(rf"{role} +(\S+@\S+) +(\S+)", self.output).groups()

    def administrator(self):
        visitor = Visitor(self.url)
        visitor.get(self.setup_link)
        visitor.submit(self.setup_link, name="Administrator", email="admin@example.org", password=PASSWORD)
        return visitor


class Visitor(httpx.Client):
    """A browser without scripts."""

    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, timeout=300, trust_env=False)

    def submit(self, path, files=(), **fields):
        data = {"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields}
        return self.post(path, data=data, files=[("files", file) for file in files]).raise_for_status()

    def signed_in(self, email="admin@example.org"):
        self.get("/sign-in/")
        self.submit("/sign-in/", username=email, password=PASSWORD)
        return self

    def new_collection(self, files):
        path = self.submit("/collections/", name="Library", open_to_all="on").url.path
        self.submit(f"{path}sources/", files)
        return path

    def new_assignment(self, *collections, **fields):
        course = self.submit("/courses/new/", name="Course").url.path
        chosen = [path.split("/")[-2] for path in collections]
        fields = {"title": "Essay", "sharing": "release", "drafts": 3, "collections": chosen, **fields}
        return self.submit(f"{course}assignments/new/", **fields).url.path

    def wait_until_idle(self, path, seconds=120):
        """A page polls for as long as something on it is unfinished."""
        return wait_for(
            lambda: "hx-trigger" not in (page := self.get(path).raise_for_status().text) and page, seconds
        )
