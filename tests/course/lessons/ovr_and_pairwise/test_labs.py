import re

import numpy as np
import pytest

from course.lessons.ovr_and_pairwise.labs import blobs_lab

UNCLAIMED, CONTESTED, TIED = 3, 4, 5


def numbers(lab):
    return [int(number) for number in re.findall(r"\d+", lab.readout)]


def regions(lab):
    return [set(ax.artists[0].outlines) for ax in lab.figure.axes]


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
