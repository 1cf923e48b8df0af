"""Backup and restore as real commands. tests/benchmarks/faults compares the reports before and after."""

import json
import zipfile

import boto3
import pytest
from moto.server import ThreadedMotoServer

from tests import texts
from tests.server import Process, Server
from tests.services import Postgres, free_port, wait_for


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    (folder / "shade.txt").write_text(texts.SHADE)
    Process(folder, "import", "Library", folder / "shade.txt").run()
    assert "1 source and 1 file" in Process(folder, "backup", folder / "backup.zip").run()
    return folder / "backup.zip"


@pytest.fixture
def bucket():
    """An S3 server of our own. Returns its client, and the settings that lead to it and nowhere else."""
    port = free_port()
    server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    server.start()
    access = {
        "endpoint_url": f"http://127.0.0.1:{port}",
        "aws_access_key_id": "a",
        "aws_secret_access_key": "b",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("AWS_DEFAULT_REGION", "us-east-1")
        for name, value in access.items():
            patch.setenv(f"AWS_{name.removeprefix('aws_').upper()}", value)
        patch.setenv("AWS_ENDPOINT_URL_S3", access["endpoint_url"])
        client = boto3.client("s3", **access)
        client.create_bucket(Bucket="work")
        yield client, {"PLAGWEB_S3_BUCKET": "work"}
    server.stop()


def contents(file):
    """Each member's lines, in any order. A restore moves the shelves' counters on."""
    with zipfile.ZipFile(file) as zipped:
        names = set(zipped.namelist()) - {
            "manifest.json",
            "rows/library.shelf.jsonl",
            "rows/checks.job.jsonl",
        }
        lines = {name: zipped.read(name).splitlines() for name in names}
    return {
        name: [json.loads(x) for x in each] if name.endswith(".jsonl") else each
        for name, each in lines.items()
    }


def altered(backup, target, **changes):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(target, "w") as new:
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | changes))
    return target


def test_nothing_changes_on_the_way_through_postgresql_and_s3(backup, bucket, tmp_path):
    with Postgres() as database:
        env = {"DATABASE_URL": database.url, **bucket[1]}
        Process(tmp_path, "restore", backup, env=env).run()
        Process(tmp_path, "backup", tmp_path / "again.zip", env=env).run()
    assert contents(tmp_path / "again.zip") == contents(backup)
    assert not (tmp_path / "data" / "files").exists()
    assert backup.stat().st_mode & 0o077 == 0


def test_a_restore_never_overwrites_data(backup):
    assert "holds data" in Process(backup.parent, "restore", backup).run(status=1)


def test_a_damaged_or_newer_backup_is_refused(backup, tmp_path):
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-50])
    assert "is damaged" in Process(tmp_path, "restore", tmp_path / "cut.zip").run(status=1)
    newer = altered(backup, tmp_path / "newer.zip", version="9.0", migrations=[["courses", "0099_future"]])
    assert "from Plagweb 9.0" in Process(tmp_path, "restore", newer).run(status=1)


def test_a_backup_of_the_wrong_folder_is_an_error_and_spares_the_last_good_one(backup, tmp_path):
    before = backup.read_bytes()
    assert "no up-to-date database" in Process(tmp_path, "backup", backup).run(status=1)
    assert backup.read_bytes() == before


def test_work_in_s3_is_checked_served_as_an_attachment_and_erased(bucket, tmp_path):
    (client, env), essay = bucket, f"{texts.COPIES_SHADE} Zyzzyva."
    with Server(tmp_path, "--workers", 1, env=env) as server:
        visitor = server.wait_until_healthy().administrator()
        collection = visitor.new_collection([("a.zip", texts.as_zip({"shade.txt": texts.SHADE}))])
        visitor.wait_until_idle(collection)
        report = visitor.submit("/check/", [("essay.txt", essay)]).url.path
        assert "shade.txt" in visitor.wait_until_idle(report)
        original = visitor.get(f"{report}files/0/")
        assert (original.text, original.headers["Content-Disposition"][:10]) == (essay, "attachment")

        def is_kept():
            in_bucket = client.list_objects_v2(Bucket="work", Prefix="upload/")["KeyCount"]
            return in_bucket, any(b"Zyzzyva" in file.read_bytes() for file in server.data.glob("*.sqlite3*"))

        assert is_kept() == (1, True)
        visitor.submit(f"{report.replace('reports', 'submissions')}delete/")
        wait_for(lambda: is_kept() == (0, False))
