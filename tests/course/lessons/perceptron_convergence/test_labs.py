"""The lab that moves the data, and what its prompts promise."""

import numpy as np
import pytest

from course.lessons.perceptron_convergence.labs import shift_lab
from helpers import load_dataset


@pytest.fixture
def shift():
    return shift_lab(load_dataset("iris")[0].iloc[:100, :2], np.repeat([1, -1], 50), {})


def test_the_cloud_and_its_line_follow_the_sliders(shift):
    versicolor, setosa, line, way = shift.set(across=-4.0, up=2.0).figure.axes[0].lines
    points = np.vstack([setosa.get_xydata(), versicolor.get_xydata()])
    assert points.mean(axis=0) == pytest.approx([-4, 2])
    assert np.hypot(*way.get_xydata()[1]) == pytest.approx(np.hypot(*points.T).max())
    start, end = line.ends()
    sides = np.sign((points - start) @ [start[1] - end[1], end[0] - start[0]])
    assert sides.tolist() == [sides[0]] * 50 + [-sides[0]] * 50


def test_the_centre_has_the_bound_of_centred_iris(shift):
    assert "R = 1.83, γ = 0.1209, so the bound is 229" in shift.set(across=0.0, up=0.0).readout


@pytest.mark.parametrize("across", [-6.0, 0.0, 6.0])
@pytest.mark.parametrize("up", [-4.0, 0.0, 4.0])
def test_every_run_finishes_and_its_bars_fit_the_view(shift, across, up):
    bars = shift.set(across=across, up=up).figure.axes[1]
    made, bound = (column.get_height() for column in bars.patches)
    assert made < bound < bars.get_ylim()[1]
    assert f"made {made:,} updates" in shift.readout


def test_the_shift_lab_reaches_raw_wine_and_says_that_it_has_no_bound():
    X, y = load_dataset("wine")
    lab = shift_lab(X[["alcohol", "proline"]], np.where(y == "Barolo", 1, -1), {})
    assert (lab.values["across"], lab.values["up"]) == (13, 700)
    assert "there is no bound" in lab.readout and "unfinished" in lab.readout
    assert lab.figure.axes[1].patches[1].get_height() == 0


def test_every_control_works_at_both_ends(sweep, shift):
    sweep(shift)


def test_the_handle_puts_the_mean_where_it_is_pulled(shift):
    plane = shift.figure.axes[0]
    across, up = (plane.transData - shift.figure.transFigure).transform((-4, 2))
    shift.inputs.apply({"handle": 0, "to": [across, 1 - up]})
    shift.set()
    points = np.vstack([markers.get_xydata() for markers in plane.lines[:2]])
    assert points.mean(axis=0) == pytest.approx([-4, 2])


def heights(lab, **values):
    """The number of updates and its bound."""
    return [column.get_height() for column in lab.set(**values).figure.axes[1].patches]


def test_the_seed_changes_the_run_but_not_the_bound(shift):
    made, bounds = zip(*(heights(shift, across=0, up=0, seed=s) for s in range(8)), strict=True)
    assert len(set(made)) > 1 and len(set(bounds)) == 1


@pytest.mark.parametrize(("across", "radius"), [(4, "6.96"), (-4, "6.71")])
def test_the_margin_shrinks_with_the_lines_distance_from_the_origin(shift, across, radius):
    # The widest line is 1.2 x1 - x2 = 3.29, which is 0.19 from the nearest flowers in score.
    # The raw mean is (5.471, 3.099). Moving the data changes only the bias.
    bias = -3.29 + 1.2 * (5.471 - across) - (3.099 - 4)
    gamma = 0.19 / np.linalg.norm([1.2, 1, bias])
    assert f"R = {radius}, γ = {gamma:.4f}" in shift.set(across=across, up=4).readout


def test_the_highest_bound_does_not_bring_the_most_updates(shift):
    made, bound = heights(shift, across=6, up=-4)
    made_elsewhere, bound_elsewhere = heights(shift, across=-6, up=-1)
    assert bound > 3 * bound_elsewhere and made_elsewhere > 3 * made
