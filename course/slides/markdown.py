"""Pandoc's blocks, as the blocks of slides."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from pygments.lexers import PythonLexer
from pygments.token import Token

from course.slides.blocks import Block, Code, Equation, Table, Text
from course.slides.formulas import Formulas
from course.slides.text import Formula, Paragraph, Span

PLAIN, HEADER = Span(), Span(bold=True, color="class0")
STYLES: dict[str, dict] = {
    "Strong": {"bold": True},
    "Emph": {"italic": True},
    "Subscript": {"shift": -1},
    "Superscript": {"shift": 1},
    "Strikeout": {"color": "muted"},
}
SYNTAX = {
    Token.Comment: "muted",
    Token.Keyword: "accent",
    Token.Operator.Word: "accent",
    Token.Name.Function: "class0",
    Token.Literal: "good",
}


@dataclass
class Reader:
    """Reads the blocks of one lesson, whose `formulas` are typeset."""

    formulas: Formulas

    def paragraph(self, inlines: list[dict], style: Span = PLAIN) -> Paragraph:
        """Return `inlines` as one paragraph."""
        return Paragraph([part for inline in inlines for part in self._parts(inline, style)])

    def blocks(self, node: dict, level: int = 0) -> Iterator[Block]:
        """Yield the blocks of `node`: each paragraph and each item of a list is one."""
        kind, content = node["t"], node.get("c", [])
        if kind in ("Para", "Plain"):
            yield from self._prose(content, level)
        elif kind == "Header":
            yield Text([self.paragraph(content[2], Span(bold=True))], leads_in=True)
        elif kind == "BulletList":
            for item in content:
                yield from self._item(item, level + 1, "•")
        elif kind == "OrderedList":
            for number, item in enumerate(content[1], start=content[0][0]):
                yield from self._item(item, level + 1, number)
        elif kind == "BlockQuote":
            for block in (block for child in content for block in self.blocks(child, level)):
                yield replace(block, panel=True) if isinstance(block, Text) else block
        elif kind == "CodeBlock":
            is_python = "python" in content[0][1]
            yield code(_bare(content[1]) if is_python else content[1], highlight=is_python)
        elif kind == "Table":
            head, body = content[3][1], [row for part in content[4] for row in part[3]]
            yield Table([self._row(row, HEADER) for row in head] + [self._row(row) for row in body])

    def _prose(self, inlines: list[dict], level: int) -> Iterator[Block]:
        def is_display(inline: dict) -> bool:
            return inline["t"] == "Math" and inline["c"][0]["t"] == "DisplayMath"

        for display, run in groupby(inlines, is_display):
            parts = self.paragraph(list(run)).parts
            if display:
                for formula in (part for part in parts if isinstance(part, Formula)):
                    yield Equation(formula) if formula.png else Text([Paragraph([formula], 1)])
            elif str(Paragraph(parts)):
                yield Text([Paragraph(parts[parts[0] == Span(" ") :], level)])

    def _item(self, nodes: list[dict], level: int, marker: str | int) -> list[Block]:
        blocks = [block for node in nodes for block in self.blocks(node, level)]
        if blocks and isinstance(blocks[0], Text):
            blocks[0].paragraphs[0].marker = marker
        for block in blocks[:-1]:
            block.leads_in = True
        return blocks

    def _row(self, row: list, style: Span = PLAIN) -> list[Paragraph]:
        return [self.paragraph(cell[4][0]["c"] if cell[4] else [], style) for cell in row[1]]

    def _parts(self, inline: dict, style: Span) -> list[Span | Formula]:
        kind, content = inline["t"], inline.get("c", [])
        if kind == "Str":
            return [replace(style, text=content)]
        if kind in ("Space", "SoftBreak"):
            return [replace(style, text=" ")]
        if kind == "LineBreak" or (kind == "RawInline" and content[1].startswith("<br")):
            return [replace(style, text="\n")]
        if kind == "Code":
            return [replace(style, text=content[1], code=True)]
        if kind == "Math":
            return [self.formulas[content[0]["t"], content[1]]]
        if kind == "Quoted":
            left, right = "“”" if content[0]["t"] == "DoubleQuote" else "‘’"
            inside = self.paragraph(content[1], style).parts
            return [replace(style, text=left), *inside, replace(style, text=right)]
        if kind in ("Link", "Span"):
            return self.paragraph(content[1], style).parts
        if kind in STYLES:
            return self.paragraph(content, replace(style, **STYLES[kind])).parts
        return []


def code(text: str, highlight: bool = False) -> Code:
    """Return `text` as a block of code, coloured as Python if `highlight`."""
    text = text.strip("\n").expandtabs(4)
    tokens = PythonLexer(ensurenl=False).get_tokens(text) if highlight else [(Token.Text, text)]
    lines = [Paragraph()]
    for token, characters in tokens:
        color = next((color for kind, color in SYNTAX.items() if token in kind), "")
        for number, piece in enumerate(characters.split("\n")):
            lines += [Paragraph()] * bool(number)
            lines[-1].parts.append(Span(piece, code=True, bold=True, color=color))
    return Code(lines)


def _bare(source: str) -> str:
    """Drop the decorators and annotations of functions, so that their rule gets larger type."""
    lines = source.splitlines()
    try:
        functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    except SyntaxError:
        return source
    for function in reversed(functions):
        for node in ast.walk(function.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        first = min([function.lineno, *(node.lineno for node in function.decorator_list)])
        for last in range(function.lineno, function.body[0].lineno):
            if lines[last - 1].endswith(":") and "#" not in lines[last - 1]:
                lines[first - 1 : last] = [f"def {function.name}({ast.unparse(function.args)}):"]
                break
    return "\n".join(lines)
