"""The library stands alone, its imports go one way, and importing it changes nothing."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "helpers": ("course",),
    "helpers.plots": ("helpers.labs",),
    "helpers.models": ("helpers.labs", "helpers.plots"),
}
UNTOUCHED = """
import gc, warnings, matplotlib as mpl
def state():
    colors = len(mpl.colors.get_named_colors_mapping())
    return mpl.rcParams["font.family"][:], colors, gc.get_threshold(), warnings.formatwarning
before = state()
from helpers import *
assert state() == before
mpl.use("agg")
"""


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): set(imported(path))
    for package in ("helpers", "course")
    for path in (ROOT / package).rglob("*.py")
}


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_go_one_way(package):
    used = set().union(*(names for module, names in IMPORTS.items() if module.startswith(package)))
    assert used and [name for name in used if name.startswith(FORBIDDEN[package])] == []


def test_no_imports_go_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) > len(IMPORTS)


@pytest.mark.parametrize(
    "first_call",
    [
        "plot_regions(GaussianNB().fit(X, y), X, y).figure.canvas.draw()",
        "plot_loss(Adaline().fit(X, y)).figure.canvas.draw()",
        "explore(GaussianNB(), X, y, priors=[None, [0.1, 0.9]]).pixels()",
    ],
)
def test_importing_changes_nothing_and_a_plot_needs_no_set_up(first_call):
    data = "X, y = [[0, 1], [1, 3], [3, 0], [4, 2]], list('猫猫犬犬')"
    code = f"{UNTOUCHED}\n{data}\nwarnings.simplefilter('error', UserWarning)\n{first_call}"
    subprocess.run([sys.executable, "-c", code], check=True)
