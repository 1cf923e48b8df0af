"""An institution's own word vectors: from a word2vec file, or trained on the collections."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from detection.text import Text
from detection.text.vectors import own_vectors_file
from plagweb.library.models import Source

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DIMENSIONS = 100
LEAST_USES = 5  # A rarer word gets a poor vector, and may be somebody's name.
MOST_WORDS = 500_000  # Every checking process holds a copy. Such files list the commonest words first.


class VectorsError(Exception):
    """The message is for the administrator."""


def load(path: Path, binary: bool) -> int:
    from gensim.models import KeyedVectors

    try:
        return _install(KeyedVectors.load_word2vec_format(path, binary=binary, limit=MOST_WORDS))
    except (ValueError, EOFError) as error:
        form, other = ("binary", "without") if binary else ("text", "with")
        raise VectorsError(f"{path} is not a word2vec file in {form} form. Try {other} --binary.") from error


def train(sources: QuerySet[Source]) -> int:
    """One thread and a fixed seed, so that the same sources give the same vectors."""
    from gensim.models import Word2Vec

    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as corpus:  # Each pass reads it again.
        corpus.writelines(_sentences(sources))
        corpus.flush()
        model = Word2Vec(vector_size=DIMENSIONS, min_count=LEAST_USES, max_final_vocab=MOST_WORDS, workers=1)
        model.build_vocab(corpus_file=corpus.name)
        if not len(model.wv):
            raise VectorsError("The collections hold too little text to train on.")
        model.train(corpus_file=corpus.name, total_words=model.corpus_total_words, epochs=model.epochs)
    return _install(model.wv)


def reset() -> None:
    own_vectors_file().unlink(missing_ok=True)


def _sentences(sources: QuerySet[Source]) -> Iterator[str]:
    for pk in list(sources.filter(error="").order_by("fingerprint").values_list("pk", flat=True)):
        for source in Source.objects.filter(pk=pk):
            text = Text(source.document)
            yield from (
                " ".join(text.forms[first:last]) + "\n" for first, last in text.sentence_words.tolist()
            )


def _install(vectors: "KeyedVectors") -> int:
    target = own_vectors_file()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(".draft")
    vectors.save_word2vec_format(str(draft), binary=True)
    draft.replace(target)
    return len(vectors)
