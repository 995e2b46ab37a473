"""Lesson 04's figures for setosa against versicolor, which were computed independently."""

import numpy as np
import pytest

from course.lessons.perceptron_convergence import exercises
from course.lessons.perceptron_convergence.margin import best_margin
from helpers import Perceptron, load_dataset

RAW = load_dataset("iris")[0].to_numpy()[:100, :2]
CENTRED = RAW - RAW.mean(axis=0)
Y = np.repeat([1, -1], 50)


@pytest.mark.parametrize(
    ("X", "expected"), [(RAW, (7.7614, 0.05217, 22134)), (CENTRED, (1.8298, 0.12087, 229.2))]
)
def test_radius_margin_and_bound(X, expected):
    margin = best_margin(X, Y)
    assert (margin.radius, margin.gamma, margin.bound) == pytest.approx(expected, rel=2e-4)


@pytest.mark.parametrize(
    ("X", "updates", "steps", "sampling_error"),
    [
        (RAW, (1226, 1360, 1507), (42_800, 50_600, 60_100), 0.03),
        (CENTRED, (2, 6, 18), (2, 87, 707), 0.2),
    ],
)
def test_the_median_and_central_95_per_cent_of_1000_seeds(X, updates, steps, sampling_error):
    runs = (Perceptron(1.0, order="random", random_state=seed).fit(X, Y) for seed in range(1000))
    counts = np.array([(run.n_updates_, run.n_steps_) for run in runs])
    found = np.quantile(counts, [0.025, 0.5, 0.975], axis=0).T
    assert found == pytest.approx(np.array([updates, steps]), rel=sampling_error, abs=1)
    assert counts[:, 0].max() <= best_margin(X, Y).bound


def test_the_exercise_answers_are_what_best_margin_finds():
    assert best_margin([[3], [-3]], [1, -1]).bound == pytest.approx(
        exercises.bound_by_hand.solution()
    )
    once, tenfold = best_margin(CENTRED, Y), best_margin(np.tile(CENTRED, (10, 1)), np.tile(Y, 10))
    assert tenfold.bound / once.bound == pytest.approx(exercises.ten_copies.solution())
    w, b = 7 * once.direction[:-1], 7 * once.direction[-1]
    assert exercises.margin_of.solution(w, b, CENTRED, Y) == pytest.approx(once.gamma)


def test_the_gap_between_the_species():
    # From the versicolor at (5.4, 3.0) to the line through the setosas (4.5, 2.3) and (5.5, 3.5).
    gap = (1.2 * (5.4 - 4.5) - (3.0 - 2.3)) / np.hypot(1.2, 1)
    margin = best_margin(RAW, Y)
    assert 2 * margin.gamma / np.hypot(*margin.direction[:-1]) == pytest.approx(gap)
    assert round(gap, 2) == 0.24


def test_one_wrong_label_leaves_no_bound():
    assert best_margin(CENTRED, [-1, *Y[1:]]).bound == np.inf


def test_the_centred_model_is_the_librarys_and_works_on_raw_flowers():
    w, b, updates = exercises.train_centred.solution(RAW, Y, 1.0, 250)
    model = Perceptron(1.0, order="cyclic").fit(CENTRED, Y)
    assert RAW @ w + b == pytest.approx(model.decision_function(CENTRED))
    assert model.converged_ and updates == model.n_updates_


def test_updating_on_the_worst_sample_approaches_the_widest_margin():
    w, b = exercises.train_on_worst.solution(CENTRED, Y, 3000)
    assert exercises.margin_of.solution(w, b, CENTRED, Y) == pytest.approx(0.12087, rel=0.05)


def test_the_first_of_the_worst_samples_may_be_any():
    def last_of_equals(X, y, n_updates):
        return exercises.train_on_worst.solution(X[::-1], y[::-1], n_updates)

    def one_short(X, y, n_updates):
        return last_of_equals(X, y, n_updates - 1)

    assert exercises.train_on_worst.check(last_of_equals).verdict == "right"
    assert "Off: w" in exercises.train_on_worst.check(one_short).message
