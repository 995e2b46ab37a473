"""What stands on a slide: blocks, each a grid of paragraphs that can be divided between rows."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from pygments.lexers import PythonLexer
from pygments.token import Token

SYNTAX = {
    Token.Comment: "muted",
    Token.Keyword: "accent",
    Token.Operator.Word: "accent",
    Token.Name.Function: "class0",
    Token.Literal: "good",
}
ALIGNED = re.compile(r"\\begin\{(aligned|align\*?)\}((?:(?!\\end\{\1\}).)*)\\end\{\1\}", re.DOTALL)
CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f]")  # which XML cannot hold
NUMBER = re.compile(r"[-−+]?[\d.,e+-]*%?")
TEX_TOKEN = re.compile(r"\\\\(?:\[[\d.]+\w\w\])?|\\begin|\\end|\\.|.", re.DOTALL)


@dataclass(eq=False)
class Paragraph:
    """Pandoc's `inlines`, or `tokens` of code with their colours. `level` is its depth in lists."""

    inlines: list[dict] = field(default_factory=list)
    level: int = 0
    marker: str = ""
    tokens: list[tuple[str, str]] = field(default_factory=list)

    def __str__(self) -> str:
        return _plain(self.inlines).strip() + "".join(text for text, _color in self.tokens)


@dataclass
class Block:
    """A "text", "panel", "caption", "equation", "table", "code" or "figure".

    A row of an equation holds its line, and the part of that from where the lines align. A
    figure's one row is its caption. `step` counts the clicks before the block appears.
    """

    kind: str
    rows: list[list[Paragraph]]
    files: dict[str, bytes] = field(default_factory=dict)
    step: int = 0
    leads_in: bool = False  # it stays on the slide of the next block
    notes: list["Block"] = field(default_factory=list)

    def step_of(self, row: int) -> int:
        """Return the step at which `row` appears: a derivation comes line by line."""
        return self.step + row * (self.kind == "equation")

    def is_numeric(self, column: int) -> bool:
        """Tell whether a table's `column` holds only numbers, which are aligned on the right."""
        return all(NUMBER.fullmatch(str(row[column])) for row in self.rows[1:])


def words(text: str) -> Paragraph:
    """Return `text` as a paragraph, in which nothing is markup."""
    return Paragraph([{"t": "Str", "c": " ".join(CONTROL.sub("", text).split())}])


def bold(paragraph: Paragraph) -> Paragraph:
    """Return `paragraph` in bold."""
    return Paragraph([{"t": "Strong", "c": paragraph.inlines}])


def blocks_of(node: dict, level: int = 0) -> Iterator[Block]:
    """Yield the blocks of one of pandoc's, apart from its pictures."""
    kind, content = node["t"], node.get("c", [])
    if kind in ("Para", "Plain"):
        for display, run in groupby(cleaned(content), _is_display):
            if display:
                yield from (_equation(inline["c"][1]) for inline in run)
            elif str(paragraph := Paragraph(list(run), level)):
                yield Block("text", [[paragraph]])
    elif kind == "Header":
        yield Block("text", [[bold(Paragraph(cleaned(content[2])))]], leads_in=True)
    elif kind in ("BulletList", "OrderedList"):
        first, items = (content[0][0], content[1]) if kind == "OrderedList" else (None, content)
        blocks: list[Block] = []
        for number, item in enumerate(items):
            inside = [block for child in item for block in blocks_of(child, level + 1)]
            if inside and inside[0].kind == "text":
                inside[0].rows[0][0].marker = "•" if first is None else f"{first + number}."
            blocks += inside
        yield from _joined(blocks, "text")
    elif kind == "BlockQuote":
        yield from _joined([b for child in content for b in blocks_of(child, level)], "panel")
    elif kind == "CodeBlock":
        yield code(content[1], is_python="python" in content[0][1])
    elif kind == "Table":
        rows = [*content[3][1], *(row for body in content[4] for row in body[3])]
        cells: list = [[cell[4][0]["c"] if cell[4] else [] for cell in row[1]] for row in rows]
        yield table([[Paragraph(cleaned(cell)) for cell in row] for row in cells])


def table(rows: list[list[Paragraph]]) -> Block:
    """Return a table whose first row is its header."""
    return Block("table", [[bold(cell) for cell in rows[0]], *rows[1:]])


def code(text: str, is_python: bool = False) -> Block:
    """Return `text` as a block of code or of printed output."""
    text = CONTROL.sub("", text)
    text = (_bare(text) if is_python else text).strip("\n").expandtabs(4)
    tokens = PythonLexer(ensurenl=False).get_tokens(text) if is_python else [(Token.Text, text)]
    lines = [Paragraph()]
    for token, characters in tokens:
        color = next((color for kind, color in SYNTAX.items() if token in kind), "ink")
        for number, piece in enumerate(characters.split("\n")):
            lines += [Paragraph()] * bool(number)
            lines[-1].tokens.append((piece, color))
    return Block("code", [[line] for line in lines])


def cleaned(inlines: list[dict]) -> list[dict]:
    """Return `inlines` without pictures, HTML and the targets of links."""
    result = []
    for inline in inlines:
        kind, content = inline["t"], inline.get("c", [])
        if kind in ("Link", "Span"):
            result += cleaned(content[1])
        elif kind == "Quoted":
            marks = "“”" if content[0]["t"] == "DoubleQuote" else "‘’"
            result += [*words(marks[0]).inlines, *cleaned(content[1]), *words(marks[1]).inlines]
        elif kind in ("Strong", "Emph", "Strikeout"):
            result.append({"t": kind, "c": cleaned(content)})
        elif kind == "RawInline":
            result += [{"t": "LineBreak"}] * content[1].startswith("<br")
        elif kind != "Image":
            result.append(inline)
    return result


def _plain(inlines: list[dict]) -> str:
    texts = []
    for inline in inlines:
        content = inline.get("c", " ")
        if inline["t"] in ("Math", "Code"):
            content = content[1]
        texts.append(content if isinstance(content, str) else _plain(content))
    return "".join(texts)


def _is_display(inline: dict) -> bool:
    return inline["t"] == "Math" and inline["c"][0]["t"] == "DisplayMath"


def _joined(blocks: list[Block], kind: str) -> Iterator[Block]:
    for is_text, run in groupby(blocks, lambda block: block.kind == "text"):
        group = list(run)
        yield from [Block(kind, [row for b in group for row in b.rows])] if is_text else group


def _equation(tex: str) -> Block:
    lines, depth = [[""]], 0
    aligned = ALIGNED.fullmatch(tex)
    for token in TEX_TOKEN.findall(aligned[2]) if aligned else []:
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if not depth and token.startswith("\\\\"):
            lines.append([""])
        elif not depth and token == "&":
            lines[-1].append("")
        else:
            lines[-1][-1] += token
    rows = []
    for left, *rest in [line for line in lines if "".join(line).strip()] or [[tex]]:
        right = r" \quad ".join(rest).strip()
        parts = f"{left} {right}".strip(), right or "{}"
        rows.append([Paragraph([{"t": "Math", "c": [{"t": "DisplayMath"}, p]}]) for p in parts])
    return Block("equation", rows)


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
