import numpy as np
import pytest
from scipy.stats import norm
from sklearn.datasets import make_moons
from sklearn.svm import SVC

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


def test_the_ring_drags_to_the_nearest_doubling():
    lab = growth_lab()
    to = (lab.figure.axes[1].transData + lab.figure.transFigure.inverted()).transform((300, 0.2))
    lab.inputs.apply({"handle": 0, "to": [to[0], 1 - to[1]]})
    assert lab.set().readout.startswith("320 samples")


def test_at_eighty_samples_the_seed_picks_the_winner():
    lab, wins = growth_lab(), 0
    for seed in range(21):
        bayes, logistic = lab.set(seed=seed).figure.axes[1].lines[::2]
        wins += logistic.get_ydata()[-1] < bayes.get_ydata()[-1]
    assert 7 <= wins <= 14


@pytest.mark.parametrize(("gamma", "island"), [(100, True), (1, False)])
def test_only_a_narrow_kernel_gives_a_stray_sample_an_island(gamma, island):
    X, y = (part[:200] for part in make_moons(2200, noise=0.18, random_state=0))
    lowest = X[:, 1].argmin()
    X[lowest] = 0.5, 0.7
    around = X[lowest] + [(0.2, 0), (-0.2, 0), (0, 0.2)]
    model = SVC(gamma=gamma, C=10).fit(X, y)
    assert (model.predict(X)[lowest] == y[lowest]) == island
    assert (model.predict(around) != y[lowest]).all()
