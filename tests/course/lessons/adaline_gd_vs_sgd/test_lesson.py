"""The numbers and claims in the prose of lesson 05."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import huber
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.preprocessing import scale

from course.lessons.adaline_gd_vs_sgd.exercises import huber_step, one_step, train_adaline
from helpers import Adaline, DivergenceWarning, load_dataset

IRIS, SPECIES = load_dataset("iris")
X, Y = IRIS.to_numpy()[50:, 2:], np.repeat([-1, 1], 50)
LOWEST = np.mean((LinearRegression().fit(X, Y).predict(X) - Y) ** 2) / 2


def test_the_step_by_hand():
    x, y = np.array([[0], [1], [3], [4]]), np.array([-1, -1, 1, 1])
    model = Adaline(0.1, epochs=1).fit(x, y)
    assert model.decision_function(x) - y == pytest.approx([1, 1.15, -0.55, -0.4])


def test_the_first_exercise_agrees_with_the_model():
    model = Adaline(0.1, epochs=1, init=[1, 0]).fit([[1], [3]], [-1, 1])
    assert one_step.check((model.coef_[0, 0], model.intercept_[0])).verdict == "right"


@pytest.mark.parametrize(("features", "limit"), [(X, 0.0698), (10 * scale(X[:, :1]), 0.02)])
def test_the_stable_limit_is_a_cliff(features, limit):
    assert not Adaline(0.995 * limit, epochs=3000).fit(features, Y).diverged_
    with pytest.warns(DivergenceWarning):
        Adaline(1.005 * limit, epochs=3000, init="normal").fit(features, Y)


def test_descent_ends_at_least_squares():
    model, peer = Adaline(0.06, epochs=20_000, tol=None).fit(X, Y), LinearRegression().fit(X, Y)
    assert model.coef_[0] == pytest.approx(peer.coef_)
    assert (round(LOWEST, 3), model.score(X, Y)) == (0.140, 0.94)


def test_a_rate_for_the_summed_loss_is_n_times_smaller():
    inputs = np.column_stack([IRIS, np.ones(150)])
    targets, weights = np.where(SPECIES == "setosa", 1, -1), np.zeros(5)
    for _ in range(20):
        weights -= 0.0001 * inputs.T @ (inputs @ weights - targets)
    model = Adaline(0.015, epochs=20, tol=None).fit(IRIS, targets)
    assert np.append(model.coef_, model.intercept_) == pytest.approx(weights)


def test_one_standardised_feature_takes_one_step():
    feature = scale(X[:, :1])
    model = Adaline(1.0, epochs=1, init=-1.0).fit(feature, Y)
    assert model.coef_[0] == pytest.approx(LinearRegression().fit(feature, Y).coef_)


def excess(batch_size, rate, epochs, seed):
    model = Adaline(rate, epochs, batch_size, init=[0.6, -0.8, 0], tol=None, random_state=seed)
    return model.fit(scale(X), Y).history_.loss - LOWEST


@pytest.mark.parametrize("seed", range(3))
def test_small_batches_lead_after_equal_work(seed):
    batch, mini, single = (excess(size, 0.05, 1, seed)[0] for size in (None, 10, 1))
    assert single < mini < batch


@pytest.mark.parametrize("seed", range(3))
def test_the_noise_floor_falls_with_the_rate(seed):
    fast, slow = (excess(1, rate, 200, seed) for rate in (0.05, 0.005))
    assert 0.5 < fast[50:125].mean() / fast[125:].mean() < 2
    assert slow[100:].mean() < fast[100:].mean() / 10


def test_the_flattest_direction_takes_500_steps_to_halve():
    inputs = np.column_stack([X, np.ones(100)])
    steepest, _, flattest = np.linalg.svd(inputs, compute_uv=False) ** 2 / 100
    factor = 1 - 0.9 * 2 / steepest * flattest
    assert (round(factor, 4), round(factor**500, 2)) == (0.9986, 0.5)


def test_the_whole_model_exercise_agrees_with_scikit_learn():
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.01, shuffle=False, tol=None)
    peer.set_params(max_iter=3).fit(X, Y)
    w, b, losses = train_adaline.solution(X, Y, 0.01, 3, 1)
    assert [*w, b] == pytest.approx([*peer.coef_, *peer.intercept_])
    assert losses[-1] == pytest.approx(np.mean((peer.predict(X) - Y) ** 2) / 2)


def test_the_whole_model_exercise_names_the_wrong_part():
    def train(*arguments):
        w, b, losses = train_adaline.solution(*arguments)
        return w, b, np.sqrt(losses)

    feedback = train_adaline.check(train)
    assert feedback.runs and feedback.message.startswith("Right: w, b. Off: losses.")


def test_the_huber_step_goes_down_the_huber_loss():
    start = np.array([0.6, -0.8, -1.0])
    slope = approx_fprime(start, lambda p: huber(1, X @ p[:2] + p[2] - Y).mean())
    stepped = np.append(*huber_step.solution(X, Y, start[:2], start[2], 0.1))
    assert stepped == pytest.approx(start - 0.1 * slope, abs=1e-6)
