"""OAI-PMH 2.0, as far as listing a repository's Dublin Core records needs it."""

import re
from dataclasses import dataclass
from datetime import date

import httpx
from lxml import etree

from detection.retrieval.online import OnlineError
from detection.retrieval.online.client import successful
from detection.retrieval.online.fetcher import MAX_URL_LENGTH, web_address

NAMES = {"oai": "http://www.openarchives.org/OAI/2.0/", "dc": "http://purl.org/dc/elements/1.1/"}
_ADDRESS = re.compile(rf"https?://\S{{1,{MAX_URL_LENGTH - 8}}}", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|epub|txt)(\?|$)", re.IGNORECASE)
# Abstracts pasted from PDFs bring these along, and repositories pass them on although XML forbids them.
_CONTROL_CHARACTERS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class TokenExpiredError(OnlineError):
    """The repository no longer knows where the list was."""


@dataclass(frozen=True)
class Record:
    identifier: str
    title: str
    url: str  # Of its file if the record names one, or else of its page. Empty if it names neither.
    abstract: str
    deleted: bool


@dataclass(frozen=True)
class Listing:
    records: tuple[Record, ...]
    token: str  # Empty at the end of the list.
    day: date


def list_address(base: str, set_spec: str, since: date | None, token: str) -> str:
    """A token stands for all the other arguments, which may not be repeated beside it."""
    first = {"metadataPrefix": "oai_dc", "set": set_spec, "from": since.isoformat() if since else ""}
    arguments = {"verb": "ListRecords", **({"resumptionToken": token} if token else first)}
    return str(web_address(base).copy_with(params={key: value for key, value in arguments.items() if value}))


def listing(response: httpx.Response) -> Listing:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(_CONTROL_CHARACTERS.sub(b" ", successful(response).content).lstrip(), parser)
        day = date.fromisoformat(_text(root, "oai:responseDate")[:10])
    except (etree.XMLSyntaxError, ValueError) as error:
        raise OnlineError(f"{response.url.host} did not answer as an OAI-PMH repository does.") from error
    for refusal in root.iterfind("oai:error", NAMES):
        reason = f"The repository answered {refusal.get('code')}: {(refusal.text or '').strip()[:200]}"
        if refusal.get("code") == "badResumptionToken":
            raise TokenExpiredError(reason)
        if refusal.get("code") != "noRecordsMatch":
            raise OnlineError(reason)
    records = (
        _record(each, response.url.host) for each in root.iterfind("oai:ListRecords/oai:record", NAMES)
    )
    return Listing(tuple(records), _text(root, "oai:ListRecords/oai:resumptionToken"), day)


def _record(element: etree._Element, host: str) -> Record:
    identifier = _text(element, "oai:header/oai:identifier")
    own = _texts(element, ".//dc:identifier")
    # A relation may be any other work, so it counts only on the repository's own host.
    related = [each for each in _texts(element, ".//dc:relation") if f"//{host}" in each]
    addresses = [each for each in (*own, *related) if _ADDRESS.fullmatch(each)]
    return Record(
        identifier,
        title=" ".join(_text(element, ".//dc:title").split()) or identifier,
        url=min(addresses, key=lambda url: (not _DOCUMENT.search(url), f"//{host}" not in url), default=""),
        abstract="\n\n".join(_texts(element, ".//dc:description")),
        deleted=element.find("oai:header[@status='deleted']", NAMES) is not None,
    )


def _texts(element: etree._Element, path: str) -> list[str]:
    return [text for each in element.iterfind(path, NAMES) if (text := (each.text or "").strip())]


def _text(element: etree._Element, path: str) -> str:
    return next(iter(_texts(element, path)), "")
