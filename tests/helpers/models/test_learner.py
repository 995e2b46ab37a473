"""A student's own step: against independent answers, in every tool, and when it is wrong."""

import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from helpers import (
    DivergenceWarning,
    Learner,
    OneVsRest,
    Pairwise,
    explore,
    load_dataset,
    plot_loss,
    plot_paths,
    plot_regions,
)
from helpers.models import logistic

pytestmark = pytest.mark.filterwarnings("error")
IRIS, SPECIES = load_dataset("iris")
X, Y = scale(IRIS.iloc[50:, 2:]), np.repeat([-1, 1], 50)


def least_squares(X, y, w, b, rate):
    errors = X @ w + b - y
    return w - rate * X.T @ errors / len(y), b - rate * errors.mean()


def squared(z, y):
    return (z - y) ** 2 / 2


class Momentum:
    velocity = 0

    def __call__(self, X, y, w, b, rate):
        errors = X @ w + b - y
        gradient = np.append(X.T @ errors / len(y), errors.mean())
        self.velocity = 0.9 * self.velocity - rate * gradient
        return w + self.velocity[:-1], b + self.velocity[-1]


def with_margin(X, y, w, b, rate):
    short = y * (X @ w + b) <= 1
    return w + rate * y[short] @ X[short], b + rate * y[short].sum()


def svm(X, y, w, b, rate):
    pulls = y * (y * (X @ w + b) < 1)
    return w - rate * (0.01 * w - X.T @ pulls / len(y)), b + rate * pulls.mean()


def hinge(z, y):
    return np.maximum(0, 1 - y * z)


def test_momentum_follows_the_closed_form_of_the_heavy_ball():
    inputs = np.column_stack([X, np.ones(100)])
    best, H, one = np.linalg.lstsq(inputs, Y)[0], inputs.T @ inputs / 100, np.eye(3)
    advance = np.block([[1.9 * one - 0.05 * H, -0.9 * one], [one, 0 * one]])
    expected = best + (np.linalg.matrix_power(advance, 30) @ np.tile(-best, 2))[:3]
    model = Learner(Momentum(), squared, learning_rate=0.05, epochs=30)
    for _fit in range(2):  # the second must not inherit the first one's velocity
        model.fit(X, Y)
        np.testing.assert_allclose(np.append(model.coef_, model.intercept_), expected, atol=1e-12)


def test_a_perceptron_with_a_margin_is_scikit_learns_unpenalised_hinge():
    ours = Learner(with_margin, learning_rate=0.3, epochs=5, batch_size=1, order="cyclic").fit(X, Y)
    theirs = linear_model.SGDClassifier(
        penalty=None, learning_rate="constant", eta0=0.3, max_iter=5, tol=None, shuffle=False
    ).fit(X, Y)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-12)


def test_the_hinge_gives_the_support_vector_machine():
    model = Learner(svm, hinge, learning_rate=0.05, epochs=8000).fit(X, Y)
    np.testing.assert_allclose(
        model.coef_, SVC(kernel="linear", tol=1e-8).fit(X, Y).coef_, atol=0.01
    )
    assert model.coef_[0] == pytest.approx([1.4935, 1.5369], abs=0.01)
    assert model.history_.loss[-1] + 0.005 * (model.coef_**2).sum() == pytest.approx(
        0.1466, abs=1e-4
    )


def test_auto_is_right_on_raw_columns_with_other_targets():
    def four_times(X, y, w, b, rate):
        errors = expit(X @ w + b) - y
        return w - 4 * rate * X.T @ errors / len(y), b - 4 * rate * errors.mean()

    raw = IRIS.iloc[50:, :2] * [1e-3, 1e4]
    model = Learner(four_times, targets=(0, 1)).fit(raw, SPECIES[50:])
    expected = linear_model.LogisticRegression(C=1e30, tol=1e-12).fit(scale(raw), Y)
    np.testing.assert_allclose(
        model.decision_function(raw), expected.decision_function(scale(raw)), atol=1e-5
    )
    assert model.converged_
    assert model.history_.loss[-1] == pytest.approx(1 - model.score(raw, SPECIES[50:]))


def test_it_works_in_committees_and_cross_validation():
    model = Learner(least_squares, squared)
    right = OneVsRest(model).fit(IRIS, SPECIES).predict(IRIS) == SPECIES
    assert right.groupby(SPECIES).sum().tolist() == [50, 34, 43]
    assert cross_val_score(Pairwise(Learner(svm, hinge)), IRIS, SPECIES, n_jobs=2).mean() > 0.94


