import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from course.lessons.adaline_gd_vs_sgd.figures import (
    plot_descents,
    plot_noise_floor,
    plot_race,
    plot_step_sizes,
)
from helpers import Adaline, DivergenceWarning, load_dataset

RAW, Y = load_dataset("iris")[0].to_numpy()[50:, 2:], np.repeat([-1, 1], 50)
X = scale(RAW)
MINIMUM = np.append(LinearRegression().fit(X, Y).coef_, 0)


def loss(features, weights, bias):
    return np.mean((weights @ features.T + np.reshape(bias, (-1, 1)) - Y) ** 2, axis=1) / 2


def methods(rate=0.05):
    return {
        str(size): Adaline(rate, 3, size, init=[0.6, -0.8, 0], record="steps").fit(X, Y)
        for size in (None, 30, 1)
    }


def path_in(ax, index):
    return next(line for line in ax.lines if line.get_color() == f"C{index}").get_xydata()


def test_steps_lie_on_the_parabola():
    (ax,) = plot_step_sizes({1.5: np.array([1, -0.5, 0.25])})
    assert ax.lines[1].get_xydata().tolist() == [[1, 0.5], [-0.5, 0.125], [0.25, 0.03125]]
    assert "-0.5" in ax.get_title()


def test_each_method_has_its_path_in_the_same_view():
    models = methods()
    axes = plot_descents(models, X, Y, MINIMUM)
    for index, (ax, model) in enumerate(zip(axes, models.values(), strict=True)):
        assert np.array_equal(path_in(ax, index), model.history_.weights)
    assert [ax.get_title().split()[-1] for ax in axes] == ["3", "12", "300"]
    assert len({ax.viewLim.bounds for ax in axes}) == 1


@pytest.mark.parametrize(
    ("read", "steps"), [(99, [0, 3, 99]), (100, [1, 4, 100]), (130, [1, 5, 130])]
)
def test_the_race_is_at_equal_work(read, steps):
    models = methods()
    plane, curves = plot_race(models, X, Y, MINIMUM, read)
    for index, (model, step) in enumerate(zip(models.values(), steps, strict=True)):
        assert len(path_in(plane, index)) == step + 1
        now = loss(X, model.history_.weights[[step]], model.history_.bias[step])
        excess = now - loss(X, MINIMUM[None, :2], 0)
        assert path_in(curves, index)[-1] == pytest.approx([read, excess[0]])


def test_the_axes_of_the_race_hold_still():
    def frame(read):
        axes = plot_race(methods(), X, Y, MINIMUM, read)
        axes[0].figure.draw_without_rendering()
        return np.array([[ax.viewLim.bounds, ax.bbox.bounds] for ax in axes])

    assert frame(10) == pytest.approx(frame(300), abs=0.01)


def test_a_diverged_run_is_named_and_leaves_the_axes_readable():
    with pytest.warns(DivergenceWarning):
        models = methods(rate=50)
    _plane, curves = plot_race(models, X, Y, MINIMUM, 300)
    assert all("diverged" in line.get_label() for line in curves.lines)
    assert curves.get_ylim()[1] < 100
    assert curves.lines[-1].get_xdata().max() == 1  # SGD overflowed, so it has no curve to show


def test_the_noise_floor_is_measured_from_the_lowest_loss():
    model = Adaline(0.05, 10, 1).fit(X, Y)
    ax = plot_noise_floor({"SGD": model}, 0.14)
    expected = loss(X, model.history_.weights, model.history_.bias) - 0.14
    assert ax.lines[0].get_ydata() == pytest.approx(expected)


def test_a_very_noisy_path_becomes_dots_that_stay_in_view():
    model = Adaline(0.5, 12, 1, init=[0.6, -0.8, 0], tol=None, record="steps").fit(X, Y)
    (ax,) = plot_descents({"SGD": model}, X, Y, MINIMUM)
    dots = ax.lines[-1]
    assert dots.get_linestyle() == "None" and "η = 0.5" in ax.get_title()
    assert np.array_equal(dots.get_xydata(), model.history_.weights)
    assert ax.viewLim.count_contains(dots.get_xydata()) > 1000
