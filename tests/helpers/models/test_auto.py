"""With "auto", a batch model reaches the minimum of its loss, whatever the columns are like."""

import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from helpers import Adaline, LogisticRegression, SoftmaxRegression, load_dataset

pytestmark = pytest.mark.filterwarnings("error")
each_model = pytest.mark.parametrize("Model", [LogisticRegression, SoftmaxRegression])


def peer(X, y, l2=0.0, solver="newton-cholesky"):
    C = 1 / (l2 * len(X)) if l2 else 1e30
    model = linear_model.LogisticRegression(C=C, solver=solver, tol=1e-10, max_iter=5000)
    with warnings.catch_warnings(action="ignore"):  # of its line search, at the limit of precision
        return model.fit(X, y)


def test_the_weights_of_a_statistics_package():
    X, y = load_dataset("iris")
    model = LogisticRegression().fit(X[50:], y[50:])
    assert model.coef_[0] == pytest.approx([-2.4652, -6.6809, 9.4294, 18.2861], abs=5e-5)
    assert model.intercept_[0] == pytest.approx(-42.6378, abs=5e-5) and model.converged_


@each_model
@pytest.mark.parametrize("typo", [99_999, 999_999_999])
def test_one_mistyped_height(Model, typo):
    rng = np.random.default_rng(0)
    heights = rng.normal(170, 10, 500)
    y = heights + rng.normal(0, 2, 500) > 170
    right = peer(heights[1:, None], y[1:])
    heights[0], y[0] = typo, True
    model = Model().fit(heights[:, None], y)
    assert model.score(heights[:, None], y) > 0.9
    np.testing.assert_allclose(model.predict_proba([[172]]), right.predict_proba([[172]]), 1e-5)


@each_model
def test_revenue_against_cost(Model):
    rng = np.random.default_rng(0)
    revenue = rng.lognormal(12, 1.5, 1000)
    X = np.column_stack([revenue, revenue * rng.normal(1, 0.05, 1000)])
    assert Model().fit(X, X[:, 0] > X[:, 1]).score(X, X[:, 0] > X[:, 1]) >= 0.99


def test_a_hundred_correlated_columns():
    rng = np.random.default_rng(0)
    own = rng.normal(size=(3000, 100))
    X = 50 + rng.normal(size=(3000, 1)) + 0.01 * own
    y = rng.random(3000) < expit(own[:, 0] - own[:, 1])
    expected = peer(X - 50, y).coef_
    np.testing.assert_allclose(LogisticRegression().fit(X, y).coef_, expected, atol=1e-4)


@pytest.mark.parametrize(("Model", "n_classes"), [(LogisticRegression, 2), (SoftmaxRegression, 4)])
def test_more_columns_than_rows(Model, n_classes):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(120, 3000)) * rng.lognormal(size=3000), np.arange(120) % n_classes
    expected = peer(X, y, 1 / 120, "newton-cg").coef_
    np.testing.assert_allclose(Model(l2=1 / 120).fit(X, y).coef_, expected, atol=1e-6)


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_softmax_on_raw_columns(name):
    X, y = load_dataset(name)
    ours, theirs = SoftmaxRegression(l2=0.01).fit(X, y), peer(X, y, 0.01)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-5)


@each_model
@pytest.mark.parametrize("decimals", [4, 7, 17])
def test_a_column_that_repeats_another_in_other_units(Model, decimals):
    X, y = (part[50:] for part in load_dataset("iris"))
    more = X.assign(inches=(X.iloc[:, 0] / 2.54).round(decimals), constant=0.1)
    model = Model().fit(more, y)
    assert model.converged_ and model.loss(more, y) < Model().fit(X, y).loss(X, y) + 1e-9


@each_model
def test_separable_classes_end_promptly_with_finite_weights(Model):
    X, y = load_dataset("breast_cancer")
    model = Model().fit(X, y)
    assert model.score(X, y) == 1 and model.n_epochs_ < 30 and np.isfinite(model.coef_).all()


@pytest.mark.parametrize(("name", "size"), [("breast_cancer", 40), ("wine", 20), ("digits", 100)])
def test_the_line_chosen_between_separable_classes_suits_new_rows(name, size):
    X, y = load_dataset(name)
    draws = StratifiedShuffleSplit(10, train_size=size, random_state=1)
    widest_margin = make_pipeline(StandardScaler(), SVC(kernel="linear", C=1e6))
    ours, theirs = (
        cross_val_score(m, X, y, cv=draws) for m in (SoftmaxRegression(), widest_margin)
    )
    assert ours.mean() > theirs.mean() - 0.03


@given(seed=st.integers(0, 9999), n_classes=st.integers(2, 4), l2=st.sampled_from([1e-3, 0.1]))
def test_heavy_tails_in_any_units(seed, n_classes, l2):
    rng = np.random.default_rng(seed)
    y = np.arange(80) % n_classes
    X = (rng.standard_cauchy((80, 4)) + rng.normal(size=(4, 4))[y]) * 10.0 ** rng.integers(-2, 4, 4)
    model = (LogisticRegression if n_classes == 2 else SoftmaxRegression)(l2=l2).fit(X, y)
    # At the minimum of a convex loss the gradient, worked out here from the definition, is zero.
    errors = (model.predict_proba(X) - np.eye(n_classes)[y])[:, -len(model.coef_) :]
    gradient = errors.T @ X / len(X) + l2 * model.coef_
    assert np.abs(gradient / X.std(axis=0)).max() < 1e-7 > np.abs(errors.mean(axis=0)).max()


def test_adaline_is_least_squares_on_wide_and_raw_tables():
    X, y = load_dataset("breast_cancer")
    signs = np.where(y == "malignant", 1, -1)
    expected = linear_model.LinearRegression(tol=0).fit(scale(X), signs).coef_ / X.std(ddof=0)
    np.testing.assert_allclose(Adaline().fit(X, y).coef_[0], expected, rtol=1e-6)
    wide = X[10:30]
    np.testing.assert_allclose(
        Adaline().fit(wide, y[10:30]).decision_function(wide), signs[10:30], atol=0.01
    )


@pytest.mark.parametrize("settings", [{"epochs": 2}, {"epochs": 5, "batch_size": 1}])
def test_running_out_of_epochs_warns_once(settings):
    X, y = (part[50:] for part in load_dataset("iris"))
    with pytest.warns(ConvergenceWarning, match="still improving") as caught:
        model = LogisticRegression(**settings).fit(X, y)
    assert len(caught) == 1 and caught[0].filename == __file__ and not model.converged_
    assert model.history_.loss[-1] == pytest.approx(log_loss(y, model.predict_proba(X)))
