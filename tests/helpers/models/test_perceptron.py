import numpy as np
import pytest
from scipy.stats import chisquare, norm
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_val_score

from helpers import OneVsRest, Perceptron, load_dataset
from helpers.models import perceptron
from helpers.models._plumbing.visits import draw_visits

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
    model = Perceptron(1.0, order=order, record="steps").fit(X, y)
    path = np.column_stack([model.history_.weights, model.history_.bias])
    moved = np.diff(path, axis=0).any(axis=1)
    assert model.converged_ and model.score(X, y) == 1
    assert model.n_updates_ == moved.sum()
    assert model.n_steps_ == np.flatnonzero(moved)[-1] + 1
    np.testing.assert_allclose(model.history_.loss, moved.reshape(-1, 100).mean(axis=1))
    np.testing.assert_array_equal(
        Perceptron(1.0, order=order).fit(X, y).history_.bias, path[::100, -1]
    )


def test_a_score_of_zero_is_a_mistake():
    model = Perceptron(1.0, order="cyclic", init=[1, -1]).fit([[1], [-1]], [1, 0])
    assert (model.n_updates_, model.coef_[0, 0], model.intercept_[0]) == (1, 2, 0)


def test_xor_never_ends():
    model = Perceptron(1.0, epochs=77).fit(*XOR)
    assert (model.converged_, model.n_epochs_, model.n_steps_) == (False, 77, 4 * 77)


def test_from_zero_the_rate_only_scales_the_weights():
    X, y = noisy(gap=1)
    np.testing.assert_allclose(
        Perceptron(0.01).fit(X, y).coef_, Perceptron(1.0).fit(X, y).coef_ / 100
    )


def test_the_pocket_holds_the_best_weights_ever_tried():
    X, y = noisy(gap=1)
    history = Perceptron(1.0, epochs=20, record="steps").fit(X, y).history_
    accuracy = ((2 * y - 1) * (history.weights @ X.T + history.bias[:, None]) > 0).mean(axis=1)
    pocket = Perceptron(1.0, epochs=20, pocket=True).fit(X, y)
    np.testing.assert_array_equal(pocket.coef_[0], history.weights[accuracy.argmax()])
    assert pocket.score(X, y) == accuracy.max() > accuracy[-1]
    assert len(pocket.history_.weights) == 21


def test_every_permutation_is_equally_likely():
    visits = draw_visits("shuffle", 24_000, 4, np.random.default_rng(0))
    orders, counts = np.unique(visits, axis=0, return_counts=True)
    assert len(orders) == 24 and (np.sort(orders) == range(4)).all()
    assert chisquare(counts).pvalue > 0.01


def test_the_default_is_right_on_raw_columns():
    assert cross_val_score(OneVsRest(Perceptron()), *load_dataset("wine")).mean() > 0.96
    pay = [[20, 2e4], [25, 3e4], [50, 9e4], [55, 12e4]], [0, 0, 1, 1]
    assert Perceptron().fit(*pay).score(*pay) == 1


def test_auto_keeps_the_best_weights_that_an_epoch_ended_with():
    X, y = noisy(gap=0.5, n=300)
    model = Perceptron(epochs=300).fit(X, y)
    scores = model.history_.weights @ X.T + model.history_.bias[:, None]
    accuracy = ((2 * y - 1) * scores > 0).mean(axis=1)
    assert model.score(X, y) == accuracy.max() > accuracy[-1]


def test_auto_warns_if_it_stops_while_improving():
    with pytest.warns(ConvergenceWarning, match="still improving") as caught:
        Perceptron(epochs=1).fit(*noisy(gap=1))
    assert caught[0].filename == __file__


def test_the_pocket_tries_a_few_weights_an_epoch_on_a_long_table(monkeypatch):
    tried, choose = [], perceptron.fewest_mistakes
    monkeypatch.setattr(
        perceptron, "fewest_mistakes", lambda X, y, W, b: tried.append(len(W)) or choose(X, y, W, b)
    )
    X, y = noisy(gap=1, n=20_000)
    model = Perceptron(1.0, epochs=20, pocket=True).fit(X, y)
    assert model.n_updates_ > 50_000 and sum(tried) < 10 * 20
    assert model.score(X, y) > norm.cdf(3**0.5 / 2) - 0.01  # the best that any rule can do
