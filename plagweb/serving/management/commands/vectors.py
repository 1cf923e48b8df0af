from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from plagweb.filters import counted
from plagweb.library import word_vectors
from plagweb.library.models import Collection, Source


class Command(BaseCommand):
    help = "Choose the word vectors that `plagweb check --method posng` uses on this machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        load = actions.add_parser("load", help="take them from a word2vec file, which may be gzipped")
        load.add_argument("file", type=Path)
        load.add_argument("--binary", action="store_true", help="implied by .bin in the file's name")
        train = actions.add_parser("train", help="train them with gensim")
        train.add_argument("collections", nargs="*", help="names (default: all but the courses' readings)")
        actions.add_parser("reset", help="go back to those of spaCy's English model")

    def handle(self, action: str, **options: Any) -> None:
        if action == "reset":
            word_vectors.reset()
            self.stdout.write("The vectors of spaCy's English model are in use.")
            return
        try:
            if action == "load":
                count = word_vectors.load(
                    options["file"], options["binary"] or ".bin" in options["file"].suffixes
                )
            else:
                count = word_vectors.train(
                    Source.objects.filter(collection__in=_named(options["collections"]))
                )
        except (word_vectors.VectorsError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Vectors for {counted(count, 'word')} are in use.")


def _named(names: list[str]) -> list[Collection]:
    found = [each for each in Collection.objects.institutional() if not names or each.name in names]
    if unknown := set(names) - {each.name for each in found}:
        raise CommandError(f"No collection is named {min(unknown)}.")
    return found
