"""A search for what is left of something, in every table, stored file and index."""

from django.apps import apps
from django.conf import settings

from detection.retrieval import Index

SECRET = "Zyzzyvas quietly outlived the quixotic xylographer of Zanzibar."


def places_holding(text=SECRET):
    tables = (model for model in apps.get_models() if text in str(list(model.objects.values_list())))
    files = (path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file())
    return {
        *(model._meta.model_name for model in tables),
        *("files" for path in files if text.encode() in path.read_bytes()),
        *("index" for folder in settings.INDEX_DIR.glob("*/index") if _on_disk(Index(folder), text)),
    }


def _on_disk(index, text):
    """A term's count includes documents that are only marked as deleted."""
    with index.searcher() as searcher:
        return text == SECRET and searcher.doc_freq("terms", "zanzibar")
