import re

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from course.lessons.ovr_and_pairwise.labs import blobs_lab

UNCLAIMED, CONTESTED, TIED = 3, 4, 5


def numbers(lab):
    return [int(number) for number in re.findall(r"\d+", lab.readout)]


def regions(lab):
    return [set(ax.artists[0].outlines) for ax in lab.figure.axes]


def area(outline):
    return sum(ConvexHull(piece).volume for piece in outline.to_polygons())


def test_every_control_works_at_both_ends(sweep):
    sweep(blobs_lab())


def test_the_blobs_follow_their_handles():
    lab = blobs_lab().set(b=(0.5, 5.5), c=(4, 2), spread=0.05)
    for ax in lab.figure.axes:
        centres = np.array([line.get_xydata().mean(axis=0) for line in ax.lines])
        assert centres == pytest.approx(np.array([(3, 3), (0.5, 5.5), (4, 2)]), abs=0.03)


def test_least_squares_loses_the_middle_blob_and_logistic_regression_finds_it():
    lab = blobs_lab().set(c=(2, 3))
    _total, one_vs_rest, pairwise, softmax = numbers(lab)[:4]
    assert one_vs_rest < 70 < 85 < min(pairwise, softmax)
    assert numbers(lab.set(learner=lab.controls["learner"].values[1]))[1] > 80


def test_disputes_are_shown_until_they_are_settled():
    lab = blobs_lab()
    lab.set(learner=lab.controls["learner"].values[2], c=(2, 6))
    assert regions(lab) == [{0, 1, 2, UNCLAIMED, CONTESTED}, {0, 1, 2, TIED}, {0, 1, 2}]
    assert regions(lab.set(rule="score")) == [{0, 1, 2}] * 3


def test_each_handle_drags_its_own_blob():
    lab = blobs_lab()
    for handle, place in enumerate([(2, 3), (2, 6)]):
        ax = lab.figure.axes[0]
        to = (ax.transData + ax.figure.transFigure.inverted()).transform(place)
        lab.inputs.apply({"handle": handle, "to": [to[0], 1 - to[1]]})
    assert (lab.values["b"], lab.values["c"]) == ((2, 3), (2, 6))


def test_the_rule_moves_only_the_borders_of_one_vs_rest():
    lab = blobs_lab().set(b=(2, 3))
    by_score, by_distance = (
        [area(ax.artists[0].outlines[2]) for ax in lab.set(rule=rule).figure.axes]
        for rule in ("score", "distance")
    )
    assert by_distance[0] > 1.1 * by_score[0]
    assert by_distance[1:] == pytest.approx(by_score[1:])


def test_the_perceptron_leaves_a_far_larger_tie_than_adaline():
    lab = blobs_lab().set(c=(2, 6))
    adaline, perceptron = (
        area(lab.set(learner=learner).figure.axes[1].artists[0].outlines[TIED])
        for learner in lab.controls["learner"].values[::2]
    )
    assert perceptron > 10 * adaline
