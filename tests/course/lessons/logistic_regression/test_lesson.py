"""The numbers and claims in the prose of lesson 06."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from course.lessons.logistic_regression import exercises
from helpers import Adaline, LogisticRegression, load_dataset

IRIS = load_dataset("iris")[0].to_numpy()
PETALS, Y = scale(IRIS[50:, 2:]), np.repeat([0, 1], 50)


def peer(X, y, l2=1e-12):
    return Peer(C=1 / (l2 * len(y)), solver="newton-cholesky", tol=1e-10).fit(X, y)


def test_the_default_run_reaches_the_maximum_likelihood():
    model, best = LogisticRegression(2.0, 2000, tol=None).fit(PETALS, Y), peer(PETALS, Y)
    assert model.coef_ == pytest.approx(best.coef_, abs=1e-3)
    assert log_loss(Y, best.predict_proba(PETALS)) == pytest.approx(0.103, abs=5e-4)


def test_the_first_exercise_agrees_with_finite_differences():
    model = LogisticRegression().fit([[0], [1]], [0, 1])
    below, loss, above = model.loss_at([[2]], [0], [[1 - 1e-5], [1], [1 + 1e-5]], -1)
    answer = (1 - np.exp(-loss), loss, (above - below) / 2e-5)
    assert answer == pytest.approx(exercises.one_sample.solution(), abs=5e-4)


@pytest.mark.parametrize(
    ("column", "weight"), [("total phenols", 5.7), ("alcalinity of ash", -2.7), ("ash", 0.1)]
)
def test_the_wine_weights(column, weight):
    wine, cultivar = load_dataset("wine")
    kept = cultivar != "Grignolino"
    X, y = scale(wine.loc[kept, [column]]), cultivar[kept]
    model = LogisticRegression().fit(X, y)
    assert model.coef_ == pytest.approx(peer(X, y).coef_, abs=0.01)
    assert model.coef_.round(1) == weight


def test_rescaling_a_feature_rescales_its_weight_unless_there_is_a_penalty():
    def fit(factor, l2):
        model = LogisticRegression(l2=l2).fit(factor * PETALS[:, :1], Y)
        return [factor * model.coef_[0, 0], model.intercept_[0]]

    assert fit(-10, l2=0) == pytest.approx(fit(1, l2=0))
    assert fit(-10, l2=0.1)[0] > 2 * fit(1, l2=0.1)[0]


def test_only_the_penalty_stops_the_weights_on_separable_data():
    free, held = (LogisticRegression(2.0, 20_000, l2=l2, tol=None) for l2 in (0, 0.01))
    kept = peer(PETALS, Y).predict(PETALS) == Y
    X, y = PETALS[kept], Y[kept]
    lengths = np.linalg.norm(free.fit(X, y).history_.weights, axis=1)
    assert (np.diff(lengths) > 0).all()
    assert held.fit(X, y).coef_ == pytest.approx(peer(X, y, 0.01).coef_, abs=1e-4)


def test_an_outlier_on_its_own_side_moves_adaline_alone():
    lengths = IRIS[50:, 2:3]
    X, y = np.vstack([lengths, [54.2]]), np.append(Y, 1)
    before = Adaline().fit(lengths, Y)
    assert before.decision_function([[54.2]]) > 40
    assert (before.score(lengths, Y), Adaline().fit(X, y).score(lengths, Y)) == (0.92, 0.84)
    after = LogisticRegression(epochs=20_000).fit(X, y).predict_proba(lengths)
    assert after == pytest.approx(peer(lengths, Y).predict_proba(lengths), abs=0.005)


def test_c_of_one_is_l2_of_a_hundredth_on_100_samples():
    theirs = Peer(C=1, tol=1e-10).fit(PETALS, Y)
    assert LogisticRegression(l2=0.01).fit(PETALS, Y).coef_ == pytest.approx(theirs.coef_, abs=1e-4)


def test_an_outlier_on_the_wrong_side_flattens_the_sigmoid():
    lengths = IRIS[50:, 2:3]
    after = LogisticRegression().fit(np.vstack([lengths, [0.5]]), np.append(Y, 1))
    assert after.coef_ < peer(lengths, Y).coef_ / 2


def test_any_method_that_finds_the_minimum_is_right():
    def fit(X, y, l2):
        model = peer(X, y, l2)
        return model.coef_[0], model.intercept_[0]

    assert exercises.fit_logistic.check(fit).verdict == "right"


def test_a_fit_that_stops_early_is_told_so_and_still_drawn():
    def fit(X, y, l2):
        model = LogisticRegression(0.1, 20, l2=l2).fit(X, y)
        return model.coef_[0], model.intercept_[0]

    feedback = exercises.fit_logistic.check(fit)
    assert feedback.runs and feedback.message.startswith("That is not the minimum")


def test_the_weighted_step_goes_down_the_weighted_loss():
    def loss(p):
        outputs = expit(PETALS @ p[:2] + p[2])
        return log_loss(Y, outputs, sample_weight=1 + 4 * Y, normalize=False) / 100

    start = np.array([0.6, -0.8, 0.3])
    stepped = np.append(*exercises.weighted_step.solution(PETALS, Y, start[:2], start[2], 0.1))
    assert stepped == pytest.approx(start - 0.1 * approx_fprime(start, loss), abs=1e-6)


def test_the_opening_scores_belong_to_real_flowers():
    scores = Adaline().fit(PETALS, Y).decision_function(PETALS)
    assert {0.1, 1.6} <= set(scores.round(1))