@pytest.mark.parametrize(("loss", "label"), [(hinge, "mean loss"), (None, "share of mistakes")])
def test_it_works_in_the_plots_and_explore(loss, label):
    model = Learner(svm, loss, learning_rate=0.3, epochs=20).fit(X, Y)
    ax = plot_loss(model)
    assert ax.get_ylabel() == label and ax.lines[0].get_ydata()[0] == 1
    path = plot_paths(model, X, Y).lines[3].get_xydata()
    np.testing.assert_array_equal(path, model.history_.weights)
    plot_regions(model, X, Y).figure.canvas.draw()
    lab = explore(model, X, Y, learning_rate=(0.01, 1), epochs=(1, 50))
    assert f"{model.score(X, Y):.3f}" in lab.readout and "epoch 3:" in lab.set(epochs=3).readout


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda X, y, w, b, rate: None, "returned nothing. End it with `return w, b`"),
        (lambda X, y, w, b, rate: ..., r"two things.*returned \.\.\."),
        (lambda X, y, w, b, rate: w, r"two things.*shape \(2,\)"),
        (lambda X, y, w, b, rate: (b, w), r"new w.*shape \(2,\). It is one number"),
        (lambda X, y, w, b, rate: (w[:, None], b), r"new w.*shape \(2, 1\)"),
        (lambda X, y, w, b, rate: (w, b - y), r"new b.*shape \(100,\).*mean"),
        (lambda X, y, w, b, rate: (w / w, b), "NaN.*at step 1, from w = .*division by 0"),
        (lambda X, y, w, b, rate: (w, 1 / b), "infinity at step 1"),
        (
            lambda X, y, w, b, rate: (X @ y, b),
            r"(?s)mismatch.*in your step.*X has the shape \(100, 2\)",
        ),
        (lambda X, y, w, b, rate: X.fill(0), "(?s)read-only.*must not be changed"),
    ],
)
def test_a_faulty_step_is_explained_and_leaves_no_model(step, words):
    model = Learner(step)
    with pytest.raises(ValueError, match=words):
        model.fit(X, Y)
    assert not hasattr(model, "coef_")


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        (lambda z, y: np.mean((z - y) ** 2), "returned one number. Leave out any sum or mean"),
        (lambda z, y: max(0, 1 - y * z), "(?s)ambiguous.*np.maximum"),
        (lambda z, y: np.log(y), "gave NaN.*`targets`"),
    ],
)
def test_a_faulty_loss_is_explained(loss, words):
    with pytest.raises(ValueError, match=words):
        Learner(least_squares, loss).fit(X, Y)


@pytest.mark.parametrize("loss", [squared, None])
@pytest.mark.parametrize(("rate", "batch_size"), [(0.1, None), (1e60, None), (1, 1)])
def test_divergence_warns_once_with_a_rate_that_works(loss, rate, batch_size):
    raw, model = IRIS[50:], Learner(least_squares, loss, learning_rate=rate, batch_size=batch_size)
    with pytest.warns(DivergenceWarning) as caught:
        model.set_params(epochs=40).fit(raw, Y)
    assert len(caught) == 1 and caught[0].filename == __file__ and model.diverged_
    assert np.isfinite(model.history_.loss).all() and np.isfinite(model.history_.weights).all()
    advice = float(re.search(r"Try learning_rate=(\S+),", str(caught[0].message))[1])
    assert not model.set_params(learning_rate=advice).fit(raw, Y).diverged_


def test_a_flipped_sign_is_not_blamed_on_the_rate():
    def climbing(X, y, w, b, rate):
        return least_squares(X, y, w, b, -rate)

    with pytest.warns(DivergenceWarning, match="Check the signs"):
        Learner(climbing, squared, learning_rate=0.05, epochs=30).fit(X, Y)


def test_auto_warns_if_it_stops_while_improving():
    with pytest.warns(ConvergenceWarning, match="still improving"):
        Learner(svm, hinge, epochs=3).fit(X, Y)


def test_auto_warns_of_a_slow_crawl_along_a_valley():
    u, v = np.random.default_rng(0).normal(size=(2, 500))
    with pytest.warns(ConvergenceWarning, match="still improving"):
        Learner(least_squares, squared).fit(np.column_stack([u, u + 0.02 * v]), v > 0)


@pytest.mark.parametrize(
    ("step", "targets", "words"),
    [
        (logistic.batch_step, (-1, 1), r"does not suit targets=\(-1, 1\)"),
        (least_squares, (0, 1), r"does not suit targets=\(0, 1\)"),
        (lambda X, y, w, b, rate: least_squares(X, y, w, b, -rate), (-1, 1), "Check the signs"),
        (
            lambda X, y, w, b, rate: logistic.batch_step(X, y, w, b, -rate),
            (0, 1),
            "Check the signs",
        ),
    ],
)
def test_a_step_that_cannot_be_right_is_named_without_a_loss(step, targets, words):
    with pytest.warns(UserWarning, match=words) as caught:
        Learner(step, targets=targets).fit(IRIS.iloc[50:, 2:], Y)
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("step", "targets"),
    [(step, (-1, 1)) for step in (least_squares, Momentum(), with_margin, svm)]
    + [(logistic.batch_step, (0, 1))],
)
def test_a_sound_step_that_has_hardly_begun_is_not_blamed(step, targets):
    model = Learner(step, targets=targets, learning_rate=1e-4, epochs=1).fit(IRIS[50:], Y)
    assert model.score(IRIS[50:], Y) == 0.5
