"""Model-written texts: a student's essay, and passages by somebody else."""

from detection.reading.document import Block, Document
from detection.spans import Span
from detection.text import Text

OPENING = """\
When I started at my school, we had no garden at all. There was only a strip of grass behind the \
canteen, and nobody went there. Last spring our teacher asked if we wanted to turn it into a vegetable \
garden. I said yes because my friends did. I did not think that I would like the work, but I was wrong. \
In this essay I want to explain why I think every school should have a garden.

The first reason is that a garden teaches you to wait. We planted beans and carrots in April, and for \
two weeks we saw nothing. Some of my friends wanted to dig up the seeds and look at them. Our teacher \
told us to water the beds and leave them alone. When the first beans came up, the whole class ran out to \
see them. I think we were so happy because we had waited so long. At school we get most answers at once, \
but the garden does not work like that.

The second reason is that we learned to work together. A garden needs water every day, so we made a list \
and took turns. If one of us forgot, the plants were dry the next morning and the whole class could see \
it. I forgot once, and I felt bad about the carrots for a week. After that I never missed my turn. I \
also got to know students from other classes, because we had to share the tools and the water."""

CLOSING = """\
The third reason is the food. Before we had the garden, I did not eat many vegetables at school. Now the \
canteen cooks our own beans and carrots, and I want to taste them because I grew them. My friends say \
the same thing. Our teacher thinks that the canteen throws away less food than it did last year. I do \
not know if that is true, but I see a lot of empty plates.

Some parents say that a garden takes time from our lessons. I understand them, but I do not think they \
are right. We measured the beds in our maths lesson, and we wrote about the plants in our English \
lesson. I remember those lessons better than the others. Other parents say that a garden costs too much \
for a school. But we got the tools from our families, and the seeds were cheap. The only real problem is \
the summer, when the school is closed and somebody has to water the plants.

So I think that every school should have a garden, even a small one. It taught my class to wait, to work \
together and to eat our vegetables. Next spring we want to plant potatoes too, and I have already put my \
name on the list. I hope the garden will still be there when I leave the school."""

FOREIGN = """\
Monetary authorities, confronted with persistent inflationary pressure, customarily raise the policy \
rate; the resulting contraction of credit, transmitted through commercial lenders, depresses aggregate \
investment. Sovereign bond yields, which embody expectations of subsequent inflation, adjust \
correspondingly (albeit with considerable volatility), whereas exchange rates appreciate as \
international capital pursues the higher yield. The credibility of monetary authorities is therefore \
paramount: inflationary expectations, once unanchored, necessitate a considerably sharper contraction of \
credit. Econometric estimates of this transmission, derived from sovereign bond markets, indicate lags \
of approximately eighteen months; commercial lenders, moreover, ration credit asymmetrically, amplifying \
the contraction among highly leveraged borrowers. Fiscal consolidation, undertaken concurrently, may \
attenuate inflation, although its consequences for aggregate investment and sovereign yields remain \
contested."""

ARABIC_OPENING = """\
في قريتنا حديقة صغيرة خلف المدرسة يعمل فيها الطلاب كل صباح. بدأنا العمل في الحديقة في الربيع الماضي مع \
معلم العلوم. زرعنا في الحديقة الفول والجزر والنعناع. كان المعلم يشرح لنا كيف نسقي النبات وكيف نحفر \
الأرض. في الأسبوع الأول لم يظهر في الحديقة أي نبات. قال لنا المعلم إن النبات يحتاج إلى الصبر والماء. بعد \
أسبوعين ظهر الفول ففرح الطلاب فرحا كبيرا. كنا نذهب إلى الحديقة قبل الدرس ونسقي الفول والجزر.

تعلمنا في الحديقة أن نعمل معا. كتبنا أسماء الطلاب في جدول وعلقناه على باب المدرسة. كان كل طالب يسقي \
النبات في يومه. نسيت يومي مرة فوجدنا الأرض جافة في الصباح. حزنت على الجزر ولم أنس الماء بعد ذلك. كان \
الطلاب الكبار يساعدون الصغار في حمل الماء. وكان المعلم يعمل معنا في الحديقة كل يوم. صار لي في المدرسة \
أصدقاء من كل الصفوف بسبب هذا العمل."""

ARABIC_CLOSING = """\
في آخر الربيع جمعنا الفول والجزر من الحديقة. حملنا كل ما جمعنا إلى مطبخ المدرسة. أكل الطلاب من الفول \
الذي زرعناه وكان طعمه طيبا. أخذت بعض النعناع إلى البيت ففرحت أمي به. قال أبي إنه كان يعمل في الأرض وهو \
صغير. ثم جاء معي إلى المدرسة وساعد المعلم في حفر الأرض. كان الطلاب يسألون أبي عن النبات وعن الماء. وكان \
أبي يشرح لنا كيف كان يزرع الفول في قريتنا.

يقول بعض الناس إن الحديقة تأخذ من وقت الدرس. ولكننا تعلمنا في الحديقة أكثر مما تعلمنا في الصف. قسنا \
الأرض في درس الحساب وكتبنا عن النبات في درس اللغة. في الصيف تغلق المدرسة فيأتي بعض الطلاب ويسقون \
الحديقة. نريد في الربيع القادم أن نزرع البصل مع الجزر. وقد كتبت اسمي في جدول الماء من الآن. أتمنى أن \
تكون في كل مدرسة حديقة مثل حديقتنا. وأتمنى أن يعمل فيها الطلاب مع المعلم كما عملنا."""

ARABIC_FOREIGN = """\
تلجأ المصارف المركزية، عند تفاقم الضغوط التضخمية، إلى رفع أسعار الفائدة؛ فينكمش الائتمان المصرفي، \
وتتراجع الاستثمارات الإجمالية تراجعا ملحوظا. وتتأثر عوائد السندات السيادية، التي تعكس التوقعات التضخمية، \
بأسعار الفائدة (مع تقلبات حادة)، بينما ترتفع أسعار الصرف نتيجة تدفق الاستثمارات الأجنبية. وتعد مصداقية \
المصارف المركزية شرطا جوهريا؛ إذ يستلزم انفلات التوقعات التضخمية انكماشا أشد للائتمان المصرفي. وتشير \
التقديرات القياسية، المستمدة من أسواق السندات السيادية، إلى تأخر انتقال أسعار الفائدة نحو الاستثمارات \
الإجمالية."""

HONEST = f"{OPENING}\n\n{CLOSING}"


def with_passage(passage: str, opening: str = OPENING, closing: str = CLOSING) -> tuple[str, Span]:
    start = len(opening) + 2
    return f"{opening}\n\n{passage}\n\n{closing}", Span(start, start + len(passage))


def text_of(string: str, *blocks: Block) -> Text:
    return Text(Document(string, blocks))
