import pytest

from detection.attribution import Rules, score
from tests.detection.attribution.essays import LINE, OWN, PARAGRAPH, copied, essay


def group_of(sentence: str, passage: str = LINE) -> str:
    text = essay(OWN, f"{OWN} {sentence} {OWN}")
    [found] = score(text, [copied(text, passage)], Rules(quotations=False)).passages
    return found.group


CITED = [
    "It seems that {} (Hale, 2010).",
    "It seems that {} (Hale & Okoro, 2010, pp. 4–5; van Dijk et al., 2011a).",
    "It seems that {} (World Health Organization [WHO], n.d.).",
    "It seems that {} (Hale 2010: 4).",
    "It seems that {} (see Hale and Okoro 2010, p.4).",
    "It seems that {} (Hale 45).",
    "It seems that {} (Hale and Okoro 45-47).",
    "It seems that {} (Hale, Swarms 45).",
    "It seems that {} (“Swarming” 3).",
    "It seems that {} (qtd. in Hale 45).",
    "It seems that {} (ibid.).",
    "It seems that {} (45).",
    "It seems that {} [3].",
    "It seems that {} [3, p. 7].",
    "It seems that {} [1]–[4].",
    "It seems that {}.¹²",
    "It seems that {}.[^1]",
    "It seems that {}.14",
    "It seems that {}. (Hale, p. 4)",
    "It seems that {}, which surprised me (Hale, 2010).",
    "Hale (2010) found that {}.",
    "Hale et al. (2010, p. 4) found that {}.",
    "Hale's (2010) view is that {}.",
    "In [3], we read that {}.",
    "According to Dr. Hale, {}.",
    "Hale argues that {}.",
    "Hale (2010) disagrees. For her, {}.",
]
UNCITED = [
    "It seems that {}.",
    "It seems that {} (or so I hope).",
    "It seems that {} (see Figure 2).",
    "It seems that {} (about 80%).",
    "It seems that {} over 3 km².",
    "She argues that {}.",
    "Bees are old (Hale, 2010). It seems that {}.",
    "Bees are old. (Hale, 2010) It seems that {}.",
    "Bees are old.¹ It seems that {}.",
    "It seems that {}. Bees are old (Hale, 2010).",
    "It seems that {}. Hale (2010) studies wasps.",
    "It seems that {}. Hale argues about wasps.",
]


@pytest.mark.parametrize("sentence", CITED)
def test_citations_in_every_style(sentence):
    assert group_of(sentence.format(f"“{LINE}”")) == "quoted and cited"
    assert group_of(sentence.format(LINE)) == "cited but not quoted"


@pytest.mark.parametrize("sentence", UNCITED)
def test_asides_and_the_citations_of_other_sentences_give_no_credit(sentence):
    assert group_of(sentence.format(f"“{LINE}”")) == "quoted but not cited"
    assert group_of(sentence.format(LINE)) == "neither quoted nor cited"


@pytest.mark.parametrize("ending", ['" (Hale).', '" (Ham. 1.2.34-36).', '."¹', '."7', '," writes Hale (4).'])
def test_short_forms_count_straight_after_a_quotation(ending):
    assert group_of(f'So "{LINE}{ending}') == "quoted and cited"


def test_a_citation_copied_with_its_paragraph_gives_no_credit():
    paragraph = PARAGRAPH.replace("range.", "range (Hale, 2010).")
    assert group_of(paragraph, paragraph) == "neither quoted nor cited"


def test_a_citation_in_the_middle_of_a_quotation_is_the_sources_own():
    line = LINE.replace("live", "live (Hale, 2010)")
    assert group_of(f"We read that “{line}”.", line) == "quoted but not cited"
    assert group_of(f"We read that “{LINE} (Hale, 2010).”") == "quoted and cited"


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_citation_does_not_speak_for_the_paragraph_before_its_own(between):
    passage = f"{PARAGRAPH}{between}So {LINE}"
    assert group_of(f"{passage} (Hale, 2010).", passage) == "neither quoted nor cited"


def test_a_citation_added_to_a_copied_paragraph_gives_credit():
    assert group_of(f"{PARAGRAPH} (Hale, 2010)", PARAGRAPH) == "cited but not quoted"
