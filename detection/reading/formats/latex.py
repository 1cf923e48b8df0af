"""LaTeX source, as its reader would see it. Nothing is run, and no other file is opened."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from detection.reading.document import Document, Role
from detection.reading.formats.looks import Look, colour
from detection.reading.formats.paragraphs import Paragraph, assemble, note_mark, unmarked

Node = Any  # pylatexenc has no types.

# These open and close a role in the converted text.
_OPEN: dict[Role, str] = {"heading": "\ufde0", "quotation": "\ufde1", "table": "\ufde2", "code": "\ufde3"}
_CLOSE = "\ufde4"
_BOUNDARY = re.compile("([\ufde0-\ufde4])|\n[ \t]*\n")

_HEADINGS = ("title", "part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_CITATIONS = ("cite", "citep", "citet", "parencite", "textcite", "autocite", "footcite")
_SILENT = {
    **dict.fromkeys(("maketitle", "today", "tableofcontents"), ""),
    **dict.fromkeys(("label", "bibliography", "bibliographystyle", "pagestyle", "addbibresource"), "{"),
    **dict.fromkeys(("ref", "eqref", "cref", "autoref", "pageref", "thispagestyle", "phantom"), "{"),
    **dict.fromkeys(("includegraphics", "todo"), "*[{"),
    "lipsum": "*[",
}
_ENVIRONMENTS: dict[str, tuple[str, Role]] = {
    **dict.fromkeys(("quote", "quotation", "verse"), ("", "quotation")),
    **dict.fromkeys(("tabular", "longtable"), ("[{", "table")),
    "displayquote": ("[", "quotation"),
    "tabularx": ("{{", "table"),
}
_VERBATIM = re.compile(
    r"\\begin\{(verbatim|lstlisting|minted|comment)\}(?:\[.*\]|\{\w+\})*((?s:.*?))\\end\{\1\}"
)
# Plain prose, after a word that a command might take as its argument.
_PROSE = re.compile(r"( [A-Za-z]+ )([A-Za-z0-9 ,.;:]{30,})")
_STAND_IN = re.compile("\ufde5([0-9]+)\ufde6")
_START = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.MULTILINE)


def parse(data: bytes, max_words: int) -> Document:
    converter = _Converter()
    text = converter.convert(unmarked(data.decode()))
    notes = [Paragraph(f"{note_mark(n)} {note}", "footnote") for n, note in enumerate(converter.notes, 1)]
    unread = [f"The included file “{name}” was not read." for name in converter.included]
    return assemble([*_paragraphs(text, converter.listings), *notes], unread)


def _paragraphs(text: str, listings: list[str]) -> Iterator[Paragraph]:
    roles: list[Role] = []
    opened = {mark: role for role, mark in _OPEN.items()}
    for piece in filter(None, _BOUNDARY.split(text)):
        if piece in opened:
            roles.append(opened[piece])
        elif piece == _CLOSE:
            del roles[-1:]
        elif roles[-1:] == ["code"]:
            yield Paragraph(listings[int(piece)], "code")
        else:
            yield Paragraph(" ".join(piece.split()), roles[0] if roles else None)


class _Engine(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def node_to_text(self, node: Node, *arguments: Any, **options: Any) -> str:
        try:
            return str(super().node_to_text(node, *arguments, **options))
        except (AttributeError, LookupError, TypeError, ValueError):
            return str(node.latex_verbatim())  # A command that lacks its arguments must not cost the essay.


class _Converter:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.listings: list[str] = []
        self.prose: list[str] = []
        self.included: list[str] = []
        self.cited: dict[str, int] = {}
        self.syntax = latexwalker.get_default_latex_context_db()
        self.meaning = latex2text.get_default_latex_context_db()
        self.define_all()
        self.engine = _Engine(self.meaning, strict_latex_spaces=True)

    def convert(self, source: str) -> str:
        source = _PROSE.sub(self.set_aside, _VERBATIM.sub(self.listing, source))
        start = _START.search(source)
        preamble, body = (source[: start.end()], source[start.end() :]) if start else ("", source)
        titles = [
            node for node in self.nodes(preamble) if getattr(node, "macroname", "") in ("title", "author")
        ]
        return self.text(titles + self.nodes(body.partition(r"\end{document}")[0]))

    def set_aside(self, found: re.Match[str]) -> str:
        """pylatexenc reads letter by letter, so it is spared the stretches that hold no command."""
        self.prose.append(found[2])
        return f"{found[1]}\ufde5{len(self.prose) - 1}\ufde6"

    def text(self, nodes: list[Node]) -> str:
        return _STAND_IN.sub(lambda found: self.prose[int(found[1])], self.engine.nodelist_to_text(nodes))

    def nodes(self, source: str) -> list[Node]:
        return list(latexwalker.LatexWalker(source, self.syntax, tolerant_parsing=True).get_latex_nodes()[0])

    def define_all(self) -> None:
        macros: dict[str, tuple[str, Callable[[Node], str]]] = {
            **{name: (arguments, lambda node: "") for name, arguments in _SILENT.items()},
            **dict.fromkeys(_HEADINGS, ("*[{", lambda node: _as("heading", self.argument(node)))),
            **dict.fromkeys(_CITATIONS, ("*[[{", lambda node: f"[{self.numbers(node)}]")),
            **dict.fromkeys(
                ("author", "date", "caption"), ("[{", lambda node: f"\n\n{self.argument(node)}\n\n")
            ),
            **dict.fromkeys(("url", "texttt", "textsf", "mbox", "textsuperscript"), ("{", self.argument)),
            **dict.fromkeys(("input", "include"), ("{", self.include)),
            "bibitem": ("[{", lambda node: f"\n\n[{self.numbers(node)}] "),
            "blockquote": ("[{", lambda node: _as("quotation", self.argument(node))),
            "enquote": ("*{", lambda node: f"“{self.argument(node)}”"),
            "footnote": ("[{", self.footnote),
            "href": ("{{", self.argument),
            "item": ("[", lambda node: f"\n\n{self.argument(node)} "),
            "par": ("", lambda node: "\n\n"),
            "textcolor": ("[{{", self.coloured),
        }
        environments: dict[str, tuple[str, Callable[[Node], str]]] = {
            name: (arguments, self.environment) for name, (arguments, _) in _ENVIRONMENTS.items()
        }
        environments["thebibliography"] = ("{", lambda node: _as("heading", "References") + self.body(node))
        self.syntax.add_context_category(
            "plagweb",
            macros=[macrospec.MacroSpec(name, spec[0]) for name, spec in macros.items()],
            environments=[macrospec.EnvironmentSpec(name, spec[0]) for name, spec in environments.items()],
            prepend=True,
        )
        self.meaning.add_context_category(
            "plagweb",
            macros=[latex2text.MacroTextSpec(name, spec[1]) for name, spec in macros.items()],
            environments=[
                latex2text.EnvironmentTextSpec(name, spec[1]) for name, spec in environments.items()
            ],
            prepend=True,
        )

    def argument(self, node: Node, position: int = -1) -> str:
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        if not arguments or (argument := arguments[position]) is None:
            return ""
        return self.text(getattr(argument, "nodelist", [argument]))

    def body(self, node: Node) -> str:
        return self.text(node.nodelist)

    def environment(self, node: Node) -> str:
        return _as(_ENVIRONMENTS[node.environmentname][1], self.body(node))

    def numbers(self, node: Node) -> str:
        keys = (key.strip() for key in self.argument(node).split(","))
        return ", ".join(str(self.cited.setdefault(key, len(self.cited) + 1)) for key in keys)

    def footnote(self, node: Node) -> str:
        self.notes.append(" ".join(self.argument(node).split()))
        return note_mark(len(self.notes))

    def coloured(self, node: Node) -> str:
        return Look(ink=colour(self.argument(node, -2))).marked(self.argument(node))

    def include(self, node: Node) -> str:
        self.included.append(self.argument(node))
        return ""

    def listing(self, found: re.Match[str]) -> str:
        """Code is set aside, since it need not be valid LaTeX."""
        self.listings.append("" if found[1] == "comment" else found[2])
        return "\n" + _as("code", str(len(self.listings) - 1))


def _as(role: Role, text: str) -> str:
    return _OPEN[role] + text + _CLOSE
