"""ADALINE, logistic and softmax regression against independent answers."""

import re
import warnings

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from helpers import Adaline, DivergenceWarning, LogisticRegression, SoftmaxRegression, load_dataset

pytestmark = pytest.mark.filterwarnings("error")
PAY = np.array([[20, 2e4], [25, 3e4], [50, 9e4], [55, 12e4]]), [0, 0, 1, 1]
each_model = pytest.mark.parametrize("Model", [Adaline, LogisticRegression, SoftmaxRegression])


def noisy(n_classes=2, n=50):
    y = np.arange(n) % n_classes
    return np.random.default_rng(2).normal(size=(n, 3)) + np.eye(3)[y], y


def data_for(Model):
    return noisy(3 if Model is SoftmaxRegression else 2)


def reference_loss(Model, X, y, weights, l2):
    z = X @ weights[:, :-1].T + weights[:, -1]
    penalty = l2 / 2 * (weights[:, :-1] ** 2).sum()
    if Model is Adaline:
        return np.mean((z[:, 0] - (2 * y - 1)) ** 2) / 2 + penalty
    outputs = expit(z) if Model is LogisticRegression else softmax(z, axis=1)
    return log_loss(y, outputs, labels=range(max(2, len(weights)))) + penalty


def reference_gradient(Model, X, y, weights, l2):
    def loss(flat):
        return reference_loss(Model, X, y, flat.reshape(weights.shape), l2)

    return approx_fprime(weights.ravel(), loss).reshape(weights.shape)


def path_of(model):
    path = np.concatenate([model.history_.weights, model.history_.bias[..., None]], axis=-1)
    return path.reshape(len(path), -1, path.shape[-1])


@pytest.mark.parametrize(
    ("Model", "loss"), [(Adaline, "squared_error"), (LogisticRegression, "log_loss")]
)
@pytest.mark.parametrize("order", ["cyclic", "shuffle", "random"])
def test_sgd_agrees_with_scikit_learn_update_for_update(Model, loss, order):
    X, y = noisy(n=15)
    ours = Model(0.05, epochs=2, batch_size=1, order=order, l2=0.1, record="steps").fit(X, y)
    theirs = linear_model.SGDClassifier(loss, alpha=0.1, learning_rate="constant", eta0=0.05)
    for i, weights in zip(ours.history_.visits, path_of(ours)[1:], strict=True):
        theirs.partial_fit(X[[i]], y[[i]], classes=[0, 1])
        np.testing.assert_allclose(weights[0], [*theirs.coef_[0], *theirs.intercept_], atol=1e-12)


@each_model
@pytest.mark.parametrize("batch_size", [None, 21, 999])
def test_every_step_follows_the_finite_difference_gradient(Model, batch_size):
    X, y = data_for(Model)
    model = Model(0.2, 2, batch_size, init="normal", l2=0.3, record="steps").fit(X, y)
    size, path = batch_size or 50, path_of(model)
    epochs = model.history_.visits.reshape(2, 50)
    batches = [epoch[start : start + size] for epoch in epochs for start in range(0, 50, size)]
    for rows, before, after in zip(batches, path[:-1], path[1:], strict=True):
        gradient = reference_gradient(Model, X[rows], y[rows], before, 0.3)
        np.testing.assert_allclose(after, before - 0.2 * gradient, atol=1e-6)
    expected = reference_gradient(Model, X, y, path[-1], 0.3)
    np.testing.assert_allclose(np.column_stack(model.gradient(X, y)), expected, atol=1e-6)


@each_model
@pytest.mark.parametrize("learning_rate", [0.1, "auto"])
@pytest.mark.parametrize("batch_size", [None, 1, 8])
def test_history_holds_the_true_loss_in_the_users_units(Model, learning_rate, batch_size):
    X, y = data_for(Model)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = Model(learning_rate, 4, batch_size, init=0.5, l2=0.1, tol=None).fit(X, y)
    history = model.history_
    expected = [reference_loss(Model, X, y, weights, 0.1) for weights in path_of(model)]
    assert len(expected) == 5 and (path_of(model)[0] == 0.5).all()
    assert [history.initial_loss, *history.loss] == pytest.approx(expected)
    assert model.loss_at(X, y, history.weights, history.bias) == pytest.approx(expected)
    assert model.loss(X, y) == pytest.approx(expected[-1])


@pytest.mark.parametrize("l2", [0, 0.5])
def test_adaline_reaches_the_closed_form_in_any_units(l2):
    X, y = noisy()
    X = X * [1e-3, 1, 1e4] + [5, 0, 1e5]
    model = Adaline(l2=l2).fit(X, y)
    exact = linear_model.Ridge(alpha=l2 * len(X), solver="svd").fit(X, 2 * y - 1)
    assert model.converged_ and model.n_epochs_ < 100
    np.testing.assert_allclose(model.decision_function(X), exact.predict(X), atol=1e-4)


@pytest.mark.parametrize("Model", [LogisticRegression, SoftmaxRegression])
@pytest.mark.parametrize(("batch_size", "tolerance"), [(None, 1e-4), (1, 0.01), (49, 0.08)])
def test_auto_reaches_scikit_learns_optimum(Model, batch_size, tolerance):
    X, y = data_for(Model)
    ours = Model(l2=0.02, batch_size=batch_size).fit(X, y)
    theirs = linear_model.LogisticRegression(C=1 / (0.02 * len(X)), tol=1e-10).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=tolerance)


