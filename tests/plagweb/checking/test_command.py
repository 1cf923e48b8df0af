"""`plagweb check` as a user runs it: a real process on real files."""

import json
import os
import pty
import signal
import subprocess
import sys
import termios
from functools import partial
from pathlib import Path

import pytest

from detection.pipeline import METHODS
from plagweb.checking.command import main
from tests.detection.attribution.essays import OWN, PARAGRAPH

ROOT = Path(__file__).parents[3]
TRAINS = (
    "The branch line closed in the winter of the great flood, when the river took two of its bridges. "
    "Nobody thought the loss important, because buses were cheap and the road had only just been paved."
)
PROMPT = (
    "Describe an animal that you have watched closely over a long time, explain what surprised you about "
    "its behaviour, and say whether people might have anything to learn from the way that it lives."
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"essays/copy.txt": f"{OWN}\r\n\r\n{PARAGRAPH}", "essays/honest.txt": TRAINS})
    write({"library/insects/bees.txt": f"Chapter one.\n\n{PARAGRAPH}"})
    return tmp_path


def write(files: dict[str, str]) -> None:
    for name, words in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(words.encode())


@pytest.fixture
def check(capsys, monkeypatch):
    """Runs in this process and on one core, so that the libraries load once for all tests."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)

    def run(arguments: str, status: int = 0) -> dict[str, dict]:
        assert main([*arguments.split(), "--jsonl"]) == status
        return {row["file"]: row for row in map(json.loads, capsys.readouterr().out.splitlines())}

    return run


def start(arguments: str, scratch: Path, **streams) -> subprocess.Popen:
    scratch.mkdir()
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(scratch)}
    command = [sys.executable, "-m", "plagweb", "check", *arguments.split()]
    # A suite that was started in the background ignores Ctrl-C, and would hand that on.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, preexec_fn=listen, **streams
    )


def sources_of(row: dict) -> list[str]:
    return [match["source"] for match in row["matches"]]


def test_a_copy_is_reported_with_offsets_into_both_files(check):
    Path("essays/copy.txt").write_bytes(f"\ufeff{OWN}\r\n\r\n{PARAGRAPH}".encode())
    rows = check("essays --sources library --text")
    row, [match] = rows["essays/copy.txt"], rows["essays/copy.txt"]["matches"]
    assert row["text"] == f"{OWN}\r\n\r\n{PARAGRAPH}"
    assert row["text"][match["start"] : match["end"]].rstrip(".") == PARAGRAPH.rstrip(".")
    source = Path("library/insects/bees.txt").read_text()
    assert source[match["source_start"] : match["source_end"]].rstrip(".") == PARAGRAPH.rstrip(".")
    assert (match["source"], match["kind"]) == ("insects/bees.txt", "verbatim")
    assert row["similarity"] == len(PARAGRAPH.split()) / row["words"]
    assert (row["error"], row["excluded"], row["style"], row["flags"]) == (None, [], [], [])
    assert (rows["essays/honest.txt"]["similarity"], rows["essays/honest.txt"]["matches"]) == (0, [])


@pytest.mark.parametrize("only", ["matches", "style", "borders"])
def test_an_analysis_that_did_not_run_is_null(check, only):
    row = check(f"essays --sources library --only {only}")["essays/copy.txt"]
    assert [name for name in ("matches", "style", "borders") if row[name] is not None] == [only]
    assert "text" not in row


def test_a_check_against_nothing_does_not_look_clean(check):
    row = check("essays/copy.txt --only matches")["essays/copy.txt"]
    assert row["similarity"] is None
    assert "nothing to compare" in row["skipped"][0]["reason"]


def test_a_file_never_matches_itself_by_any_path(check):
    Path("link").symlink_to("essays")
    rows = check("essays essays/copy.txt --sources link --sources essays --peers --only matches")
    assert [row["matches"] for row in rows.values()] == [[], []]


def test_files_of_one_name_in_two_folders_are_different_sources(check):
    write({"more/insects/bees.txt": TRAINS})
    rows = check("essays --sources library --sources more --only matches")
    assert [(sources_of(row), row["matches"][0]["source_file"]) for row in rows.values()] == [
        (["insects/bees.txt"], "library/insects/bees.txt"),
        (["insects/bees.txt"], "more/insects/bees.txt"),
    ]


def test_peers_have_a_figure_of_their_own_in_both_rows(check):
    write({"essays/friend.txt": f"{PROMPT}\n\n{TRAINS}"})
    copy, friend, honest = check("essays --sources library --peers --only matches").values()
    assert (sources_of(friend), sources_of(honest)) == (["honest.txt"], ["friend.txt"])
    assert (copy["peer_similarity"], copy["source_similarity"]) == (0, copy["similarity"])
    assert (friend["peer_similarity"], friend["source_similarity"]) == (friend["similarity"], 0)


def test_the_template_does_not_count(check):
    write({"prompt.txt": PROMPT, "class/a.txt": f"{PROMPT}\n\n{OWN}", "class/b.txt": f"{PROMPT}\n\n{TRAINS}"})
    row = check("class --peers --only matches --template prompt.txt")["class/a.txt"]
    assert (row["similarity"], [part["reason"] for part in row["excluded"]]) == (0, ["template"])


def test_only_the_listed_pairs_are_aligned(check):
    write({"library/old trains.txt": TRAINS, "essays/late.txt": PARAGRAPH})
    write({"pairs": "copy.txt bees.txt\n\nhonest.txt insects/bees.txt\ncopy.txt\told trains.txt\n"})
    copy, honest, late = check("essays --sources library --pairs pairs --only matches").values()
    assert (sources_of(copy), sources_of(honest), sources_of(late)) == (["insects/bees.txt"], [], [])
    assert "no source" in late["skipped"][0]["reason"]


@pytest.mark.parametrize("method", METHODS["matches"])
@pytest.mark.parametrize("against", ["--sources library", "library --peers"])
def test_a_papers_method_takes_the_place_of_the_default(check, method, against):
    write({"essays/copy.txt": PARAGRAPH})
    row = check(f"essays/copy.txt {against} --only matches --method {method}")["essays/copy.txt"]
    assert sources_of(row) == ["insects/bees.txt"]


def test_unreadable_files_get_a_reason_and_the_others_still_run(check):
    write(
        {"essays/empty.txt": "", "essays/broken.docx": "x", "essays/.DS_Store": "x", "library/bad.pdf": "x"}
    )
    rows = check("essays gone.txt --sources library --only matches", status=1)
    failed = [row for row in rows.values() if row["error"]]
    assert [row["file"] for row in failed] == ["essays/broken.docx", "essays/empty.txt", "gone.txt"]
    assert all(row["similarity"] is None and row["matches"] is None for row in failed)
    assert sources_of(rows["essays/copy.txt"]) == ["insects/bees.txt"]
    assert any("bad.pdf" in skipped["reason"] for skipped in rows["essays/honest.txt"]["skipped"])


def test_each_file_gets_a_report_of_its_own(check):
    write({"more/copy.txt": f"<script>{PROMPT}\n\n{TRAINS}"})
    check("essays more --sources library --peers --html out/reports")
    pages = {path.name: path.read_text() for path in Path("out/reports").iterdir()}
    assert sorted(pages) == ["copy.txt.html", "honest.txt.html", "more_copy.txt.html"]
    assert "insects/bees.txt" in pages["copy.txt.html"]
    assert "more/copy.txt" in pages["honest.txt.html"]
    assert "&lt;script&gt;" in pages["more_copy.txt.html"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("essays --sources gone", "no folder gone"),
        ("essays --method guess", "must be one of"),
        ("essays --only style --method posng", "must be one of"),
        ("essays --template gone.txt", "--template: The file cannot be opened"),
        ("essays --sources library --pairs gone", "cannot be read"),
        ("essays --sources library --pairs essays/copy.txt", "line 1: expected two file names"),
        ("essays --sources library --pairs pairs", "no source is named wasps.txt"),
        ("essays --html pairs/reports", "cannot be made"),
        ("essays --text", "needs --jsonl"),
        ("nothing", "no files"),
    ],
)
def test_mistakes_in_the_arguments(capsys, arguments, complaint):
    write({"pairs": "copy.txt wasps.txt", "nothing/.keep": ""})
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert complaint in capsys.readouterr().err


def test_a_report_that_cannot_be_written_is_a_plain_error(capsys):
    Path("reports/copy.txt.html").mkdir(parents=True)
    assert main(["essays/copy.txt", "--only", "borders", "--html", "reports"]) == 1
    assert "Is a directory" in capsys.readouterr().err


def test_help_names_every_method_and_loads_no_library():
    program = "import sys, plagweb.checking.command as c; c._parser().print_help(); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert not {"numpy", "django", "detection"} & set(printed.split())
    assert all(name in "".join(printed.split()) for names in METHODS.values() for name in names)


def test_a_terminal_gets_progress_and_a_table_and_nothing_is_left_behind(folder):
    write({"essays/\x1b[2J.txt": ""})
    terminal, screen = pty.openpty()
    termios.tcsetwinsize(screen, (24, 100))
    process = start("essays --sources library --only matches", folder / "scratch", stderr=screen)
    header, failed, copy, honest = process.communicate()[0].splitlines()
    assert b"Checking" in os.read(terminal, 65536)
    os.close(terminal)
    os.close(screen)
    assert header.split() == ["File", "Words", "Similarity", "Matches", "Main", "source"]
    assert failed.split()[:3] == ["essays/?[2J.txt", "Not", "checked."]
    assert copy.split() == ["essays/copy.txt", "99", "54%", "1", "insects/bees.txt", "(54%)"]
    assert honest.split() == ["essays/honest.txt", "36", "0%", "0"]
    assert (process.returncode, list((folder / "scratch").iterdir())) == (1, [])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_check_leaves_no_student_work_behind(folder, number):
    write({f"essays/{name}.txt": PARAGRAPH * 20 for name in range(200)} | {"library/bad.pdf": "x"})
    process = start("essays --sources library", folder / "scratch", stderr=subprocess.PIPE)
    assert "bad.pdf" in process.stderr.readline()  # Everything has been read by now.
    process.send_signal(number)
    process.communicate()
    assert (process.returncode, list((folder / "scratch").iterdir())) == (128 + number, [])
