import io
import os
import random
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from detection.reading import Document, UnreadableError, joined, limits, read, reasons, sandbox
from detection.reading.archive import members
from tests.detection.reading.files import PASSAGE, Run, docx_of, new_pdf, pdf_of, zipped


def locked_pdf():
    pdf = new_pdf()
    pdf.set_encryption("owner", "user")
    return bytes(pdf.output())


REFUSED = {
    "empty.docx": (bytes, reasons.EMPTY),
    "blank.txt": (lambda: b" \r\n", reasons.NO_TEXT),
    "blank.pdf": (lambda: bytes(new_pdf().output()), reasons.NO_TEXT),
    "cut.docx": (lambda: docx_of([Run(PASSAGE)])[:5000], reasons.DAMAGED),
    "cut.pdf": (lambda: pdf_of([Run(PASSAGE)])[:300], reasons.DAMAGED),
    "noise.pdf": (lambda: random.Random(1).randbytes(2000), reasons.DAMAGED),
    "message.pdf": (lambda: b"Access denied", reasons.DAMAGED),
    "locked.pdf": (locked_pdf, reasons.LOCKED),
    "photo.png": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(100), reasons.UNSUPPORTED),
    "essay.pages": (lambda: zipped({"Index/Document.iwa": "x"}), reasons.UNSUPPORTED),
    "essay.gdoc": (lambda: b'{"doc_id": "1"}', reasons.LINK),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_gets_a_plain_reason(name):
    make, reason = REFUSED[name]
    with pytest.raises(UnreadableError) as refusal:
        read(make(), name)
    assert str(refusal.value) == reason


def test_the_word_limit_holds_for_a_file_and_for_a_submission():
    assert read(b"one two three", "a.txt", max_words=3).text
    for data in (PASSAGE.encode(), pdf_of([Run(PASSAGE)])):
        with pytest.raises(UnreadableError, match="limit of 3 words"):
            read(data, "a", max_words=3)
    with pytest.raises(UnreadableError, match="500,000 words"):
        joined([Document("word " * 300_000)] * 2, ["a", "b"])


def test_the_size_limit():
    with pytest.raises(UnreadableError, match="100 MB"):
        read(bytes(limits.SUBMISSION_BYTES + 1), "a.txt")


def in_helper(monkeypatch, statement):
    program = (
        "import detection.reading.formats.markdown as m, os, time;"
        f"import detection.reading.formats.__main__ as child; {statement}; child.main()"
    )
    monkeypatch.setattr(sandbox, "COMMAND", (sys.executable, "-c", program))


def run_as_parser(monkeypatch, statement):
    """Puts a faulty parser behind the real process's caps."""
    in_helper(monkeypatch, f"m.parse = lambda *_: {statement}")
    with pytest.raises(UnreadableError) as refusal:
        read(b"text", "a.md")
    return str(refusal.value)


def test_a_parser_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "PARSER_SECONDS", 0.3)
    assert run_as_parser(monkeypatch, "time.sleep(3)") == reasons.TOO_SLOW


def test_a_parser_that_crashes_fails_alone(monkeypatch):
    assert run_as_parser(monkeypatch, "os.abort()") == reasons.DAMAGED


def test_a_parser_cannot_take_all_the_memory(monkeypatch):
    assert run_as_parser(monkeypatch, f"len(bytes({limits.PARSER_BYTES}))") == reasons.TOO_COMPLEX


def test_each_file_gets_a_fresh_process(monkeypatch):
    counting = "m.__dict__.setdefault('seen', []).append(1) or f'{len(m.seen)} by {os.getpid()}'"
    first, second = (run_as_parser(monkeypatch, counting).split() for _ in range(2))
    assert (first[0], second[0]) == ("1", "1")
    assert first[2] != second[2]


def test_reading_goes_on_after_the_helper_was_killed(monkeypatch):
    statement = "str(os.getppid())"
    helper = int(run_as_parser(monkeypatch, statement))
    os.kill(helper, signal.SIGKILL)
    os.waitpid(helper, 0)
    assert int(run_as_parser(monkeypatch, statement)) != helper


def test_a_parser_that_is_slow_to_take_its_file_and_then_hangs_is_too_slow(monkeypatch):
    monkeypatch.setattr(limits, "PARSER_SECONDS", 0.6)
    steps = "time.sleep(0.4), line.makefile('rb').read(), time.sleep(0.4), os.abort()"
    in_helper(monkeypatch, f"child._answer = lambda _, line: [{steps}]")
    with pytest.raises(UnreadableError, match=reasons.TOO_SLOW):
        sandbox.parse_apart(bytes(5_000_000), "markdown", 10)


def test_a_machine_that_cannot_fork_does_not_blame_the_file(monkeypatch):
    in_helper(monkeypatch, "os.fork = lambda: os._exit(1)")
    with pytest.raises(OSError, match="No process could be started"):
        read(b"An essay", "a.md")


def test_files_are_read_with_stderr_closed():
    program = (
        "import os; from detection.reading import read; os.close(2); print(read(b'An essay', 'a.md').text)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "An essay"


def test_a_parser_has_none_of_the_servers_secrets(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "secret")
    assert run_as_parser(monkeypatch, "os.environ.get('DATABASE_URL', 'unset')") == "unset"


def test_threads_that_read_at_once_each_get_their_own_text():
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda number: read(b"Essay %d" % number, "a.md").text, range(40)))
    assert [text.strip() for text in found] == [f"Essay {number}" for number in range(40)]


def test_zip_paths_stay_inside_and_junk_is_skipped():
    names = [
        "../../up.txt",
        "/root.txt",
        "a\\b.txt",
        "Zoe\u0308.txt",
        "__MACOSX/x",
        "a/.DS_Store",
        "~$a.docx",
        "a/",
    ]
    found = list(members(io.BytesIO(zipped(dict.fromkeys(names, "text")))))
    assert [member.path for member in found] == ["up.txt", "root.txt", "a/b.txt", "Zoë.txt"]
    assert found[0].read() == b"text"


@pytest.mark.parametrize(("limit", "value"), [("ZIP_ENTRIES", 1), ("ZIP_BYTES", 7)])
def test_a_zip_past_a_limit_is_refused_before_anything_is_expanded(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UnreadableError, match="limit"):
        members(io.BytesIO(zipped({"a": "text", "b": "text"})))


def test_one_damaged_entry_leaves_the_others_readable():
    data = zipped({"a": "first", "b": "second"}, zipfile.ZIP_STORED).replace(b"first", b"flrst")
    damaged, whole = members(io.BytesIO(data))
    with pytest.raises(UnreadableError, match="damaged"):
        damaged.read()
    assert whole.read() == b"second"
    with pytest.raises(UnreadableError, match="damaged"):
        members(io.BytesIO(data[:40]))


def test_names_in_a_zip_from_macos():
    data = zipped({"ZoXX.txt": "text"}).replace(b"ZoXX", "Zoë".encode())
    assert [member.path for member in members(io.BytesIO(data))] == ["Zoë.txt"]


def test_text_without_spaces_is_under_the_word_limit_too():
    with pytest.raises(UnreadableError, match="limit of 10 words"):
        read(b"x" * 1000, "a.txt", max_words=10)