def test_two_class_softmax_is_logistic_regression():
    X, y = noisy()
    ours, logistic = SoftmaxRegression().fit(X, y), LogisticRegression().fit(X, y)
    np.testing.assert_allclose(ours.decision_function(X), logistic.decision_function(X), atol=1e-4)


def test_adaline_puts_the_boundary_in_the_middle():
    model = Adaline().fit([[0], [1], [3], [4]], [0, 0, 1, 1])
    assert -model.intercept_[0] / model.coef_[0, 0] == pytest.approx(2)
    assert model.predict([[1.99], [2.01]]).tolist() == [0, 1]


def test_huge_scores_give_exact_losses_and_probabilities():
    assert LogisticRegression.sample_loss(np.array([1000.0]), np.array([0])) == [1000]
    scores = np.array([1000.0, 0, -1000])
    assert SoftmaxRegression.sample_loss(scores, np.array([0, 1, 0])) == 1000
    model = SoftmaxRegression().fit([[0], [1], [2]], [0, 1, 2])
    model.coef_, model.intercept_ = scores[:, None], np.zeros(3)
    assert model.predict_proba([[1]]).tolist() == [[1, 0, 0]]


@each_model
@pytest.mark.parametrize("batch_size", [None, 1, 3])
@pytest.mark.parametrize("learning_rate", [0.01, 1e50])
def test_divergence_stops_warns_once_and_names_a_rate_that_works(Model, batch_size, learning_rate):
    X, y = PAY[0], [0, 1, 0, 1]
    with pytest.warns(DivergenceWarning, match="stable limit") as caught:
        model = Model(learning_rate, batch_size=batch_size).fit(X, y)
    assert len(caught) == 1 and caught[0].filename == __file__
    assert model.diverged_ and not model.converged_
    assert np.isfinite(model.history_.loss).all() and np.isfinite(path_of(model)).all()
    np.testing.assert_array_equal(path_of(model)[-1, :, :-1], model.coef_)
    advice = float(re.search(r"Try learning_rate=(\S+)", str(caught[0].message))[1])
    assert not Model(advice, batch_size=batch_size).fit(X, y).diverged_


def test_adaline_on_salaries_stops_at_once():
    with pytest.warns(DivergenceWarning, match="3.36e-10"):  # 2 / mean(salary²), near enough
        assert Adaline(0.01).fit(*PAY).n_epochs_ == 1


def test_the_stable_limit_is_sharp():
    X, y = noisy()
    limit = 2 * len(X) / np.linalg.norm(np.column_stack([X, np.ones(len(X))]), 2) ** 2
    assert Adaline().stable_learning_rate(X) == pytest.approx(limit)
    assert Adaline(0.99 * limit).fit(X, y).converged_
    with pytest.warns(DivergenceWarning):
        Adaline(1.01 * limit, epochs=30).fit(X, y)


@pytest.mark.parametrize(("learning_rate", "unit"), [(1e-9, 1), (1e-30, 1), (0.5, 1e-9)])
def test_crawling_is_not_convergence(learning_rate, unit):
    X, y = noisy()
    model = Adaline(learning_rate, epochs=200, init=1).fit(X * unit, y)
    assert (model.converged_, model.n_epochs_) == (False, 200)


def test_without_tol_every_epoch_runs():
    model = Adaline(tol=None, epochs=1500).fit(*noisy())
    assert model.converged_ and len(model.history_.loss) == 1500


@each_model
def test_partial_fit_a_row_at_a_time_is_cyclic_sgd(Model):
    X, y = data_for(Model)
    online = Model(0.05)
    for i in range(len(X)):
        online.partial_fit(X[[i]], y[[i]], classes=np.unique(y))
    whole = Model(0.05, epochs=1, batch_size=1, order="cyclic").fit(X, y)
    np.testing.assert_allclose(online.coef_, whole.coef_)
    assert online.n_epochs_ == len(X)


@each_model
def test_default_partial_fit_learns_from_a_raw_stream(Model):
    X, y = (part.to_numpy() for part in load_dataset("breast_cancer"))
    model = Model()
    for i in np.random.default_rng(0).permutation(len(X)):
        model.partial_fit(X[[i]], y[[i]], classes=["benign", "malignant"])
    assert model.score(X, y) > 0.94


@pytest.mark.parametrize("epochs", [24, 38, 59, 1000])
def test_noisy_sgd_is_not_called_divergent_wherever_it_stops(epochs):
    X, y = load_dataset("iris")
    X = scale(X.iloc[50:, 2:])
    model = Adaline(0.5, epochs, 1, init=[0.6, -0.8, 0], tol=None).fit(X, y[50:])
    assert model.history_.loss.max() > model.history_.initial_loss
    assert not model.diverged_ and model.n_epochs_ == epochs


@pytest.mark.parametrize("part", ["sample_loss", "batch_step", "activation"])
@pytest.mark.parametrize("learning_rate", ["auto", 0.1])
def test_a_replaced_part_of_the_rule_is_refused(part, learning_rate):
    Hinge = type("Hinge", (Adaline,), {part: staticmethod(lambda z, y: np.maximum(0, 1 - y * z))})
    with pytest.raises(TypeError, match=f"own `{part}`.*Learner"):
        Hinge(learning_rate).fit(*noisy())


def test_a_record_that_would_fill_the_memory_is_refused():
    model = SoftmaxRegression(batch_size=1, record="steps")
    # 1000 epochs of 1797 steps, each with 10 x 65 weights of 8 bytes
    with pytest.raises(ValueError, match=r"8\.7 GB.*at most 114 epochs"):
        model.fit(*load_dataset("digits"))
    assert not hasattr(model, "coef_")
