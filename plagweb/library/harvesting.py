"""Following an institutional repository: one page of its records at a time, and later only what is new."""

from django.db import transaction

from detection.reading import Document
from detection.retrieval.online import OnlineError
from plagweb import files
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.erasing import deleting
from plagweb.library import fetching, oai, storing
from plagweb.library.models import Collection, Harvest, Link


@transaction.atomic
def start(collection: Collection, url: str, set_spec: str, trusted: bool) -> None:
    """A harvest that failed goes on from where it was."""
    fields = {"trusted": trusted, "running": True, "error": ""}
    collection.harvests.update_or_create(url=url, set_spec=set_spec, defaults=fields)
    jobs.enqueue(Kind.IMPORT, collection.pk)


def read_on(harvest: Harvest) -> None:
    address = oai.list_address(harvest.url, harvest.set_spec, harvest.complete_until, harvest.token)
    row = Harvest.objects.filter(pk=harvest.pk, running=True)
    try:
        listing = fetching.get(harvest.collection, address, oai.listing)
        if listing.token and listing.token == harvest.token:
            raise OnlineError("The repository keeps sending the same page of its list.")
    except oai.TokenExpiredError as error:
        row.update(token="")
        fail(harvest, f"{error} Harvest again to start its list anew. Nothing is fetched twice.")
        return
    except OnlineError as error:
        fail(harvest, str(error))
        return
    began_on, before = (harvest.began_on, harvest.records) if harvest.token else (listing.day, 0)
    ended = {} if listing.token else {"running": False, "complete_until": began_on}
    with transaction.atomic():
        if row.update(token=listing.token, began_on=began_on, records=before + len(listing.records), **ended):
            _take(harvest.collection, listing.records)


def fail(harvest: Harvest, reason: str) -> None:
    Harvest.objects.filter(pk=harvest.pk).update(running=False, error=reason)


def _take(collection: Collection, records: tuple[oai.Record, ...]) -> None:
    links, abstracts, withdrawn = [], [], []
    for record in records:
        title, origin = files.plain_name(record.title), files.fingerprint(record.identifier.encode())
        if record.deleted:
            withdrawn.append(origin)
        elif record.url:
            links.append(Link(url=record.url, title=title, origin=origin))
        elif record.abstract:
            abstracts.append(storing.Ready(f"{title} (abstract only)", Document(record.abstract), "", origin))
        else:
            storing.note_failure(collection, title, "The record has no address and no abstract.", "", origin)
    collection.links.filter(origin__in=withdrawn).delete()
    deleting.erase_sources(None, collection.sources.filter(origin__in=withdrawn))
    storing.add_texts(collection, abstracts)
    fetching.add_links(collection, links)
