"""The human language in a notebook: Markdown cells, slide texts, and comments and strings."""

import ast
import io
import json
import re
import tokenize
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import accumulate
from string import Formatter

from nbformat import NotebookNode

NOTEBOOK = "notebook"  # the context of these phrases in a lesson's catalog
SLIDE_TEXT = "slide_text"  # the metadata that says what a cell shows in the lecture
SLIDE_REFERENCE = re.compile(r"^\{((?:[\w-]+\.)?[a-z]+\d{0,3})\} *$", re.MULTILINE)
Translate = Callable[[str], str]
TAKE_A_NAME = ("load_dataset", "show", "show_animation", "sp.Symbol", "sp.symbols")
WORD = re.compile("[A-Za-z]{2}")
FILE_NAME = re.compile(r"(?:\S*/[^/\n]*|\S+)\.[a-z]{3,5}")
NOT_WORDS = re.compile(r"\$[^$]*\$|\{\d+\}")  # mathematics, and the fields of an f-string


def phrases(notebook: NotebookNode) -> list[str]:
    """Return the phrases of `notebook`, each once. An f-string's fields become {0}, {1}, ..."""
    found: dict[str, str] = {}
    reworded(notebook, lambda phrase: found.setdefault(phrase, phrase))
    return list(found)


def reworded(notebook: NotebookNode, translate: Translate) -> NotebookNode:
    """Return a copy of `notebook` with each phrase passed through `translate`."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source:
            cell.source = translate(cell.source)
        elif cell.cell_type == "code":
            cell.source = _reworded_code(cell.source, translate)
        text = cell.metadata.get(SLIDE_TEXT)
        if isinstance(text, str) and WORD.search(SLIDE_REFERENCE.sub("", text)):
            cell.metadata[SLIDE_TEXT] = translate(text)
    return notebook


def _reworded_code(source: str, translate: Translate) -> str:
    try:
        tree = ast.parse(source)
    except SyntaxError:  # an IPython magic, or a fault that running the cell will report
        return source

    def words(phrase: str) -> str:
        is_words = WORD.search(NOT_WORDS.sub("", phrase)) and not FILE_NAME.fullmatch(phrase)
        return translate(phrase) if is_words else phrase

    code = source.encode()  # the parser counts columns in bytes
    lines = [0, 0, *accumulate(map(len, code.splitlines(keepends=True)))]
    edits = []
    for node in _strings(tree):
        if (new := _literal(node, words)) is not None:
            end = lines[node.end_lineno or 0] + (node.end_col_offset or 0)
            edits.append((lines[node.lineno] + node.col_offset, end, new))
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        comment = token.string.removeprefix("# ")
        if token.type == tokenize.COMMENT and not comment.startswith(("noqa", "fmt:")):
            end = lines[token.end[0]] + len(token.line[: token.end[1]].encode())
            if not any(start < end <= stop for start, stop, _ in edits):
                edits.append((end - len(comment.encode()), end, words(comment)))
    for start, end, new in sorted(edits, reverse=True):
        code = code[:start] + new.encode() + code[end:]
    return code.decode()


def _strings(node: ast.AST) -> Iterator[ast.expr]:
    if (
        isinstance(node, ast.JoinedStr)
        or isinstance(node, ast.Constant)
        and type(node.value) is str
    ):
        yield node
        return
    named = node.args[:1] if isinstance(node, ast.Call) and _takes_a_name(node) else []
    for child in ast.iter_child_nodes(node):
        if child not in named:
            yield from _strings(child)


def _takes_a_name(call: ast.Call) -> bool:
    return ast.unparse(call.func) in TAKE_A_NAME


def _literal(node: ast.expr, words: Translate) -> str | None:
    """Return the source of a string in the other language, or None if it stays as it is."""
    if isinstance(node, ast.Constant):
        new = words(str(node.value))
        return None if new == node.value else json.dumps(new, ensure_ascii=False)
    assert isinstance(node, ast.JoinedStr)
    template, changed = "", False
    fields: list[ast.expr] = []
    for part in deepcopy(node.values):
        if isinstance(part, ast.Constant):
            template += str(part.value).replace("{", "{{").replace("}", "}}")
        elif isinstance(part, ast.FormattedValue):
            template += f"{{{len(fields)}}}"
            fields.append(part)
            for inner in _strings(part.value):
                if isinstance(inner, ast.Constant):
                    old, inner.value = inner.value, words(str(inner.value))
                    changed |= inner.value != old
    new = words(template)
    if new == template and not changed:
        return None
    values: list[ast.expr] = []
    for text, field, _spec, _conversion in Formatter().parse(new):
        values += [ast.Constant(text), *([] if field is None else [fields[int(field)]])]
    return ast.unparse(ast.JoinedStr(values))
