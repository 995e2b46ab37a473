from copy import deepcopy

import numpy as np
import pytest
import sympy as sp

from helpers import confirm
from helpers.lesson import source_of
from helpers.models import adaline, logistic, naive_bayes, pca, perceptron, softmax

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
        ([], 1, "✗"),
        ([], [], "✗"),
        (np.ones((3, 1)), np.ones(3), "✗"),
        (np.ones((1, 3)), np.ones(3), "✓"),
        (np.zeros(3), 0, "✓"),
        (sp.Matrix([z, z]), sp.Matrix([[z, z]]), "✗"),
        (float("nan"), float("nan"), "✗"),
    ],
)
def test_confirm_tells_true_from_false(left, right, mark, capsys):
    confirm("claim", left, right)
    assert capsys.readouterr().out.startswith(mark)


RNG = np.random.default_rng(0)
X, Y, W, T = RNG.normal(size=(6, 2)), np.resize([1.0, -1], 6), RNG.normal(size=(3, 2)), np.eye(3)
RULES = {
    pca.principal_axes: (X,),
    naive_bayes.fit_gaussians: (X,),
    naive_bayes.log_joint: (X, 0.5, W[0], W[1] ** 2),
    perceptron.correct: (X[0], -1.0, X[0], 0.1, 0.5),
    perceptron.fewest_mistakes: (X, Y, W, W[:, 0]),
    adaline.batch_step: (X, Y, W[0], 0.1, 0.5),
    adaline.sample_step: (X[0], 1.0, W[0], 0.1, 0.5),
    logistic.batch_step: (X, Y > 0, W[0], 0.1, 0.5),
    logistic.sample_step: (X[0], 1.0, W[0], 0.1, 0.5),
    softmax.batch_step: (X[:3], T, W, W[:, 0], 0.5),
    softmax.sample_step: (X[0], T[0], W, W[:, 0], 0.5),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: f"{rule.__module__}.{rule.__name__}")
def test_a_rule_is_short_and_runs_as_shown_in_a_cell(rule):
    cell = {"np": np}
    for function in logistic.sigmoid, softmax.softmax, rule:
        exec(source_of(function), cell)
    assert len(source_of(rule).splitlines()) <= 10
    pasted, original = (f(*deepcopy(RULES[rule])) for f in (cell[rule.__name__], rule))
    np.testing.assert_equal(pasted, original)
