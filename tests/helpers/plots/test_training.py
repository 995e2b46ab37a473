import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import (
    Adaline,
    GaussianNB,
    LogisticRegression,
    Perceptron,
    SoftmaxRegression,
    plot_loss,
    plot_paths,
)

pytestmark = pytest.mark.filterwarnings("error", "ignore::helpers.DivergenceWarning")

X, Y = np.array([[-2.0], [-1], [1], [2]]), np.array([-1, -1, 1, 1])


def run(rate, epochs=20):
    return Adaline(learning_rate=rate, epochs=epochs, tol=None).fit(X, Y)


def exact_loss(w, b):
    return (2.5 * w**2 - 3 * w + b**2 + 1) / 2


def exact_weights(rate, epochs):
    return 0.6 * (1 - (1 - 2.5 * rate) ** np.arange(epochs + 1))


def line(ax, label):
    (found,) = [line for line in ax.lines if line.get_label() == label]
    return found.get_xydata()


def rings(ax):
    points = ax.lines[0].get_xydata()
    pieces = np.split(points, np.flatnonzero(np.isnan(points[:, 0])) + 1)
    return [piece[:-1] for piece in pieces if len(piece) > 1]


def assert_level(ax, loss):
    assert len(rings(ax)) >= 10
    for ring in rings(ax):
        assert loss(*ring.T) == pytest.approx(loss(*ring[:1].T)[0], rel=0.02)


def test_the_curve_starts_before_the_first_epoch():
    ax = plot_loss({"slow": run(0.1)})
    epochs, losses = line(ax, "slow").T
    assert epochs.tolist() == list(range(21))
    assert losses == pytest.approx(exact_loss(exact_weights(0.1, 20), 0))
    assert ax.get_yscale() == "linear"


@pytest.mark.parametrize("rate", [0.9, 50, 1e30, 1e90])
def test_a_diverged_run_is_marked_and_does_not_flatten_the_others(rate):
    ax = plot_loss({"good": run(0.1), "bad": run(rate)})
    ax.figure.canvas.draw()
    (cross,) = [line for line in ax.lines if line.get_marker() == "X"]
    assert cross.get_xydata()[0] == pytest.approx(line(ax, "bad (diverged)")[-1])
    heights = ax.transData.transform(line(ax, "good"))[:, 1]
    assert np.ptp(heights) > 0.3 * ax.bbox.height


def test_a_diverged_run_alone_is_drawn_whole():
    ax = plot_loss(run(1.0, epochs=10))
    assert line(ax, "diverged")[:, 1] == pytest.approx(exact_loss(exact_weights(1.0, 10), 0))
    assert ax.get_yscale() == "log"


def test_a_perceptron_that_reaches_zero_mistakes_stays_on_a_linear_scale():
    ax = plot_loss(make_pipeline(StandardScaler(), Perceptron()).fit(X, Y))
    assert (ax.get_yscale(), ax.get_ylabel()) == ("linear", "share of mistakes")
    assert ax.lines[0].get_ydata()[-1] == 0


def test_the_path_lies_on_true_contours():
    ax = plot_paths({"slow": run(0.1)}, X, Y, weights=(0, "bias"))
    assert line(ax, "slow")[:, 0] == pytest.approx(exact_weights(0.1, 20))
    assert_level(ax, exact_loss)
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_aspect()) == ("$w$", "$b$", 1)


def test_logistic_contours_are_those_of_the_cross_entropy():
    ax = plot_paths(LogisticRegression(0.5, 20).fit(X, Y), X, Y)
    assert_level(ax, lambda w, b: np.logaddexp(0, -Y[:, None] * (X * w + b)).mean(axis=0))


def test_a_narrow_valley_keeps_whole_rings_around_its_star():
    far, minimum = X + 8, [0.6, -4.8]
    ax = plot_paths(Adaline(0.01, 5).fit(far, Y), far, Y, minimum=minimum)
    assert line(ax, "minimum").tolist() == [minimum]
    assert ax.viewLim.contains(*minimum)
    assert_level(ax, lambda w, b: exact_loss(w, b + 8 * w))
    assert Path(rings(ax)[0]).contains_point(minimum)


@pytest.mark.parametrize("rate", [0.9, 50, 1e30, 1e90])
@pytest.mark.parametrize("others", [{}, {"good": run(0.1)}], ids=["alone", "with another"])
def test_a_diverged_path_does_not_wreck_the_view(rate, others):
    ax = plot_paths(others | {"bad": run(rate)}, X, Y)
    ax.figure.canvas.draw()
    low, high = ax.get_xlim()
    assert -10 < low < 0.6 < high < 10
    assert ax.viewLim.padded(1e-9).contains(*line(ax, "bad (diverged)")[-1])


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: plot_loss({}), "no model"),
        (lambda: plot_loss(Adaline()), "no history_"),
        (lambda: plot_loss(GaussianNB().fit(X, Y)), "no history_"),
        (lambda: plot_paths([[0, 1], [1, 2]]), "loss= for an array"),
        (lambda: plot_paths([([0, 1], 0), ([1, 2], 1)], loss=sum), r"np.append\(w, b\)"),
        (lambda: plot_loss([]), "one number for each epoch"),
        (lambda: plot_paths(SoftmaxRegression().fit(X, Y), X, Y), "two-class model"),
        (lambda: plot_paths(make_pipeline(Adaline()).fit(X, Y), X, Y), "last step"),
        (lambda: plot_paths(run(0.1), X, Y, weights=(0, 5)), "two different"),
        (lambda: plot_paths(run(0.1), X, Y, minimum=[1]), "must be 2 numbers"),
    ],
)
def test_bad_input_is_named(draw, words):
    with pytest.raises(ValueError, match=words):
        draw()


def test_plain_lists_of_losses():
    ax = plot_loss({"mine": [0.9, 0.5, 0.4], "wild": np.array([0.9, 3, np.inf, np.nan])})
    curves = {line.get_label(): line.get_xydata().tolist() for line in ax.lines}
    assert curves["mine"] == [[1, 0.9], [2, 0.5], [3, 0.4]]
    assert curves["wild (diverged)"] == [[1, 0.9], [2, 3]]


def test_a_plain_path_lies_on_the_contours_of_its_loss():
    path = [[2, 1], [1, -0.5], [0.5, 0.25]]
    ax = plot_paths(path, lambda w: w[0] ** 2 + 3 * w[1] ** 2)
    assert ax.lines[3].get_xydata().tolist() == path and ax.get_ylabel() == "$w_{2}$"
    points = ax.lines[0].get_xydata()
    ring = np.split(points, np.flatnonzero(np.isnan(points[:, 0])))[8][1:]
    assert np.ptp(ring**2 @ [1, 3]) < 0.01 * (ring[0] ** 2 @ [1, 3])


def test_a_plain_path_with_a_loss_of_each_sample_looks_like_a_models():
    signs = np.where(np.asarray(Y) == np.max(Y), 1, -1)
    model = Adaline(0.01, 20).fit(X, signs)
    path = np.column_stack([model.history_.weights, model.history_.bias])
    plain = plot_paths(path, X, signs, loss=lambda z, y: (z - y) ** 2 / 2)
    for ours, theirs in zip(plain.lines, plot_paths(model, X, signs).lines, strict=True):
        np.testing.assert_allclose(ours.get_xydata(), theirs.get_xydata(), atol=1e-9)
