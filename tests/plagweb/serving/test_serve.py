"""The commands, as real processes."""

import re
import socket
import subprocess
import sys
import zipfile

from detection.text.models import cache_folder
from tests import texts
from tests.server import ROOT, Process, Server
from tests.services import Postgres, Redis, free_port, wait_for


def report_on_a_copy(server):
    visitor = server.administrator()
    collection = visitor.new_collection([("shade.txt", texts.SHADE)])
    visitor.wait_until_idle(collection)
    assignment = visitor.new_assignment(collection)
    visitor.submit(f"{assignment}upload/", [("copy.docx", texts.as_docx(texts.COPIES_SHADE))])
    return visitor.get(re.search(r"/reports/[\w-]+/", visitor.wait_until_idle(assignment))[0]).text


def similarity(report):
    return int(re.search(r'id="similarity">(\d+)%', report)[1])


def test_an_upload_goes_through_serve_on_the_embedded_default(tmp_path):
    with Server(tmp_path) as server:
        assert similarity(report_on_a_copy(server.wait_until_healthy())) > 60
        assert server.stop() == 0
        assert (server.data / "plagweb.sqlite3").exists()
        assert "Traceback" not in server.output


def test_an_upload_goes_through_a_worker_process_on_redis_and_postgresql(tmp_path):
    with Postgres() as database, Redis() as queue:
        env = {"DATABASE_URL": database.url, "REDIS_URL": queue.url}
        with Server(tmp_path, command="web", env=env) as web:
            assert wait_for(web.health) == 503
            with Process(tmp_path, "worker", env=env), Process(tmp_path, "scheduler", env=env):
                assert similarity(report_on_a_copy(web.wait_until_healthy())) > 60
    assert not list(web.data.glob("*.sqlite3"))


def test_a_killed_server_leaves_no_process_behind_and_starts_again(tmp_path):
    with Server(tmp_path) as server:
        link = server.wait_until_healthy().setup_link
        server.process.kill()
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))

        def port_is_free():
            with socket.socket() as probe:
                return probe.connect_ex(address)

        wait_for(port_is_free, 20)
        server.start()
        assert server.wait_until_healthy().setup_link == link


def test_a_port_that_is_taken_gets_a_plain_message(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        Process(tmp_path, "serve", "--port", taken.getsockname()[1]) as server,
    ):
        assert server.process.wait() == 1
    assert "Try another --port" in server.output


def test_without_its_models_the_app_starts_and_says_what_it_skips(tmp_path):
    nowhere = f"http://127.0.0.1:{free_port()}"  # A proxy that refuses every download.
    proxies = dict.fromkeys(["HTTPS_PROXY", "https_proxy", "ALL_PROXY"], nowhere) | {
        "NO_PROXY": "",
        "no_proxy": "",
    }
    caches = {
        "PLAGWEB_CACHE_DIR": str(tmp_path / "cache"),
        "NUMBA_CACHE_DIR": str(cache_folder() / "compiled"),
    }
    with Server(tmp_path, env=proxies | caches | {"HF_HOME": str(tmp_path / "hub")}) as server:
        report = report_on_a_copy(server.wait_until_healthy())
        wait_for(lambda: "Checks go on without" in server.output)
    assert similarity(report) > 60
    assert "Skipped: paraphrase by meaning" in report


def test_a_wheel_serves_and_checks_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    outside = {"env": {"PYTHONPATH": str(installed)}, "cwd": tmp_path}
    demo = installed / "plagweb" / "serving" / "demo"
    with Process(
        tmp_path, "check", demo / "essays", "--sources", demo / "sources", "--html", "out", **outside
    ) as check:
        assert check.process.wait() == 0
    assert "Shade and the City.txt" in next((tmp_path / "out").glob("Birch*")).read_text()
    with Server(tmp_path, **outside) as server:
        visitor = server.wait_until_healthy().administrator()
        assert "Check one file" in visitor.get("/").text
        assert visitor.get("/static/site.css").status_code == 200
