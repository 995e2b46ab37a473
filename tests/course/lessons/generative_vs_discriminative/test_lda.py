"""Linear discriminant analysis, as the lesson's own cell and its last two exercises fit it."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from course.lessons.generative_vs_discriminative.exercises import lda_for_all, shrunk_lda
from course.lessons.generative_vs_discriminative.shared_variance import SharedVarianceNB
from course.locations import NOTEBOOKS
from course.notebook import find_lessons
from helpers import load_dataset

X, Y = load_dataset("iris")[0].to_numpy()[50:, [0, 2]], np.repeat([0, 1], 50)


def test_the_cell_gives_the_known_line():
    (lesson,) = find_lessons(NOTEBOOKS, ["10"])
    (cell,) = (cell for cell in lesson.notebook.cells if cell.source.startswith("def fit_line"))
    names = {"np": np}
    exec(cell.source, names)
    w, b = names["fit_line"](X, Y, naive=False)
    assert w == pytest.approx([-5.0223, 9.6659], abs=5e-5)
    assert b == pytest.approx(-15.971, abs=5e-4)
    assert np.mean((X @ w + b > 0) == Y) == 0.94


def by_scikit_learn(X, y):
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    return model.coef_, model.intercept_


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda W, b: (W, b), "That is right"),
        (lambda W, b: (W - W[0], b - b[0]), "That is right"),
        (lambda W, b: (W, -b), "W is right, and b is off"),
        (lambda W, b: (2 * W, b), "W is off"),
    ],
)
def test_many_classes_are_judged_against_scikit_learn(change, message):
    verdict = lda_for_all.check(lambda X, y: change(*by_scikit_learn(X, y)))
    assert verdict.message.startswith(message)


def test_shrinkage_runs_from_lda_to_naive_bayes():
    rows, y = X[20:], Y[20:]  # unequal classes, so that the priors count
    ends = by_scikit_learn(rows, y), SharedVarianceNB().fit(rows, y).line()
    for alpha, line in enumerate(ends):
        assert np.append(*shrunk_lda.solution(rows, y, alpha)) == pytest.approx(np.append(*line))
