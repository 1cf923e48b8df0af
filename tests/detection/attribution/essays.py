"""Small essays with matches placed by hand, so that these tests need no aligner."""

from detection.alignment.match import Match, WordPair
from detection.reading import Document
from detection.text import Text

OWN = (
    "My grandmother kept bees behind the mill, and I spent most summers carrying frames for her. "
    "She never wore gloves, and she thought that anybody who did was not listening to the hive. "
    "I have come to think she was right about more than the gloves."
)
LINE = "the colony decides where to live by a contest of dances among its oldest scouts"
PARAGRAPH = (
    "A swarm hangs from a branch for several days while its scouts inspect every hollow within flying range. "
    "Each scout returns to advertise her find, and better homes earn longer dances than poor ones do. "
    "Support for the weaker sites fades until one choice remains and the whole cluster takes to the air."
)


def essay(*paragraphs: str, **structure) -> Text:
    return Text(Document("\n\n".join(paragraphs), **structure))


def copied(text: Text, passage: str, source: str = "book", kind="verbatim", **more) -> Match:
    """A match whose source starts with the same passage."""
    start = text.document.text.index(passage)
    end = start + len(passage)
    more.setdefault("pairs", (WordPair(start, end, 0, len(passage), False),))
    return Match(start, end, source, 0, len(passage), kind, 0.95, **more)


def words_of(text: Text, spans) -> list[str]:
    return [span.of(text.document.text) for span in spans]
