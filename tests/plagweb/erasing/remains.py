"""A search for what is left of something, in every table, stored file and index."""

from django.apps import apps
from django.conf import settings

SECRET = "Zyzzyvas quietly outlived the quixotic xylographer of Zanzibar."


def places_holding(text=SECRET):
    tables = (model for model in apps.get_models() if text in str(list(model.objects.values_list())))
    folders = {"files": settings.MEDIA_ROOT, "index": settings.INDEX_DIR}
    return {
        *(model._meta.model_name for model in tables),
        *(name for name, folder in folders.items() if _on_disk(folder, text)),
    }


def _on_disk(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())
