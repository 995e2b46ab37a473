"""The stepper and the lab that moves the data."""

import numpy as np
import pytest

from course.lessons.perceptron import exercises
from course.lessons.perceptron.labs import stepper_lab
from course.lessons.perceptron_convergence.labs import shift_lab
from helpers import Learner, load_dataset

SIGNS = np.array([1, -1, 1, -1])


@pytest.fixture
def stepper():
    four = np.array([[3, 1], [2, -2], [-2, 3], [-1, 1]])
    xor = np.array([[1, -1], [1, 1], [-1, 1], [-1, -1]])
    return stepper_lab({"four": (four, SIGNS), "XOR": (xor, SIGNS)})


@pytest.fixture
def shift():
    return shift_lab(load_dataset("iris")[0].iloc[:100, :2], np.repeat([1, -1], 50), {})


def test_every_control_works_at_both_ends(sweep, stepper, shift):
    sweep(stepper)
    sweep(shift)


def test_the_stepper_shows_the_arithmetic_and_the_signed_scores(stepper):
    assert stepper.set(step=2).readout.splitlines() == [
        "Step 2: sample B   |   z = 3·2 + 1·(−2) + 1 = 5   |   y·z = −5 ≤ 0: a mistake",
        "(w, b) = (3, 1, 1) + (−2, 2, −1) = (1, 3, 0)",
        "3 of 4 samples are now right.",
    ]
    stems = stepper.figure.axes[1].lines[1:]
    right, wrong = (each.get_xydata()[1::3].tolist() for each in stems)
    assert (right, wrong) == ([[0, 6], [1, 4], [2, 7]], [[3, -2]])
    assert "y·z = 7 > 0: right\n(w, b) = (1, 3, 0)\n" in stepper.set(step=3).readout


def test_the_rate_leaves_the_steppers_boundary_where_it_is(stepper):
    def ends(rate):
        lines = stepper.set(step=4, rate=rate).figure.axes[0].lines
        return next(each for each in lines if each.get_label() == "boundary after").ends()

    assert ends(0.25) == pytest.approx(ends(1.0))


def test_the_zero_start_has_no_arrow_ring_or_line(stepper):
    plane = stepper.set(step=0).figure.axes[0]
    assert not any(patch.get_visible() for patch in plane.patches)
    assert [len(each.ends()) for each in plane.lines if hasattr(each, "ends")] == [0, 0]


def test_the_cloud_and_its_line_follow_the_sliders(shift):
    versicolor, setosa, line, way = shift.set(across=-4.0, up=2.0).figure.axes[0].lines
    points = np.vstack([setosa.get_xydata(), versicolor.get_xydata()])
    assert points.mean(axis=0) == pytest.approx([-4, 2])
    assert np.hypot(*way.get_xydata()[1]) == pytest.approx(np.hypot(*points.T).max())
    start, end = line.ends()
    sides = np.sign((points - start) @ [start[1] - end[1], end[0] - start[0]])
    assert sides.tolist() == [sides[0]] * 50 + [-sides[0]] * 50


def test_a_shorter_run_brings_the_step_back_to_its_end(stepper):
    assert stepper.set(name="XOR").set(step=30).set(name="four").values["step"] == 8


def test_the_centre_has_the_bound_of_centred_iris(shift):
    assert "R = 1.83, γ = 0.1209, so the bound is 229" in shift.set(across=0.0, up=0.0).readout


@pytest.mark.parametrize("across", [-6.0, 0.0, 6.0])
@pytest.mark.parametrize("up", [-4.0, 0.0, 4.0])
def test_every_run_finishes_and_its_bars_fit_the_view(shift, across, up):
    bars = shift.set(across=across, up=up).figure.axes[1]
    made, bound = (column.get_height() for column in bars.patches)
    assert made < bound < bars.get_ylim()[1]
    assert f"made {made:,} updates" in shift.readout


def test_a_learner_drives_the_stepper(sweep):
    def with_margin(X, y, w, b, rate):
        short = y * (X @ w + b) <= 2
        return w + rate * y[short] @ X[short], b + rate * y[short].sum()

    data = np.array([[1, 0], [-2, 0]]), np.array([1, -1])
    lab = stepper_lab({"two": data, "wider": (2 * data[0], data[1])}, Learner(with_margin))
    # After A, (w, b) = (1, 0, 1). B is then right, but by less than the margin.
    assert "y·z = 1 > 0: right" in lab.readout and "+ (2, 0, −1) = (3, 0, 0)" in lab.readout
    assert lab.controls["step"].high == 4
    sweep(lab)


@pytest.mark.parametrize("rate", [0.25, 1.0])
def test_the_cautious_rule_lifts_all_four_points_above_two(rate):
    four = np.array([[3, 1], [2, -2], [-2, 3], [-1, 1]])
    lab = stepper_lab({"four": (four, SIGNS)}, Learner(exercises.cautious_step.solution))
    right = lab.set(rate=rate).set(step=lab.controls["step"].high).figure.axes[1].lines[1]
    assert (right.get_ydata()[1::3] > 2).tolist() == [True] * 4


def test_the_shift_lab_reaches_raw_wine_and_says_that_it_has_no_bound():
    X, y = load_dataset("wine")
    lab = shift_lab(X[["alcohol", "proline"]], np.where(y == "Barolo", 1, -1), {})
    assert (lab.values["across"], lab.values["up"]) == (13, 700)
    assert "there is no bound" in lab.readout and "unfinished" in lab.readout
    assert lab.figure.axes[1].patches[1].get_height() == 0
