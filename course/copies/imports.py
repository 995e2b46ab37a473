"""Keep a student's own cells running when the lesson around them changes its names."""

import ast
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name

from nbformat import NotebookNode

from course.cells import parse, replaced

# The new place of each module, or of each name that did not go where its module went.
MOVED: dict[str, str] = json.loads(Path(__file__).with_name("moved.json").read_bytes())

Import = ast.Import | ast.ImportFrom


def imports_moved_names(notebook: NotebookNode) -> bool:
    """Tell whether `notebook` imports anything from where it no longer is."""
    return any(with_new_places(cell) != cell.source for cell in notebook.cells)


def with_new_places(cell: NotebookNode) -> str:
    """Return the source of `cell`, importing each moved name from its new place."""
    texts: dict = {
        node: f"\n{' ' * node.col_offset}".join(_statement(node, alias) for alias in node.names)
        for node in _imports(cell)
        if any(_new_place(_dotted(node, alias)) != _dotted(node, alias) for alias in node.names)
    }
    return replaced(cell.source, texts)


def import_of(name: str, cells: Sequence[NotebookNode]) -> str | None:
    """Return a statement that imports `name` as one of `cells` did, if that can still be done."""
    for node in (node for cell in cells for node in _imports(cell)):
        for alias in node.names:
            if _bound(alias) == name and _exists(_new_place(_dotted(node, alias))):
                return _statement(node, alias)
    return None


def now_another(
    names: set[str], before: Sequence[NotebookNode], after: Sequence[NotebookNode]
) -> set[str]:
    """Return those of `names` that the cells `after` import from another package than `before`."""
    old, new = (
        {
            _bound(alias): _new_place(_dotted(node, alias)).partition(".")[0]
            for cell in reversed(cells)
            for node in _imports(cell)
            for alias in node.names
        }
        for cells in (before, after)
    )
    return {name for name in names & old.keys() & new.keys() if old[name] != new[name]}


def lost_imports(cell: NotebookNode) -> set[str]:
    """Return what `cell` imports from the course, and the course no longer has."""
    places = (_dotted(node, alias) for node in _imports(cell) for alias in node.names)
    return {place for place in places if not _exists(place)}


def names_bound(cell: NotebookNode) -> set[str]:
    """Return the names to which `cell` gives a value, at any depth."""
    return set(_names_bound(parse(cell)))


def names_needed(cell: NotebookNode) -> set[str]:
    """Return the names that `cell` reads and does not bind."""
    nodes = list(ast.walk(parse(cell)))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in nodes if isinstance(node, ast.Name)} - names_bound(cell) - arguments


def _names_bound(code: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(code):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield _bound(node)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        yield from _names_bound(node)


def _imports(cell: NotebookNode) -> list[Import]:
    return [node for node in ast.walk(parse(cell)) if isinstance(node, Import)]


def _dotted(node: Import, alias: ast.alias) -> str:
    return f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _new_place(dotted: str) -> str:
    module, _, name = dotted.rpartition(".")
    return MOVED.get(dotted) or (f"{MOVED[module]}.{name}" if module in MOVED else dotted)


def _statement(node: Import, alias: ast.alias) -> str:
    place = _new_place(_dotted(node, alias))
    if isinstance(node, ast.Import):
        return f"import {place}" + (f" as {alias.asname}" if alias.asname else "")
    module, _, name = place.rpartition(".")
    return f"from {module} import {name}" + f" as {_bound(alias)}" * (name != _bound(alias))


def _exists(dotted: str) -> bool:
    """Look only in the course: a student's other imports may have effects, and have not moved."""
    if dotted.partition(".")[0] in ("helpers", "course"):
        try:
            resolve_name(dotted.removesuffix(".*"))
        except (ImportError, AttributeError):
            return False
    return True
