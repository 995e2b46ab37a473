import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers.plots.boundary import Boundary
from helpers.plots.theme import pale


@pytest.fixture
def ax():
    return plt.subplots(subplot_kw={"xlim": (0, 4), "ylim": (0, 4)})[1]


def color_at(ax, point):
    ax.figure.canvas.draw()
    column, row = ax.transData.transform(point).astype(int)
    return np.asarray(ax.figure.canvas.buffer_rgba())[-1 - row, column, :3] / 255


@pytest.mark.parametrize(
    ("weights", "bias", "ends"),
    [
        ([1, 2], -4, [(0, 2), (4, 0)]),
        ([[2, 0]], [-2], [(1, 0), (1, 4)]),
        ([0, -1], 3, [(0, 3), (4, 3)]),
        ([1, -1], 0, [(0, 0), (4, 4)]),
        ([1e308, 1e308], -1e308, [(0, 1), (1, 0)]),
        ([1e-300, 0], -1e-300, [(1, 0), (1, 4)]),
        ([1, 1], 100, []),
        ([0, 0], 0, []),
        ([0, 0], 1, []),
        ([np.nan, np.inf], 1, []),
    ],
)
@pytest.mark.filterwarnings("error")
def test_the_line_runs_from_edge_to_edge(ax, weights, bias, ends):
    line = Boundary(ax, weights, bias, sides=("class0", "class1"))
    ax.figure.canvas.draw()
    np.testing.assert_allclose(sorted(map(tuple, line.ends())), ends, atol=1e-12)


def test_it_is_drawn_where_the_score_is_zero_at_any_zoom(ax):
    line = Boundary(ax, color="black", linewidth=4)
    line.set_weights([1, -2], 1)
    for middle, half in [((1, 1), 1e-6), ((1999, 1000), 500)]:
        ax.set(xlim=middle[0] + np.array([-half, half]), ylim=middle[1] + np.array([half, -half]))
        assert color_at(ax, middle).max() == 0


def test_the_sides_are_shaded_by_the_sign_of_the_score(ax):
    line = Boundary(ax, [1, 1], -4, sides=("class0", "class1"))
    assert color_at(ax, (1, 1)) == pytest.approx(pale("class0"), abs=0.01)
    assert color_at(ax, (3, 3)) == pytest.approx(pale("class1"), abs=0.01)
    line.set_weights([0, 0], 1)
    assert color_at(ax, (1, 1)) == pytest.approx(pale("class1"), abs=0.01)
    line.remove()
    line.sides.remove()  # as a lab does, which clears away every artist that it finds
    assert color_at(ax, (1, 1)) == pytest.approx([1, 1, 1])


def test_it_never_moves_the_limits():
    ax = plt.subplots()[1]
    ax.plot([5, 6], [7, 9])
    before = ax.axis()
    Boundary(ax, [1, 1], -13, sides=("class0", "class1"))
    ax.figure.canvas.draw()
    ax.relim()
    ax.autoscale_view()
    assert ax.axis() == before


def test_three_weights_are_refused(ax):
    with pytest.raises(ValueError, match="2 weights"):
        Boundary(ax, [1, 2, 3], 0)
