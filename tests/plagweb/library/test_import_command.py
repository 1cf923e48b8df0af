import gzip
import io
import json

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import UnreadableError, limits
from plagweb.library import lists
from plagweb.library.lists import BadLine
from plagweb.library.models import Collection
from tests import texts
from tests.detection.retrieval.online.web import as_html
from tests.plagweb.school import figures, work


def as_lines(*objects):
    return "".join(f"{json.dumps(each)}\n" for each in objects).encode()


def run(*arguments):
    output = io.StringIO()
    try:
        call_command("import", *map(str, arguments), stdout=output, stderr=output)
    except CommandError as error:
        print(f"Error: {error}", file=output)
    return output.getvalue()


def test_a_folder_of_documents_zips_and_json_lines_is_imported_once(school, tmp_path):
    folder = tmp_path / "sources"
    (folder / "deep").mkdir(parents=True)
    (folder / "deep" / "shade.docx").write_bytes(texts.as_docx(texts.SHADE))
    (folder / "more.zip").write_bytes(texts.as_zip({"handbook.txt": texts.HANDBOOK}))
    lines = as_lines(
        {"text": "One.", "title": "First", "url": "https://a.example/1"}, {"text": "Two.", "id": 0}
    )
    (folder / "a.jsonl.gz").write_bytes(gzip.compress(lines + as_lines({"text": "One."}, {"text": "Three."})))
    assert "Added 5 sources and skipped 1 duplicate." in run("library", folder)
    titles = set(school.collection.sources.values_list("title", flat=True))
    assert titles == {"deep/shade.docx", "handbook.txt", "First", "0", "a.jsonl.gz, line 4"}
    assert "Added 0 sources and skipped 6 duplicates." in run("Library", folder)
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] > 0.6


def test_each_failure_is_listed_and_stops_nothing_else(school, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'{"body": "x"}\nnot JSON\n{"text": " "}\n{"text": "Fine."}')
    (tmp_path / "empty.txt").touch()
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(as_lines({"text": "Before the cut."}))[:-6])
    output = run("New", tmp_path / "a.jsonl", tmp_path / "empty.txt", tmp_path / "cut.jsonl.gz")
    for expected in (
        "line 1: Each",
        "line 2: Each",
        "line 3: The text is empty",
        "empty.txt: ",
        "is damaged",
    ):
        assert expected in output
    assert "Added 2 sources" in output
    assert "Error: 5 items could not be imported." in output
    assert "5 failures" in school.administrator.reads("collection", Collection.objects.get(name="New"))


def test_a_list_of_addresses_can_be_left_to_the_workers(school, web, tmp_path):
    web.serve("a.example/page", as_html())
    (tmp_path / "urls.txt").write_text("# Reading list\r\n<http://a.example/page>\r\n", encoding="utf-16")
    assert "1 source still to fetch" in run("Library", "--urls", tmp_path / "urls.txt", "--no-wait")
    work()
    assert school.collection.sources.get().title == "Aqueducts"


def test_a_mistyped_path_creates_nothing(db, tmp_path):
    assert "does not exist" in run("New", tmp_path / "nowhere")
    assert not Collection.objects.exists()


def test_a_line_past_the_limit_is_refused_whole(monkeypatch):
    monkeypatch.setattr(limits, "SUBMISSION_BYTES", 30)
    long, short = lists.json_lines(io.BytesIO(as_lines({"text": "x" * 99}, {"text": "Short."})), "a")
    assert (type(long), short.title) == (BadLine, "a, line 2")


def test_json_lines_in_utf_16_are_refused_by_name():
    with pytest.raises(UnreadableError, match="UTF-16"):
        list(lists.json_lines(io.BytesIO('{"text": "Words."}'.encode("utf-16")), "a"))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(min_size=1).filter(lambda text: text.strip() and "\0" not in text)))
def test_any_texts_come_back_as_they_were_written(written):
    content = "\r\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in written)
    found = lists.json_lines(io.BytesIO(content.encode("utf-8-sig")), "a")
    assert [each.document.text for each in found] == written


@settings(derandomize=True, deadline=None)
@given(st.text().map("http://{}".format))
def test_any_line_gives_a_web_address_or_a_reason(text):
    assert all(isinstance(each, BadLine) or each.startswith("http") for each in lists.addresses(text))


def test_an_empty_list_is_a_failure_and_no_crash(db, tmp_path):
    for name in ("a.jsonl", "urls.txt"):
        (tmp_path / name).touch()
    assert run("New", tmp_path / "a.jsonl", "--urls", tmp_path / "urls.txt").count("The file is empty") == 2
