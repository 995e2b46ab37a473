"""The stepper, and what its prompts promise."""

import numpy as np
import pytest

from course.lessons.perceptron import exercises
from course.lessons.perceptron.labs import stepper_lab
from helpers import Learner

SIGNS = np.array([1, -1, 1, -1])


@pytest.fixture
def stepper():
    four = np.array([[3, 1], [2, -2], [-2, 3], [-1, 1]])
    xor = np.array([[1, -1], [1, 1], [-1, 1], [-1, -1]])
    return stepper_lab({"four": (four, SIGNS), "XOR": (xor, SIGNS)})


def test_every_control_works_at_both_ends(sweep, stepper):
    sweep(stepper)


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


def test_a_shorter_run_brings_the_step_back_to_its_end(stepper):
    assert stepper.set(name="XOR").set(step=30).set(name="four").values["step"] == 8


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


def test_step_10_of_the_eight_points_leaves_fewer_right():
    X = np.array([[3, 2], [3, -2], [1, 1], [-2, 2], [3, 0], [-2, -3], [2, 0], [-3, 1]])
    lab = stepper_lab({"eight": (X, np.tile(SIGNS, 2))})
    # (2, 2, -1) misses only B, and subtracting B loses D, E, G and H.
    assert "(2, 2, −1)\n7 of 8" in lab.set(step=9).readout
    assert "(−1, 4, −2)\n4 of 8" in lab.set(step=10).readout


def test_xor_is_back_at_zero_after_every_fourth_step(stepper):
    stepper.set(name="XOR")
    assert all("= (0, 0, 0)" in stepper.set(step=step).readout for step in (4, 8, 32))


def steps_to_finish(signed_samples):
    weights, steps, last_update = np.zeros(3), 0, 0
    while steps % 4 or steps < last_update + 4:
        sample, steps = signed_samples[steps % 4], steps + 1
        if weights @ sample <= 0:
            weights, last_update = weights + sample, steps
    return steps


def test_the_run_grows_longer_as_d_nears_the_positive_samples(stepper):
    ends = []
    for across in (-0.5, 0, 0.5, 1):
        stepper.inputs.samples.move(3, across, 1)
        ends.append(stepper.set().values["step"])
        assert ends[-1] == steps_to_finish([(3, 1, 1), (-2, 2, -1), (-2, 3, 1), (-across, -1, -1)])
        assert "4 of 4" in stepper.readout
    assert ends == sorted(ends) and ends[0] > 8


@pytest.mark.parametrize(("up", "verdict"), [(1.5, "a line does"), (2, "No line separates")])
def test_no_line_will_do_once_d_is_past_the_segment_ac(stepper, up, verdict):
    stepper.inputs.samples.move(3, 1, up)  # the segment from A to C passes through (1, 1.8)
    assert verdict in stepper.set().readout
