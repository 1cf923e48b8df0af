import re

import pytest
from django.db import connection

from detection.reading import Document
from plagweb.library import storing
from plagweb.library.models import Collection


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite plans without statistics.")
def test_a_few_ids_are_found_without_reading_a_collection_that_was_just_filled(transactional_db):
    for name, batches in (("Old", 8), ("New", 20)):
        collection = Collection.objects.create(name=name)
        for batch in range(batches):
            storing.add_texts(collection, [storing.Ready("A", Document(f"{batch} {n}")) for n in range(500)])
    some = list(collection.sources.values_list("pk", flat=True)[:20])
    plan = collection.sources.filter(error="", pk__in=some).explain(analyze=True)
    assert sum(map(int, re.findall(r"Rows Removed by Filter: (\d+)", plan))) == 0
