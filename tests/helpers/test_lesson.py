import pytest
import sympy as sp

from helpers import confirm
from helpers.lesson import source_of
from helpers.models.descent_loop import sigmoid

z = sp.Symbol("z")
s = 1 / (1 + sp.exp(-z))


@pytest.mark.parametrize(
    ("left", "right", "mark"),
    [
        (s.diff(z), s * (1 - s), "✓"),
        (s.diff(z), s * (1 + s), "✗"),
        (sp.sin(z) ** 2, 1 - sp.cos(z) ** 2, "✓"),
        (sp.Matrix([z, 2 * z]), sp.Matrix([z, z + z]), "✓"),
        (sp.Matrix([z, 2 * z]), sp.Matrix([z, z]), "✗"),
        ([1, 2], [1, 2 + 1e-9], "✓"),
        ([1, 2], [1, 2.001], "✗"),
        (float("nan"), float("nan"), "✗"),
    ],
)
def test_confirm_tells_true_from_false(left, right, mark, capsys):
    confirm("claim", left, right)
    assert capsys.readouterr().out.startswith(mark)


def test_the_source_shown_is_the_source_that_runs():
    namespace = {}
    source = source_of(sigmoid)
    exec("from typing import Any\nimport numpy as np\n" + source[source.index("def ") :], namespace)
    assert namespace["sigmoid"](0.3) == pytest.approx(sigmoid(0.3))
    assert '"""' not in source
