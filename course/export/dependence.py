"""Which parameters can affect a cell, judged from the code. In doubt, they can."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType

from nbformat import NotebookNode

from course.cells import has_tag, parse

EVERYTHING = "*"
SETTERS = ("seed", "use", "rc", "use_theme", "start_lesson", "use_language", "set_option", "update")


class Dependence:
    """What each cell of a notebook reads and changes. Each parameter is a step of its own."""

    def __init__(self, notebook: NotebookNode) -> None:
        steps = []
        for position, cell in enumerate(notebook.cells):
            lines = parse(cell).body
            parts = [[line] for line in lines] if has_tag(cell, "parameters") else [lines]
            steps += [(position, ast.Module(part, [])) for part in parts]
        nodes = [node for _, step in steps for node in ast.walk(step)]
        imported = {(n.asname or n.name).split(".")[0] for n in nodes if isinstance(n, ast.alias)}
        generators = {name for n in nodes if _makes_generator(n) for name in _changed(n, imported)}
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        self.steps = []
        for position, step in steps:
            read = set(_read(step))
            # Drawing random numbers changes the generator.
            changed = set(_changed(step, imported)) | read & generators
            if any(_sets_the_scene(node, defined) for node in ast.walk(step)):
                changed.add(EVERYTHING)
            self.steps.append((position, read, changed))

    def of(self, position: int) -> tuple[set[str], set[int]]:
        """Return the names and the cells that may affect what the cell at `position` draws."""
        names = {EVERYTHING}
        cells, size = {position}, -1
        while size < (size := len(names)):
            for cell, read, changed in self.steps:
                if cell == position or (cell < position and names & changed):
                    names |= read
                    cells.add(cell)
        return names, cells


def _read(step: ast.Module) -> Iterator[str]:
    """Yield the names that `step` uses before it has given them values of its own."""
    try:
        blocks = [compile(step, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)]
    except SyntaxError:  # reported when the cell runs
        return
    own = set()
    for block in blocks:
        blocks += [inner for inner in block.co_consts if isinstance(inner, CodeType)]
        for instruction in dis.get_instructions(block):
            name = instruction.argval
            if instruction.opname == "STORE_NAME":
                own.add(name)
            elif instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL") and name not in own:
                yield name
    # What is set only under a condition may keep its earlier value.
    for choice in (line for line in step.body if isinstance(line, ast.If | ast.Try)):
        yield from _changed(choice, set())


def _changed(step: ast.AST, imported: set[str]) -> Iterator[str]:
    """Yield the names that `step` sets, sets a part of, or calls a method of."""
    for node in ast.walk(step):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield from _root(node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            yield from (name for name in _root(node.func) if name not in imported)


def _root(node: ast.AST) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id


def _sets_the_scene(node: ast.AST, defined: set[str]) -> bool:
    """Tell whether `node` calls, for its effect alone, a setter or a function of the notebook's."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    name = ast.unparse(node.value.func)
    return name in defined or name.rpartition(".")[2] in SETTERS


def _makes_generator(node: ast.AST) -> bool:
    call = node.value if isinstance(node, ast.Assign) else None
    return isinstance(call, ast.Call) and ast.unparse(call.func).endswith(("_rng", "RandomState"))
