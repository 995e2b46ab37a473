"""Reading and changing the cells of a notebook, without running them."""

import ast
from collections.abc import Mapping
from contextlib import suppress

from nbformat import NotebookNode


def has_tag(cell: NotebookNode, tag: str) -> bool:
    """Tell whether `cell` has `tag`."""
    return tag in cell.metadata.get("tags", [])


def tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    """Return the cells that have `tag`."""
    return [cell for cell in notebook.cells if has_tag(cell, tag)]


def parse(cell: NotebookNode) -> ast.Module:
    """Return the code of a cell. Faulty code gives none: it is reported when the cell runs."""
    return syntax(cell.source if cell.cell_type == "code" else "")


def syntax(source: str) -> ast.Module:
    """Parse `source`, which may hold IPython's magics. Lines keep their numbers."""
    with suppress(SyntaxError):
        return ast.parse(source)
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    with suppress(SyntaxError):
        return ast.parse(TransformerManager().transform_cell("#\n" + source).removeprefix("#\n"))
    return ast.parse("")


def replaced(source: str, texts: Mapping[ast.stmt | ast.expr, str]) -> str:
    """Return `source` with new `texts` in place of some nodes of its `syntax`. Comments stay."""
    lines = source.encode().splitlines(keepends=True)  # the parser counts columns in bytes
    for node in sorted(texts, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + texts[node].encode() + after]
    return b"".join(lines).decode()


def values_in(source: str) -> dict[str, str]:
    """Return each name that `source` assigns, with its value as Python source."""
    return {name: ast.unparse(value) for name, value in _assignments(source)}


def with_values(source: str, values: Mapping[str, str]) -> str:
    """Return `source` with those of `values` that it assigns."""
    changes: dict = {
        old: values[name]
        for name, old in _assignments(source)
        if name in values and values[name] != ast.unparse(old)
    }
    return replaced(source, changes)


def parameters_of(notebook: NotebookNode) -> dict[str, str]:
    """Return each name in the cell tagged `parameters`, with its value as Python source."""
    return {
        name: value
        for cell in tagged(notebook, "parameters")
        for name, value in values_in(cell.source).items()
    }


def set_parameters(notebook: NotebookNode, values: Mapping[str, str]) -> None:
    """Set those of `values` that `notebook` has."""
    for cell in tagged(notebook, "parameters"):
        cell.source = with_values(cell.source, values)


def _assignments(source: str) -> list[tuple[str, ast.expr]]:
    return [
        (statement.targets[0].id, statement.value)
        for statement in syntax(source).body
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
    ]
