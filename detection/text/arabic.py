"""Arabic spelling variants, function words and light stemming."""

import re

# Vowel signs and hamza carriers are gone before this applies: they are combining marks once decomposed.
VARIANTS = str.maketrans("ٱىیةک٠١٢٣٤٥٦٧٨٩", "اييهك0123456789", "\N{ARABIC TATWEEL}")

FUNCTION_WORDS = frozenset(
    """في من الي علي عن مع ان او ام ثم بل لكن لا ما لم لن قد لقد اذا اذ لو حتي كما مما بما لما كل بعض غير
    بين عند بعد قبل هو هي هم هن هما انا نحن انت هذا هذه ذلك تلك الذي التي الذين كان كانت يكون تكون ليس
    له لها لهم به بها بهم فيه فيها منه منها عليه عليها انه انها الا اي حيث هناك و يا وفي ومن وعلي وان ولا
    وما ولم وقد وهو وهي وهذا وكان فان فقد ولكن""".split()  # noqa: SIM905
)

AFFIXES = re.compile(
    r"(?:[وف]?(?:[بك]?ال|لل)(?=..)|و(?=...))?"  # Conjunction, preposition and article.
    r"(?P<stem>.{2,}?)"
    r"(?:(?<=...)(?:ات|ان|ون|ين|يه|ي)?(?:هما|ها|هم|هن|كم|نا|ه|ا)?)?"  # Number, gender and pronoun.
)


def stem(form: str) -> str:
    """Strips clitics and endings only. Roots would merge words that merely share a theme."""
    found = AFFIXES.fullmatch(form)
    return found["stem"] if found else form
