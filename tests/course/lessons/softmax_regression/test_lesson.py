"""The numbers and claims in the prose of lesson 08."""

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from course.lessons.softmax_regression import exercises
from course.locations import NOTEBOOKS
from course.notebook import find_lessons
from helpers import LogisticRegression, SoftmaxRegression, load_dataset

IRIS, SPECIES = load_dataset("iris")
X = scale(IRIS.iloc[:, 2:])


def test_the_iris_run_starts_at_ln_3_and_nears_the_optimum():
    model = SoftmaxRegression(1.0, 500, l2=0.001).fit(X, SPECIES)
    best = Peer(C=1 / (0.001 * 150), tol=1e-10, max_iter=1000).fit(X, SPECIES)
    assert model.history_.initial_loss == pytest.approx(np.log(3))
    lowest = model.loss_at(X, SPECIES, best.coef_, best.intercept_)
    assert lowest < model.loss(X, SPECIES) < lowest + 0.002
    assert model.intercept_.argmax() == np.abs(model.coef_).sum(axis=1).argmin() == 1


def test_two_classes_give_logistic_regression():
    two = SoftmaxRegression(0.5, 100, tol=None).fit(X[50:], SPECIES[50:])
    # Both rows move, in opposite directions, so their difference moves at twice the rate.
    one = LogisticRegression(1.0, 100, tol=None).fit(X[50:], SPECIES[50:])
    assert np.diff(two.coef_, axis=0) == pytest.approx(one.coef_)
    assert two.predict_proba(X) == pytest.approx(one.predict_proba(X))


def test_what_the_lesson_says_of_the_digits():
    pixels, digit = load_dataset("digits")
    split = train_test_split(pixels / 16, digit, test_size=0.3, stratify=digit, random_state=0)
    model = SoftmaxRegression(epochs=500, l2=0.001).fit(split[0], split[2])
    counts = confusion_matrix(split[3], model.predict(split[1]))
    recall = counts.diagonal() / counts.sum(axis=1)
    assert round(counts.trace() / counts.sum(), 3) == 0.969
    assert (recall[0], recall[7], recall.argmin(), counts[8, 1], counts[1, 8]) == (1, 1, 8, 4, 1)
    pictures = model.coef_.reshape(10, 8, 8)
    assert (pictures[0, 3:5, 3:5] < 0).all()
    assert (pictures[3, 2:6, 2] < 0).all()


def test_the_weights_keep_their_sum_unless_there_is_a_penalty():
    def total(l2):
        return SoftmaxRegression(1.0, 100, init=2, l2=l2, tol=None).fit(X, SPECIES).coef_.sum(0)

    assert total(0) == pytest.approx(exercises.weight_sum.solution())
    assert total(0.1) == pytest.approx(6 * 0.9**100)


def test_the_exercises_agree_with_finite_differences_and_the_model():
    z = np.log([1, 2, 5])
    estimate = [(log_softmax(z - h) - log_softmax(z + h))[1] / 2e-6 for h in 1e-6 * np.eye(3)]
    assert exercises.three_errors.solution() == pytest.approx(estimate)
    start, labels = np.random.default_rng(0).normal(size=(3, 3)), np.repeat([0, 1, 2], 50)
    model = SoftmaxRegression(0.5, 1, init=start).fit(X, labels)
    W, b = exercises.descent_step.solution(X, labels, start[:, :2], start[:, 2], 0.5)
    assert np.column_stack([W, b]) == pytest.approx(
        np.column_stack([model.coef_, model.intercept_])
    )


def test_the_printed_cross_entropy_leaves_out_the_penalty():
    model = SoftmaxRegression(1.0, 500, l2=0.001).fit(X, SPECIES)
    (lesson,) = find_lessons(NOTEBOOKS, ["08"])
    outputs = [output for cell in lesson.notebook.cells for output in cell.get("outputs", [])]
    said = "".join(output.get("text", "") for output in outputs)
    assert round(log_loss(SPECIES, model.predict_proba(X)), 3) == 0.096
    assert "Cross-entropy from 1.099 to 0.096" in said


def test_a_reference_class_loses_no_model():
    sepals, labels = scale(IRIS.iloc[:, 1:2]), np.repeat([0, 1, 2], 50)
    W, b, losses = exercises.train_with_reference.solution(sepals, labels, 2.0, 2000)
    peer = Peer(C=1e12, tol=1e-10).fit(sepals, labels)
    assert pytest.approx(peer.coef_ - peer.coef_[0], abs=1e-4) == W
    assert b == pytest.approx(peer.intercept_ - peer.intercept_[0], abs=1e-4)
    lowest = log_loss(labels, peer.predict_proba(sepals))
    assert losses[[0, -1]] == pytest.approx([np.log(3), lowest])


def test_the_weighted_step_stands_still_at_the_weighted_minimum():
    sepals, labels, costs = scale(IRIS.iloc[:, 1:2]), np.repeat([0, 1, 2], 50), [0.2, 0.5, 1]
    peer = Peer(C=1e12, tol=1e-10, class_weight=dict(enumerate(costs))).fit(sepals, labels)

    def moved(costs):
        start = peer.coef_, peer.intercept_
        W, b = exercises.weighted_step.solution(sepals, labels, *start, 1, np.array(costs))
        return max(np.abs(W - start[0]).max(), np.abs(b - start[1]).max())

    assert moved(costs) < 1e-6 < 0.01 < moved([1, 1, 1])


def test_training_the_bias_of_class_0_is_diagnosed():
    def train(X, labels, rate, epochs):
        T = np.eye(labels.max() + 1)[labels]
        W, b, losses = np.zeros((T.shape[1], X.shape[1])), np.zeros(T.shape[1]), []
        for _epoch in range(epochs):
            powers = np.exp(X @ W.T + b)
            outputs = powers / powers.sum(axis=1, keepdims=True)
            losses.append(-np.log(outputs[T == 1]).mean())
            W[1:] -= rate * (outputs - T)[:, 1:].T @ X / len(X)
            b -= rate * (outputs - T).mean(axis=0)
        return W, b, losses

    assert "its bias is being trained" in exercises.train_with_reference.check(train).message
