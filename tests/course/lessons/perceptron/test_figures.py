"""What the pictures of lessons 03 and 04 show, against four points worked by hand."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from course.common.perceptron_runs import MOST_DRAWN, plot_correct
from course.lessons.perceptron.figures import (
    plot_plane,
    plot_ruled_line,
    plot_update,
    plot_updates,
    steps_of,
)
from course.lessons.perceptron_convergence.figures import (
    plot_ratio,
    plot_signed_samples,
    plot_squeeze,
    plot_update_counts,
    plot_weight_steps,
)
from course.lessons.perceptron_convergence.margin import best_margin
from helpers import Perceptron, load_dataset

X, Y = np.array([[3, 1], [2, -2], [-2, 3], [-1, 1]]), np.array([1, -1, 1, -1])
PATH = np.array([[0, 0, 0], [3, 1, 1], [1, 3, 0], [2, 2, -1]])  # (w1, w2, b) at steps 0, 1, 2, 4


@pytest.fixture
def model():
    return Perceptron(1.0, order="cyclic", record="steps").fit(X, Y)


@pytest.fixture
def updates(model):
    return [step for step in steps_of(model, X, Y) if step.is_update]


def line(ax, label):
    (found,) = (each for each in ax.lines if each.get_label() == label)
    return found


def test_each_panel_has_the_boundary_before_and_after_its_update(updates):
    axes = plot_updates(X, Y, updates).axes
    for ax, before, after in zip(axes[1:], PATH[1:-1], PATH[2:], strict=True):
        for label, (*w, b) in (("boundary before", before), ("boundary after", after)):
            assert line(ax, label).ends() @ w + b == pytest.approx([0, 0], abs=1e-9)


def test_the_frames_of_the_animation_share_their_axes(updates):
    axes = [plot_update(X, Y, updates, index).axes[0] for index in range(3)]
    assert len({(ax.viewLim.bounds, ax.get_position().bounds) for ax in axes}) == 1


def test_steps_need_a_full_record_and_signed_labels(model):
    with pytest.raises(ValueError, match='record="steps"'):
        steps_of(Perceptron(1.0).fit(X, Y), X, Y)
    with pytest.raises(ValueError, match="labelled 1 and -1"):
        steps_of(model, X, Y > 0)


def test_the_plane_meets_the_level_zero_in_the_boundary():
    space = plot_plane(np.array([2, 2]), -1, pd.DataFrame(X), Y, {}).axes[0]
    x_1, x_2, height = space.lines[-1].get_data_3d()
    assert 2 * x_1 + 2 * x_2 - 1 == pytest.approx([0, 0], abs=1e-9)
    assert height.tolist() == [0, 0]


def test_the_count_and_the_weights_change_at_the_updates(model):
    counts = plot_correct(model, X, Y).lines[0].get_xydata()
    assert counts[:4].tolist() == [[0, 0], [1, 2], [2, 3], [4, 4]]
    weights = [each.get_ydata()[:4] for each in plot_weight_steps(model).lines]
    assert np.transpose(weights).tolist() == PATH.tolist()


def test_the_record_ends_at_the_pockets_count_and_an_unfinished_run_has_no_star():
    rng = np.random.default_rng(0)
    points, labels = rng.normal(size=(40, 2)), rng.choice([1, -1], 40)
    pocket = Perceptron(1.0, epochs=5, pocket=True, record="steps").fit(points, labels)
    ax = plot_correct(pocket, points, labels, best=True)
    assert line(ax, "pocket").get_ydata()[-1] == (pocket.predict(points) == labels).sum()
    assert "*" not in [each.get_marker() for each in ax.lines]


@pytest.mark.parametrize(
    ("skip", "start"), [(0, [0, np.nan]), (1, [1, 1 / 3]), (3, [3, 3]), (99, [0, np.nan])]
)
def test_the_ratio_starts_with_the_weights_in_force(model, skip, start):
    first = plot_ratio(model, skip=skip).lines[0].get_xydata()[0]
    assert first == pytest.approx(start, nan_ok=True)


def test_the_lengths_lie_in_a_wedge_that_closes_at_the_bound(model):
    margin = best_margin(X, Y)
    ceiling, run, floor, meeting = (each.get_xydata() for each in plot_squeeze(model, margin).lines)
    assert run[:, 1] ** 2 == pytest.approx([11, 10, 9])
    assert ceiling[:, 1] ** 2 == pytest.approx(14 * ceiling[:, 0])
    assert ((floor[:, 1] < ceiling[:, 1]) == (floor[:, 0] < meeting[0, 0])).all()


def test_the_histogram_counts_every_run_and_owns_up_to_unfinished_ones():
    runs = [Perceptron(1.0, epochs=n, order="cyclic").fit([[1], [3]], [-1, 1]) for n in (1, 99, 99)]
    (ax,) = plot_update_counts({"Pair": runs}, {"Pair": 50}).axes
    assert ax.patches[0].get_data().values.sum() == 3
    assert ax.get_title() == "Pair (1 stopped unfinished)"


def test_the_label_of_the_bound_is_above_the_bars_in_a_narrow_figure(model):
    figure = plot_update_counts({"Four": [model] * 9}, {"Four": 5})
    figure.set_size_inches(4, 3)
    figure.draw_without_rendering()
    (ax,) = figure.axes
    assert ax.texts[0].get_window_extent().y0 > ax.transData.transform((3, 9))[1]


def test_the_line_of_the_margin_passes_through_both_signed_samples():
    pair = [[1], [3]], [-1, 1]
    ax = plot_signed_samples(*pair, best_margin(*pair), ax=plt.gca())
    feature, constant = line(ax, "score $\\gamma$").ends().T
    assert feature == pytest.approx(2 * constant + 1)  # through (-1, -1) and (3, 1)


def test_the_legend_names_the_update_and_the_ring(updates):
    (legend,) = plot_updates(X, Y, updates).legends
    assert {"update $\\Delta\\mathbf{w}$", "sample shown"} <= {t.get_text() for t in legend.texts}


def test_the_ruled_line_gets_every_flower_right():
    sepals, signs = load_dataset("iris")[0].iloc[:100, :2], np.repeat([1, -1], 50)
    start, end = plot_ruled_line(sepals, signs, {}, ax=plt.gca()).lines[-1].ends()
    sides = np.sign((sepals.to_numpy() - start) @ [start[1] - end[1], end[0] - start[0]])
    assert abs(sides @ signs) == 100


def test_an_endless_run_is_thinned_and_has_no_star_lower_bound_or_limit():
    xor = [[1, -1], [1, 1], [-1, 1], [-1, -1]]
    stuck = Perceptron(1.0, epochs=3000, order="cyclic", record="steps").fit(xor, Y)
    ax = plot_correct(stuck, xor, Y)
    assert ax.get_legend_handles_labels()[1] == ["latest weights", "out of epochs"]
    assert len(ax.lines[0].get_xdata()) == MOST_DRAWN + 1
    assert ax.lines[0].get_xdata()[-1] == 12000
    labels = plot_squeeze(stuck, best_margin(xor, Y)).get_legend_handles_labels()[1]
    assert labels == ["upper bound $R\\sqrt{k}$", "this run"]
    assert not plot_update_counts({"XOR": [stuck]}, {"XOR": np.inf}).axes[0].lines
