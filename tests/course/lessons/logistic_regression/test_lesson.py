"""The numbers and claims in the prose of lesson 06."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from course.lessons.logistic_regression import exercises
from helpers import Adaline, LogisticRegression, load_dataset

IRIS = load_dataset("iris")[0].to_numpy()
PETALS, SEPALS, Y = scale(IRIS[50:, 2:]), scale(IRIS[:100, :2]), np.repeat([0, 1], 50)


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
    lengths = np.linalg.norm(free.fit(SEPALS, Y).history_.weights, axis=1)
    assert (np.diff(lengths) > 0).all()
    assert held.fit(SEPALS, Y).coef_ == pytest.approx(peer(SEPALS, Y, 0.01).coef_, abs=1e-4)


def test_an_outlier_on_its_own_side_moves_adaline_alone():
    lengths = IRIS[50:, 2:3]
    X, y = np.vstack([lengths, [60]]), np.append(Y, 1)
    before = Adaline().fit(lengths, Y)
    assert before.decision_function([[60]]) > 50
    assert (before.score(lengths, Y), Adaline().fit(X, y).score(lengths, Y)) == (0.92, 0.84)
    after = LogisticRegression(epochs=20_000).fit(X, y).predict_proba(lengths)
    assert after == pytest.approx(peer(lengths, Y).predict_proba(lengths), abs=0.005)
