"""Tests against a real MediaWiki on loopback. The file's name keeps them out of `make test`.

apt-get install --no-install-recommends mediawiki php-cli php-sqlite3
python -m pytest tests/plagweb/online/real_mediawiki.py
"""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from detection.retrieval.online import PROVIDERS, Access, OnlineError
from tests import texts
from tests.detection.retrieval.online.doubles import NoWaiting
from tests.detection.retrieval.online.web import ARTICLE
from tests.plagweb.school import figures, words_on
from tests.services import free_port, wait_for

MEDIAWIKI = Path(os.environ.get("MEDIAWIKI_DIR", "/usr/share/mediawiki"))
ARTICLES = {
    "Shade and the City": texts.SHADE,
    "The Street Tree Handbook": texts.HANDBOOK,
    "Acueducto de Segovia": "== History ==\n"
    + ARTICLE.replace("granite", "[[Stone|granite]]<ref>A note.</ref>"),
}


@pytest.fixture
def web():
    """In place of the stand-in: these tests reach their own wiki through the real resolver and sockets."""


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    assert shutil.which("php") and MEDIAWIKI.is_dir(), __doc__  # noqa: PT018
    folder = tmp_path_factory.mktemp("wiki")
    port = free_port()
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        subprocess.run(["php", MEDIAWIKI / "maintenance" / script, *arguments], env=environment, check=True)

    places = [
        f"--dbpath={folder}",
        f"--confpath={folder}",
        f"--server=http://127.0.0.1:{port}",
        "--scriptpath=",
    ]
    parts = ["--dbtype=sqlite", "--extensions=Cite", "--skins=Vector"]
    maintain("install.php", *places, *parts, f"--pass={secrets.token_hex()}", "Wiki", "Admin")
    for title, text in ARTICLES.items():
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    maintain("importTextFiles.php", *folder.glob("*.txt"))
    maintain("rebuildtextindex.php")
    with _serving(port, environment):
        yield f"http://127.0.0.1:{port}/api.php", settings


@contextmanager
def _serving(port, environment):
    command = ["php", "-d", "opcache.enable=0", "-q", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with subprocess.Popen(command, env=environment) as server:
        try:
            wait_for(lambda: _listening(port))
            yield
        finally:
            server.terminate()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def provider(wiki):
    return PROVIDERS["mediawiki"](Access(wiki[0], contact="it@school.test"), NoWaiting())


def test_finds_an_article_by_its_text_and_reads_it_without_markup(provider):
    [link] = provider.search(["hieronymite", "frío", "arcades"])
    assert link.url.endswith("Acueducto_de_Segovia")
    assert ARTICLE in provider.read(link).document.text


def test_demands_every_word_and_finding_nothing_is_no_error(provider):
    assert provider.search(["hieronymite", "zebrafish"]) == []


def test_a_private_wiki_refuses_inside_a_200(wiki, provider):
    settings = wiki[1]
    original = settings.read_text()
    settings.write_text(original + "\n$wgGroupPermissions['*']['read'] = false;\n")
    try:
        with pytest.raises(OnlineError, match="readapidenied"):
            provider.search(["aqueduct"])
    finally:
        settings.write_text(original)


def test_a_wiki_that_an_administrator_turns_on_shows_up_in_reports(school, wiki):
    settings = {"address": wiki[0], "contact": "it@school.test", "budget": 40, "enabled": "on", "test": ""}
    assert "answered a test query" in words_on(school.administrator.send("provider", "mediawiki", **settings))
    copied = school.hand_in(school.student, texts.COPIES_SHADE)
    honest = school.hand_in(school.classmate, texts.HONEST[0])
    assert "Shade_and_the_City, fetched" in school.teacher.reads("report", copied)
    assert figures(copied)["similarity"] > 0.2
    assert (figures(honest)["similarity"], figures(honest)["complete"]) == (0, True)
