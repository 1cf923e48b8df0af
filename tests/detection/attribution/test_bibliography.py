from textwrap import fill

import pytest

from detection.attribution import Rules, score
from detection.attribution.bibliography import find_bibliography
from detection.attribution.page import Page
from detection.reading import Block
from tests.detection.attribution.essays import OWN, PARAGRAPH, copied, essay, words_of

APA = [
    "Hale, R. T., & Okoro, N. (2010). How swarms of honey bees choose among nest sites in old woodland. "
    "Journal of Insect Behaviour, 12(3), 45–67. https://doi.org/10.1000/182",
    "van Dijk, M. (2011a). Why the queen does not rule. Orchard Press.",
    "Weller, S. (n.d.). Keeping bees. Retrieved from https://example.org/bees",
]
MLA = [
    "Hale, Ruth. Swarms and Their Choices. Orchard Press, 2010.",
    "Okoro, Nkem, and Sam Weller. “The Dance Floor.” Insect Review, vol. 4, no. 2, 2012, pp. 10-31.",
    "“Swarming.” The Beekeeper's Companion, 3 May 2019, www.example.org/swarming.",
]
HARVARD = [
    "Hale, R. (2010) Swarms and their choices. 2nd edn. Leeds: Orchard Press.",
    "Royal Bee Society (2019) Annual report on the health of colonies. Available at: https://example.org.",
]
IEEE = [
    "[1] R. Hale and N. Okoro, “Site choice in swarms,” in Proc. Insect Conf., Leeds, 2010, pp. 4–9.",
    "[2] S. Weller, Keeping Bees, 3rd ed. York, U.K.: Orchard, 2015.",
]
CARELESS = [
    "Ruth Hale, Excerpt from The Life and Choices of the Swarm.",
    "Nkem Okoro, “The Dance Floor” in Insects of the Northern Woods.",
]


def bibliography(*paragraphs: str, **structure) -> list[str]:
    text = essay(*paragraphs, **structure)
    return words_of(text, find_bibliography(Page(text)))


@pytest.mark.parametrize("entries", [APA, MLA, HARVARD, IEEE, CARELESS])
@pytest.mark.parametrize(("between", "width"), [("\n", 999), ("\n\n", 999), ("\n", 60), ("\n\n", 60)])
def test_lists_in_every_style_wrapped_or_not(entries, between, width):
    listed = "References\n" + between.join(fill(entry, width) for entry in entries)
    assert bibliography(OWN, listed) == [listed]


@pytest.mark.parametrize(
    "heading", ["WORKS CITED", "7. Bibliography", "## Reference list:", "Literaturverzeichnis"]
)
def test_headings(heading):
    assert bibliography(OWN, heading, MLA[0]) == [f"{heading}\n\n{MLA[0]}"]


def test_a_list_needs_no_heading_but_one_entry_does():
    assert bibliography(OWN, *APA) == ["\n\n".join(APA)]
    assert bibliography(OWN, APA[0], OWN) == []


@pytest.mark.parametrize(
    "body",
    [
        PARAGRAPH,
        fill(PARAGRAPH, 60),
        PARAGRAPH.replace(". ", ".\n"),
        PARAGRAPH.title(),
        PARAGRAPH.upper(),
        PARAGRAPH.replace(". ", " (Hale, 2010).\n"),
        f"Hale, R. (2010). {PARAGRAPH}",
        "1. " + PARAGRAPH.replace(". ", " in 2010.\n2. "),
    ],
)
def test_a_heading_in_front_of_body_text_hides_nothing(body):
    assert bibliography(OWN, "References", body) == []


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("body", [PARAGRAPH, fill(PARAGRAPH, 70)])
def test_body_text_between_and_after_real_entries_still_counts(between, body):
    text = essay(OWN, between.join(["References", APA[0], body, APA[1], OWN]))
    result = score(text, [copied(text, body), copied(text, APA[0], "list")])
    assert words_of(text, result.passages) == [body]
    assert words_of(text, result.excluded) == [f"References{between}{APA[0]}", APA[1]]


def test_a_footnote_is_left_out_only_if_it_is_a_reference():
    notes = ["¹ Ruth Hale, Swarms (Leeds: Orchard Press, 2010), 45.", f"² {PARAGRAPH}"]
    second = len(notes[0]) + 2
    blocks = (Block(0, len(notes[0]), "footnote"), Block(second, second + len(notes[1]), "footnote"))
    assert bibliography(*notes, blocks=blocks) == notes[:1]


def test_the_rule_can_be_turned_off():
    text = essay(OWN, "References", APA[0])
    matches = [copied(text, APA[0])]
    assert score(text, matches).similarity == 0
    assert words_of(text, score(text, matches, Rules(bibliography=False)).passages) == [APA[0]]
