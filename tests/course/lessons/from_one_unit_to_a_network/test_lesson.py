"""The network in the cells of lesson 14, and the numbers and claims in its prose."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split

from course.lessons.from_one_unit_to_a_network.peer import train_with_scikit_learn
from course.lessons.from_one_unit_to_a_network.samples import moons, spirals
from helpers import SoftmaxRegression, load_dataset

MOONS, SPIRALS = moons(200, 0), spirals(200, 0)
PIXELS, DIGIT = load_dataset("digits")
X_TRAIN, X_TEST, Y_TRAIN, Y_TEST = train_test_split(
    PIXELS.to_numpy() / 16, DIGIT.to_numpy(int), test_size=0.3, stratify=DIGIT, random_state=0
)


def run(lesson, start, data, epochs, rate=0.2, momentum=0.9):
    networks, losses = lesson.train(lesson.loss_and_gradient, start, *data, rate, momentum, epochs)
    return networks[-1], np.array(losses)


def nudged(network, size):
    rng = np.random.default_rng(1)
    return [array + size * rng.normal(size=array.shape) for array in network]


def copies(lesson):
    W, b, V, c = lesson.random_network(2, 4, 2, 0)
    return [W[[0] * 4], b, V[:, [0] * 4], c]


@pytest.mark.parametrize("momentum", [0, 0.9])
def test_it_trains_as_scikit_learn_does(lesson, momentum):
    data, start = (X_TEST, Y_TEST), nudged(lesson.random_network(64, 7, 10, 3), 0.1)
    ours, losses = run(lesson, start, data, 40, momentum=momentum)
    W, b, V, c = theirs = train_with_scikit_learn(start, *data, 0.2, momentum, 40)
    for mine, wanted in zip(ours, theirs, strict=True):
        assert mine == pytest.approx(wanted, abs=1e-9)
    outputs = softmax(np.tanh(X_TEST @ W.T + b) @ V.T + c, axis=1)
    assert losses[-1] == pytest.approx(log_loss(Y_TEST, outputs))


def test_the_peer_refuses_two_classes(lesson):
    with pytest.raises(ValueError, match="one sigmoid output"):
        train_with_scikit_learn(lesson.random_network(2, 3, 2, 0), *MOONS, 0.2, 0.9, 1)


def test_the_sample_by_hand():
    def loss(weights):
        h = np.tanh(weights.reshape(2, 2) @ [2, -1] + np.arctanh([0.6, 0.8]))
        return -np.log(softmax([2 * h[0], -2 * h[0] + 3 * h[1]])[1])

    assert approx_fprime(np.zeros(4), loss) == pytest.approx([2.56, -1.28, -1.08, 0.54], abs=1e-5)


@pytest.mark.parametrize(
    ("data", "units", "seed", "epochs", "rate", "momentum"),
    [
        (SPIRALS, 12, 0, 1000, 0.2, 0),
        (SPIRALS, 12, 0, 1000, 0.2, 0.9),
        (SPIRALS, 12, 0, 1000, 2, 0),
        (SPIRALS, 8, 0, 1000, 0.2, 0.9),
        (MOONS, 4, 0, 1000, 0.2, 0.9),
        *[(MOONS, 2, seed, 1000, 0.2, 0.9) for seed in range(4)],
        ((X_TRAIN, Y_TRAIN), 32, 0, 300, 0.2, 0.9),
    ],
)
def test_no_run_hangs_on_rounding(lesson, data, units, seed, epochs, rate, momentum):
    start = lesson.random_network(data[0].shape[1], units, data[1].max() + 1, seed)
    one, other = (run(lesson, nudged(start, e), data, epochs, rate, momentum) for e in (0, 1e-12))
    assert other[1] == pytest.approx(one[1], abs=1e-7)
    for array, twin in zip(one[0], other[0], strict=True):
        assert twin == pytest.approx(array, abs=1e-6)


def test_equal_units_stay_equal_even_with_rounding_and_do_no_better_than_a_line(lesson):
    network, losses = run(lesson, nudged(copies(lesson), 1e-12), MOONS, 200)
    assert np.ptp(network[0], axis=0).max() < 1e-6
    assert losses[-1] == pytest.approx(SoftmaxRegression().fit(*MOONS).loss(*MOONS), abs=0.01)
    network, losses = run(lesson, [0 * array for array in network], MOONS, 200)
    assert not network[0].any() and not network[2].any()
    assert losses == pytest.approx(np.log(2))


def test_momentum_is_as_quick_as_ten_times_the_rate_and_smoother(lesson):
    start = lesson.random_network(2, 12, 2, 0)
    settings = (0.2, 0), (0.2, 0.9), (2, 0)
    plain, heavy, high = (run(lesson, start, SPIRALS, 1000, *pair)[1] for pair in settings)
    assert np.round([plain[-1], heavy[-1], high[-1]], 3).tolist() == [0.185, 0.009, 0.009]
    assert np.diff(high).max() > 5 * np.diff(heavy).max()


def test_the_loss_is_not_convex(lesson):
    (W, b, V, c), loss = lesson.fit(*MOONS, 2, 1000, 3)
    swapped = [W[::-1], b[::-1], V[:, ::-1], c]
    halfway = [(one + other) / 2 for one, other in zip([W, b, V, c], swapped, strict=True)]
    assert lesson.loss_and_gradient(swapped, *MOONS)[0] == pytest.approx(loss)
    assert lesson.loss_and_gradient(halfway, *MOONS)[0] > 2 * loss


def test_the_gain_on_the_digits_is_small_and_smaller_from_other_starts(lesson):
    linear = SoftmaxRegression(l2=0.001).fit(X_TRAIN, Y_TRAIN)
    networks = [lesson.fit(X_TRAIN, Y_TRAIN, 32, 300, seed)[0] for seed in range(3)]
    right = np.array([np.mean(lesson.predict(network, X_TEST) == Y_TEST) for network in networks])
    gains = right - linear.score(X_TEST, Y_TEST)
    assert 0.01 > gains[0] > max(gains[1:])
    assert (len(Y_TEST), sum(array.size for array in networks[0])) == (540, 2410)
