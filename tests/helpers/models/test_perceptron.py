import numpy as np
import pytest
from scipy.stats import chisquare
from sklearn import linear_model

from helpers import Perceptron, load_dataset
from helpers.models.visits import draw_visits

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def noisy(gap, n=60):
    y = np.arange(n) % 2
    return np.random.default_rng(1).normal(size=(n, 3)) + gap * y[:, None], y


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random"])
def test_agrees_with_scikit_learn_update_for_update(order):
    X, y = noisy(gap=1, n=20)
    history = Perceptron(0.3, epochs=3, order=order, record="steps").fit(X, y).history_
    theirs = linear_model.Perceptron(eta0=0.3)
    assert len(history.visits) == len(history.weights) - 1 == 60
    for step, i in enumerate(history.visits, start=1):
        theirs.partial_fit(X[[i]], y[[i]], classes=[0, 1])
        np.testing.assert_allclose(history.weights[step], theirs.coef_[0], atol=1e-12)
        np.testing.assert_allclose(history.bias[step], theirs.intercept_[0], atol=1e-12)


@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random"])
def test_counts_and_stopping_over_many_epochs(order):
    X, y = load_dataset("iris")
    X, y = X.iloc[:100, :2].to_numpy(), np.where(y[:100] == "setosa", 1, -1)
    model = Perceptron(order=order, record="steps").fit(X, y)
    path = np.column_stack([model.history_.weights, model.history_.bias])
    moved = np.diff(path, axis=0).any(axis=1)
    assert model.converged_ and model.score(X, y) == 1
    assert model.n_updates_ == moved.sum()
    assert model.n_steps_ == np.flatnonzero(moved)[-1] + 1
    np.testing.assert_allclose(model.history_.loss, moved.reshape(-1, 100).mean(axis=1))
    np.testing.assert_array_equal(Perceptron(order=order).fit(X, y).history_.bias, path[::100, -1])


def test_a_score_of_zero_is_a_mistake():
    model = Perceptron(order="cyclic", init=[1, -1]).fit([[1], [-1]], [1, 0])
    assert (model.n_updates_, model.coef_[0, 0], model.intercept_[0]) == (1, 2, 0)


def test_xor_never_ends():
    model = Perceptron(epochs=77).fit(*XOR)
    assert (model.converged_, model.n_epochs_, model.n_steps_) == (False, 77, 4 * 77)


def test_from_zero_the_rate_only_scales_the_weights():
    X, y = noisy(gap=1)
    np.testing.assert_allclose(Perceptron(0.01).fit(X, y).coef_, Perceptron().fit(X, y).coef_ / 100)


def test_the_pocket_holds_the_best_weights_ever_tried():
    X, y = noisy(gap=1)
    history = Perceptron(epochs=20, record="steps").fit(X, y).history_
    accuracy = ((2 * y - 1) * (history.weights @ X.T + history.bias[:, None]) > 0).mean(axis=1)
    pocket = Perceptron(epochs=20, pocket=True).fit(X, y)
    np.testing.assert_array_equal(pocket.coef_[0], history.weights[accuracy.argmax()])
    assert pocket.score(X, y) == accuracy.max() > accuracy[-1]
    assert len(pocket.history_.weights) == 21


def test_every_permutation_is_equally_likely():
    visits = draw_visits("shuffle", 24_000, 4, np.random.default_rng(0))
    orders, counts = np.unique(visits, axis=0, return_counts=True)
    assert len(orders) == 24 and (np.sort(orders) == range(4)).all()
    assert chisquare(counts).pvalue > 0.01
