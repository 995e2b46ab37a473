from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from course.lessons.computation_graphs.figures import (
    plot_check_errors,
    plot_fit,
    plot_graph,
    plot_saturation,
    plot_shapes,
)
from helpers.models.graph import Value, add, backward, logistic_graph, multiply, scale
from helpers.plots.quick_text import QuickText

a, b, c = Value("a", 4), Value("b", 2), Value("c", 5)
GRAPHS = {
    "chain": scale("J", 3, add("v", a, multiply("u", b, c))),
    "two paths": multiply("P", add("s", a, b), add("t", b, c)),
    "exercise": scale("J", 2, multiply("v", add("u", a, b), b)),
    "exercise, turned round": scale("J", 2, multiply("v", b, add("u", a, b))),
    "exercise, sum turned round": multiply("v", add("u", b, a), b),
    "logistic": logistic_graph(2, -1, 1, 0.5, 1.5, -0.5),
}


def labels(name, **options):
    backward(GRAPHS[name])
    return [text for text in plot_graph(GRAPHS[name], **options).texts if text.get_text()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("chain", {"u = 10", "v = 14", "J = 42", "da = 3", "db = 15", "dc = 6", "3 × 5"}),
        ("two paths", {"share 7", "share 6", "b\ndb = 13"}),
        ("exercise, turned round", {"share 12", "share 4", "b\ndb = 16"}),
        ("logistic", {"o = 0.269", "ℓ = 1.31", "do = −3.72", "dz = −0.731", "dw1 = −1.46"}),
    ],
)
def test_the_edges_carry_the_numbers_worked_by_hand(name, expected):
    assert expected <= {text.get_text() for text in labels(name)}


def test_the_forward_picture_gives_no_derivative_away():
    assert not [text for text in labels("two paths", backward=False) if "d" in text.get_text()]


@pytest.mark.parametrize("name", GRAPHS)
def test_no_labels_or_boxes_overlap(name):
    texts = labels(name)
    plt.gcf().canvas.draw()
    boxes = [patch for patch in plt.gca().patches if hasattr(patch, "get_boxstyle")]
    for artists in (texts, boxes):
        extents = [artist.get_window_extent().padded(-1) for artist in artists]
        assert not any(one.overlaps(other) for one, other in combinations(extents, 2))


def test_quick_text_covers_the_same_ground_as_ordinary_text():
    def ink(kind):
        figure = plt.figure()
        figure.add_artist(kind(0.5, 0.5, "dw1 = −1.46 × (ℓ)", ha="center", va="center", size=30))
        figure.canvas.draw()
        dark = np.argwhere(np.asarray(figure.canvas.buffer_rgba())[..., 0] < 128)
        return np.hstack([dark.min(axis=0), dark.max(axis=0)])

    assert ink(QuickText) == pytest.approx(ink(Text), abs=4)


def test_the_blocks_have_the_shapes_of_the_arrays():
    shapes = [mesh.get_array().shape[:2] for mesh in plot_shapes(4, 2).collections]
    assert shapes == [(4, 1), (4, 2), (2, 1), (2, 1), (2, 4), (4, 1)]


def test_an_exact_agreement_stays_on_the_logarithmic_axis():
    (line,) = plot_check_errors([0.1, 1], {"right": [0, 0.5]}).lines
    assert line.get_ydata()[0] > 0
    assert line.get_ydata()[1] == 0.5


def test_a_fit_leads_on_to_the_long_run_and_owns_up_to_lost_losses():
    path = pd.DataFrame({r"$\cost$": [1, 2, 3], "bias": [1, 0, -1]})
    left, right = plot_fit([0.7, np.nan, np.inf], path, 0.2, [5, -4])
    left.figure.canvas.draw()
    assert [list(line.get_ydata()) for line in right.lines] == [
        [1, 2, 3],
        [3, 5],
        [1, 0, -1],
        [-1, -4],
    ]
    assert "2 times" in left.get_title()


def test_the_shading_begins_where_the_naive_loss_breaks():
    ax = plot_saturation(np.arange(4.0), np.array([0, 1, np.inf, np.inf]), np.arange(4.0))
    assert ax.patches[0].get_bbox().intervalx.tolist() == [2, 3]


def test_many_parameters_can_be_told_apart():
    path = pd.DataFrame(np.zeros((3, 8)))
    curves = plot_fit([3, 2, 1], path, 1, np.zeros(8))[1].get_legend().get_lines()
    assert len({(curve.get_color(), curve.get_linestyle()) for curve in curves}) == 8
