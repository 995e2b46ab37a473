"""The margin against a general optimiser, and the convergence theorem on random data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, minimize

from course.lessons.perceptron_convergence.margin import best_margin, is_separable
from helpers import Perceptron

seeds = st.integers(0, 10**6)


def separable(seed, n_features, shift=0.0):
    """Return samples on both sides of a random plane, with a gap, and their signed rows."""
    rng = np.random.default_rng(seed)
    X, normal = rng.normal(size=(30, n_features)), rng.normal(size=n_features)
    y = np.where(X @ normal > np.median(X @ normal), 1, -1)
    X += 0.2 * np.outer(y, normal) / np.linalg.norm(normal) + shift
    return X, y, y[:, None] * np.column_stack([X, np.ones(30)])


@given(seeds, st.integers(1, 5))
def test_the_margin_is_that_of_a_general_optimiser(seed, n_features):
    X, y, rows = separable(seed, n_features, shift=1.0)
    all_right = {"type": "ineq", "fun": lambda w: rows @ w - 1, "jac": lambda w: rows}
    best = minimize(
        lambda w: (w @ w, 2 * w), np.zeros(n_features + 1), jac=True, constraints=all_right
    ).x
    margin = best_margin(X, y)
    assert margin.gamma == pytest.approx(1 / np.linalg.norm(best), rel=1e-4)
    assert margin.direction == pytest.approx(best / np.linalg.norm(best), abs=1e-3)


@given(
    seeds,
    st.integers(1, 5),
    st.floats(-3, 3),
    st.sampled_from(["cyclic", "shuffle", "random"]),
    st.sampled_from([0.01, 1.0, 50.0]),
)
def test_the_perceptron_never_exceeds_the_bound(seed, n_features, shift, order, rate):
    X, y, _rows = separable(seed, n_features, shift)
    model = Perceptron(rate, epochs=10**5, order=order, random_state=seed).fit(X, y)
    assert model.converged_
    assert model.n_updates_ <= best_margin(X, y).bound


def test_the_bound_is_reached_by_samples_at_right_angles():
    X, y = [[1], [-1]], [1, -1]
    assert Perceptron(1.0).fit(X, y).n_updates_ == 2 == pytest.approx(best_margin(X, y).bound)


@given(seeds)
def test_there_is_a_margin_exactly_when_a_linear_programme_finds_a_line(seed):
    X, y = np.random.default_rng(seed).integers(-3, 4, size=(6, 2)), np.array([1, -1] * 3)
    rows = y[:, None] * np.column_stack([np.ones(6), X])
    found = linprog(np.zeros(3), A_ub=-rows, b_ub=-np.ones(6), bounds=(None, None)).success
    margin = best_margin(X, y)
    assert (margin.gamma > 0) == np.isfinite(margin.bound) == found


@pytest.mark.parametrize("middle", [0, 2, 1000])
def test_two_points_have_the_margin_of_their_midpoint_whatever_their_labels(middle):
    margin = best_margin([[middle - 1], [middle + 1]], ["no", "yes"])
    assert margin.gamma == pytest.approx(1 / np.hypot(middle, 1))
    assert margin.radius == pytest.approx(np.hypot(middle + 1, 1))
    assert margin.direction[0] > 0


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([[0], [1]], [1, 1], "y has 1"),
        ([[0], [1], [2]], [0, 1, 2], "y has 3"),
        ([[0], [np.nan]], [0, 1], "NaN"),
        ([[0], [1]], [0, 1, 1], "numbers of samples"),
    ],
)
def test_bad_input_is_refused_with_its_cause(X, y, words):
    with pytest.raises(ValueError, match=words):
        best_margin(X, y)


def test_a_thin_gap_far_from_the_origin_still_counts_as_separable():
    X = 1e6 + np.array([[0], [0.001], [0.002]])
    assert is_separable(X, [-1, 1, 1]) and not is_separable(X, [-1, 1, -1])
