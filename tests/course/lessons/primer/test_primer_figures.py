import numpy as np
import pytest

from course.lessons.primer import figures


def test_each_panel_states_its_product():
    figure = figures.plot_products(np.array([[1, 2], [0, 3]]), [[1, 0], [1, 1]])
    assert [ax.get_title() for ax in figure.axes] == [
        r"$A\,(1, 0) = (1, 0)$",
        r"$A\,(1, 1) = (3, 3)$",
    ]


def test_the_measured_slope_peaks_along_the_gradient_at_its_length():
    figure = figures.plot_slopes(lambda w: w[0] ** 2 + 2 * w[1] ** 2, np.ones(2), np.array([2, 4]))
    slopes, steepest, _zero = figure.axes[1].lines
    assert slopes.get_ydata().argmax() == round(steepest.get_xdata()[0]) == 63
    assert slopes.get_ydata().max() == pytest.approx(np.sqrt(20), abs=1e-3)


def test_a_chord_joins_two_points_of_its_graph():
    figure = figures.plot_chords({"square": np.square, "cube": lambda w: w**3}, (-1, 2))
    chords = [ax.lines[1].get_xydata().tolist() for ax in figure.axes]
    assert chords == [[[-1, 1], [2, 4]], [[-1, -1], [2, 8]]]


def test_the_histograms_count_every_mean_that_a_die_can_give():
    figure = figures.plot_estimates({1: np.arange(1, 7), 2: np.array([1, 3.5, 6])}, 3.5)
    assert [sum(bar.get_height() for bar in ax.patches) for ax in figure.axes] == [6, 3]
