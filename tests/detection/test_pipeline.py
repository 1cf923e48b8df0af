import msgspec
import pytest

from detection.attribution import score
from detection.pipeline import METHODS, Essay, Findings, Options, check
from detection.retrieval import Entry, Index, Scope
from detection.text import Excerpt
from tests.detection.attribution.essays import OWN, PARAGRAPH, essay

OTHER = (
    "The branch line closed in the winter of the great flood, when the river took two of its bridges. "
    "Nobody thought the loss important, because buses were cheap and the road had only just been paved. "
    "Today the old embankment is a footpath, and the station sells tea to those who walk along it."
)
CLASS = Options(only="matches", peers=True)


@pytest.fixture
def scopes(tmp_path):
    index = Index(tmp_path / "index")
    index.rebuild([Entry("book", essay(PARAGRAPH).document), Entry("mine", essay(OWN, PARAGRAPH).document)])
    return [Scope(index)]


def test_every_analysis_runs_by_default_and_the_essay_is_not_its_own_source(scopes):
    [findings] = check([Essay("mine", essay(OWN, PARAGRAPH))], scopes)
    assert [match.source for match in findings.matches] == ["book"]
    assert {found.source for segment in findings.segments for found in segment.found} == {"book"}
    assert findings.style is not None
    assert findings.borders is not None
    assert msgspec.json.decode(msgspec.json.encode(findings), type=Findings) == findings


def test_excerpts_are_compared_without_an_index():
    excerpts = [Excerpt("page", 500, essay(PARAGRAPH)), Excerpt("mine", 0, essay(OWN))]
    [findings] = check([Essay("mine", essay(OWN, PARAGRAPH))], options=Options("matches"), excerpts=excerpts)
    assert [(match.source, match.source_start) for match in findings.matches] == [("page", 500)]
    assert (findings.style, findings.borders) == (None, None)


@pytest.mark.parametrize("method", [None, "char-ngrams"])
def test_classmates_match_each_other_but_not_their_own_drafts(method):
    essays = [
        Essay("draft", essay(OWN, PARAGRAPH), frozenset({"ann"})),
        Essay("final", essay(OWN, PARAGRAPH), frozenset({"ann"})),
        Essay("friend", essay(OTHER, PARAGRAPH), frozenset({"bo"})),
    ]
    findings = check(essays, options=Options("matches", method, peers=True))
    sources = [{match.source for match in found.peer_matches} for found in findings]
    assert sources == [{"friend"}, {"friend"}, {"draft", "final"}]


def test_what_two_classmates_both_quote_does_not_count():
    line = PARAGRAPH[: PARAGRAPH.index(" Support")]
    essays = [Essay("a", essay(OWN, f"We read: “{line}”")), Essay("b", essay(f'It says "{line}"', OTHER))]
    for own, findings in zip(essays, check(essays, options=CLASS), strict=True):
        result = score(own.text, findings.peer_matches)
        assert (result.similarity, [part.reason for part in result.excluded]) == (0, ["quoted by both"])


def test_each_method_belongs_to_one_analysis():
    names = [name for names in METHODS.values() for name in names]
    assert len(names) == len(set(names))
    with pytest.raises(ValueError, match="must be one of"):
        Options(only="style", method="posng")
