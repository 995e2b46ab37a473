import numpy as np
import pytest
from scipy.stats import norm

from course.lessons.generative_vs_discriminative.labs import growth_lab


def test_every_end_works(sweep):
    sweep(growth_lab())


def test_with_much_data_the_weights_and_errors_near_their_limits():
    lab = growth_lab().set(doublings=7, copies=5)
    left, right = lab.figure.axes
    bayes, logistic, best = (line.get_ydata() for line in left.lines)
    assert best == pytest.approx([1] * 19 + [0.2] * 5)
    assert bayes[19:] == pytest.approx(np.mean(bayes[:19]), abs=0.2)
    assert logistic[19:] == pytest.approx(0.2, abs=0.1)
    limits = norm.cdf(-0.335 * np.array([24 / np.sqrt(44), np.sqrt(20)]))
    for curve, level, limit in zip(right.lines[::2], right.lines[1::2], limits, strict=True):
        assert curve.get_xydata()[-1] == pytest.approx([1280, limit], abs=0.015)
        assert level.get_ydata() == pytest.approx([limit, limit])
        assert f"error {curve.get_ydata()[-1]:.3f}; its limit is {limit:.3f}" in lab.readout
