"""The claims and the exercise answers of lesson 03, against the running model."""

import numpy as np
import pytest

from course.lessons.perceptron import exercises
from helpers import GaussianNB, Perceptron, load_dataset

FOUR = [[3, 1], [2, -2], [-2, 3], [-1, 1]], [1, -1, 1, -1]


def test_naive_bayes_misses_only_the_lone_setosa():
    iris, species = load_dataset("iris")
    X, y = iris.to_numpy()[:100, :2], species.to_numpy()[:100]
    assert X[GaussianNB().fit(X, y).predict(X) != y].tolist() == [[4.5, 2.3]]


def test_the_update_by_hand_is_the_one_that_the_model_makes():
    model = Perceptron(0.5, epochs=1, order="cyclic", init=[2, -1, 1], record="steps")
    history = model.fit([[3, 2], [0, 0]], [-1, 1]).history_
    assert [*history.weights[1], history.bias[1]] == exercises.one_update.solution()


def test_the_rate_matters_only_away_from_a_zero_start():
    def fit(rate, start):
        return Perceptron(rate, order="cyclic", init=start).fit(*FOUR)

    tiny = fit(0.01, 0.0)
    assert [tiny.n_updates_, tiny.coef_[0, 0]] == pytest.approx(exercises.tiny_rate.solution())
    assert fit(0.01, 1.0).n_updates_ > 5 * fit(1, 1.0).n_updates_


def test_xor_returns_to_zero_after_every_epoch():
    model = Perceptron(1.0, epochs=5, order="cyclic")
    history = model.fit([[1, -1], [1, 1], [-1, 1], [-1, -1]], [1, -1, 1, -1]).history_
    assert not np.any(history.weights) and not np.any(history.bias)
    assert history.loss.tolist() == [1] * 5


def test_the_update_by_hand_may_have_the_bias_first_or_last():
    check = exercises.one_update.check
    assert check([0.5, -2, 0.5]).verdict == check([0.5, 0.5, -2]).verdict == "right"
    for last, first in ([0.5, 7, 0.5], [0.5, 0.5, 7]), ([7, -2, 0.5], [0.5, 7, -2]):
        assert check(first).message == check(last).message
    assert "Right: w1, b. Off: w2." in check([0.5, 0.5, 7]).message
    assert "Right: w2, b. Off: w1." in check([0.5, 7, -2]).message
    assert "bias moves too" in check([1, 0.5, -2]).message == check([0.5, -2, 1]).message
    assert check({"b": 0.5, "w1": 0.5, "w2": -2}).verdict == "right"
    assert check({"w1": 0.5, "w2": 0.5, "b": -2}).verdict == "wrong"


def test_the_error_form_makes_the_updates_of_the_table():
    X, y = np.array(FOUR[0]), np.array([1, 0, 1, 0])
    w, b, mistakes = exercises.train_from_errors.solution(X, y, 1.0, 3)
    assert (w.tolist(), b, mistakes) == ([2, 2], -1, [3, 0, 0])
