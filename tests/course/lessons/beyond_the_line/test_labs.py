import re

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.preprocessing import PolynomialFeatures

from course.lessons.beyond_the_line.labs import degree_lab, margin_lab
from helpers import load_dataset
from helpers.plots.areas import Areas
from helpers.plots.boundary import Boundary

POINTS, MOON = make_moons(1060, noise=0.25, random_state=1)
POINTS, MOON = POINTS - [0.5, 0.25], 2 * MOON - 1
TRAINING, VALIDATION = (POINTS[:60], MOON[:60]), (POINTS[60:], MOON[60:])
PETALS, Y = load_dataset("iris")[0].iloc[50:, 2:], np.repeat([-1, 1], 50)
PETALS = (PETALS - PETALS.mean()) / PETALS.std(ddof=0)


def polynomial(X, degree):
    return PolynomialFeatures(degree, include_bias=False).fit_transform(X)


@pytest.fixture(scope="module")
def lab():
    return degree_lab(polynomial, TRAINING, VALIDATION, {})


def test_every_control_at_both_ends(lab, sweep):
    sweep(lab)
    sweep(margin_lab(PETALS, Y, {}))


@pytest.mark.parametrize(("degree", "l2"), [(3, 1e-6), (10, 1e-3), (5, 0.0316)])
def test_the_regions_dots_and_readout_are_those_of_scikit_learn(lab, degree, l2):
    peer = Peer(C=1 / (60 * l2), solver="newton-cholesky", tol=1e-10)
    peer.fit(polynomial(TRAINING[0], degree), TRAINING[1])
    errors = [1 - peer.score(polynomial(X, degree), y) for X, y in (TRAINING, VALIDATION)]
    plane, *panels = lab.set(degree=degree, l2=l2).figure.axes
    assert "Training error {:.1%}, validation error {:.1%}.".format(*errors) in lab.readout
    for ax, setting in zip(panels, (degree, l2), strict=True):
        for curve, error in zip(ax.lines, errors, strict=True):
            (dot,) = curve.get_xydata()[curve.get_markevery()]
            assert dot == pytest.approx([setting, error], rel=1e-3)
    (regions,) = plane.findobj(Areas)
    assert (regions.label(POINTS) == (peer.predict(polynomial(POINTS, degree)) > 0)).all()


def test_the_errors_part_after_degree_3_and_a_penalty_mends_degree_10(lab):
    _plane, by_degree, by_penalty = lab.set(degree=10, l2=1e-6).figure.axes
    training, validation = (curve.get_ydata() for curve in by_degree.lines)
    assert validation.argmin() == 2 and (np.diff(training[2:]) <= 0).all()
    assert by_penalty.lines[1].get_ydata()[6] < validation[2]  # λ = 0.001
    assert by_penalty.lines[0].get_ydata()[-1] > 0.15  # λ = 1 underfits


def test_the_margin_lab_draws_the_known_minimum():
    lab = margin_lab(PETALS, Y, {}).set(l2=0.01)
    assert f"= {1 / np.hypot(1.4935, 1.5369):.2f}. Support vectors: 19." in lab.readout
    middle, below, above = (line.ends() @ [1.4935, 1.5369] for line in lab.figure.findobj(Boundary))
    assert np.array([below, above]) - middle == pytest.approx(
        np.array([[-1, -1], [1, 1]]), abs=1e-3
    )


@pytest.mark.parametrize(
    ("handle", "to", "degree", "l2"), [(0, 3.2, 3, 1e-6), (1, 0.0012, 10, 0.001)]
)
def test_each_validation_dot_drags_its_own_setting(lab, handle, to, degree, l2):
    lab.reset()
    ax = lab.figure.axes[1 + handle]
    across, up = (ax.transData - lab.figure.transFigure).transform((to, 0.3))
    lab.answer([{"handle": handle, "to": [across, 1 - up]}])
    assert lab.values == pytest.approx({"degree": degree, "l2": l2})
    curve = ax.lines[1]
    assert lab.inputs.handles[handle].place == pytest.approx(
        curve.get_xydata()[curve.get_markevery()][0]
    )


def weights_after_drag(l2, start, *places):
    """Return (w1, w2) before the flower nearest to `start` is dragged, and at each of `places`."""
    lab = margin_lab(PETALS, Y, {}).set(l2=l2)
    flower = np.linalg.norm(PETALS.to_numpy() - start, axis=1).argmin()
    readouts = [lab.readout]
    for place in places:
        lab.inputs.samples.move(flower, *place)
        readouts.append(lab.set().readout)
    return np.array([re.search(r"w = \((.*), (.*)\)", text).groups() for text in readouts], float)


def test_a_far_flower_moves_the_line_only_once_it_enters_the_margin():
    # At this height, z = 0.89 x + 1.05 * 1.5 + 0.02 falls to 1 at x = -0.67.
    before, outside, inside = weights_after_drag(0.1, (2.4, 1.5), (-0.5, 1.5), (-1, 1.5))
    assert (outside == before).all() and abs(inside - before).max() > 0.1


def test_one_support_vector_turns_the_line_further_at_a_small_penalty():
    many, few = (
        np.ptp(np.degrees(np.arctan2(*weights_after_drag(l2, (0.8, -0.7), (0.8, 0.7)).T)))
        for l2 in (0.1, 0.001)
    )
    assert 0 < many < 5 and few > 20
