import ast
from types import SimpleNamespace

import pytest

from course.cells import parse
from course.locations import NOTEBOOKS
from course.notebook import find_lessons


@pytest.fixture(scope="session")
def lesson():
    """The imports, parameters and functions of the notebook itself: the network is nowhere else."""
    (found,) = find_lessons(NOTEBOOKS, ["from_one_unit_to_a_network"])
    names = {name: ast.literal_eval(value) for name, value in found.parameters.items()}
    for cell in found.notebook.cells:
        if cell.cell_type == "code":
            kinds = ast.Import | ast.ImportFrom | ast.FunctionDef
            kept = [node for node in parse(cell).body if isinstance(node, kinds)]
            exec(compile(ast.Module(kept, []), found.name, "exec"), names)
    return SimpleNamespace(**names)
