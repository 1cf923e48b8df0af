from dataclasses import dataclass

import pytest

from detection.alignment import align, skipped_for
from detection.spans import Span
from detection.text import Excerpt
from tests.detection.writing import BEES, text


@dataclass(frozen=True)
class Sample:
    source: str
    edits: dict[str, str]
    own: str  # On the source's topic.


SAMPLES = {
    "Arabic": Sample(
        "بنيت المنارة بعد شتاء تحطمت فيه ثلاث سفن على الصخور. نقل العمال الحجارة من البر ولم يستطيعوا "
        "العمل إلا عند انخفاض البحر. كان المصباح يحرق الزيت وكان حارسان يسجلان كل سفينة تمر في دفتر كبير.",
        {"بنيت": "شُيِّدت", "الحجارة": "الأحجار", "كبير": "ضخم", "المصباح": "مصباحها"},
        "أحب أن أمشي مع جدي قرب البحر في الصيف. يحكي لي قصصا طويلة عن المنارة ولا أعرف هل هي صحيحة.",
    ),
    "French": Sample(
        "Le phare fut construit après un hiver où trois navires se brisèrent sur le récif. Le granit "
        "venait du continent, et les maçons ne pouvaient travailler qu'à marée basse. Deux gardiens "
        "notaient chaque passage dans un registre.",
        {"construit": "bâti", "navires": "bateaux", "notaient": "inscrivaient"},
        "Le phare de notre ville est sur la côte, et les touristes ne le visitent que pendant les vacances. "
        "Je me promène souvent dans le port avec un ami de mon frère.",
    ),
    "Russian": Sample(
        "Маяк построили после зимы, когда три корабля разбились о риф. Гранит возили с материка, а каменщики "
        "могли работать только во время отлива. Два смотрителя записывали каждое судно в толстый журнал.",
        {"построили": "возвели", "возили": "доставляли", "толстый": "большой"},
        "Летом мы с дедушкой часто гуляем по берегу и смотрим на маяк. Он рассказывает длинные истории.",
    ),
    "Chinese": Sample(
        "那年冬天有三艘运煤船在礁石上沉没，于是人们修建了这座灯塔。花岗岩从大陆运来，石匠只能在退潮的时候工作。"
        "两名看守轮流值班，把每一艘经过的船都记在本子上。",
        {"修建": "建造", "工作": "干活", "两名": "两位"},
        "我小时候喜欢和爷爷在海边散步，远远地看着灯塔。他讲的故事很长，我不知道是不是真的。",
    ),
    "Thai": Sample(
        "ประภาคารแห่งนี้สร้างขึ้นหลังจากเรือสามลำอับปางบนแนวหินในฤดูหนาว หินแกรนิตถูกขนมาจากแผ่นดินใหญ่"
        "และช่างทำงานได้เฉพาะตอนน้ำลง ผู้ดูแลสองคนผลัดกันเฝ้าและจดชื่อเรือทุกลำลงในสมุด\n",
        {"อับปาง": "จม", "เฉพาะ": "แค่"},
        "ตอนเด็กฉันชอบเดินเล่นริมทะเลกับคุณตาและมองดูประภาคาร ท่านเล่านิทานยาวมากจนฉันไม่รู้ว่าเรื่องไหนจริง\n",
    ),
}
pytestmark = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)


@pytest.mark.parametrize("is_edited", [False, True])
def test_copies_and_light_edits_are_found(sample, is_edited):
    passage = sample.source
    for word, other in sample.edits.items() if is_edited else ():
        passage = passage.replace(word, other)
    (match,) = align(text(f"{sample.own} {passage}"), [Excerpt("source", 0, text(sample.source))])
    assert match.start >= len(sample.own)
    assert match.overlap(Span(len(sample.own), len(sample.own) + 1 + len(passage))) > 0.9 * len(passage)
    assert match.kind == ("lightly edited" if is_edited else "verbatim")


def test_writing_on_the_same_topic_is_left_alone(sample):
    assert align(text(sample.own), [Excerpt("source", 0, text(sample.source))]) == []


def test_the_report_is_told_what_did_not_apply(sample):
    assert skipped_for(text(BEES)) == []
    assert ["paraphrase" in skipped.analysis for skipped in skipped_for(text(sample.source))] == [True]
