"""Right answers of any form are accepted, and wrong ones get advice that fits."""

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from course.lessons.beyond_the_line import exercises

ROOT = np.sqrt(2)


@pytest.mark.parametrize(
    ("factors", "said"),
    [
        ([1, ROOT, -ROOT, 1, ROOT, 1], "right"),
        ([0, ROOT, ROOT, 1, ROOT, 1], "1 too small"),
        ([0, 0, 0, 1, ROOT, 1], "the lesson's features"),
        ([1, 2, 2, 1, 2, 1], "square root"),
    ],
)
def test_features_are_judged_by_their_dot_products(factors, said):
    def answer(X):
        return (PolynomialFeatures(2).fit_transform(X) * factors)[:, ::-1]

    assert said in exercises.kernel_features.check(answer).message


def sgd(rate=lambda epoch: 0.1 / (1 + epoch), penalty=1, bias=1, threshold=1, sign=1):
    def train(X, y, l2):
        w, b = np.zeros(X.shape[1]), 0.0
        for epoch in range(100):
            for x, label in zip(X, y, strict=True):
                pull = label * (label * (x @ w + b) <= threshold)
                w, b = (
                    w + rate(epoch) * (pull * x - penalty * l2 * w),
                    b + bias * rate(epoch) * pull,
                )
        return sign * w, sign * b

    return train


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (sgd(), "That is right"),
        (sgd(rate=lambda epoch: 0.005), "That is right"),
        (sgd(rate=lambda epoch: 0.3), "Your loss is"),
        (sgd(penalty=0), "too long"),
        (sgd(bias=0), "The bias is off"),
        (sgd(threshold=0), "too short"),
        (sgd(sign=-1), "wrong way"),
    ],
)
def test_any_svm_near_the_minimum_is_right(answer, said):
    verdict = exercises.train_svm.check(answer)
    assert said in verdict.message and verdict.runs


def test_the_worked_svm_meets_its_own_standard():
    svm = exercises.train_svm
    for case in svm.cases(np.random.default_rng(2718)):
        assert svm.judge(svm.solution(*case), *case) == ""


def test_with_a_linear_kernel_the_last_exercise_is_the_ordinary_update():
    rng = np.random.default_rng(0)
    y = np.resize([1, -1, -1], 20)
    X, w, b = rng.normal(size=(20, 3)) + y[:, None], np.zeros(3), 0.0
    for _ in range(40):
        pulls = y * (y * (X @ w + b) < 1)
        w, b = w - 0.3 * (0.1 * w - X.T @ pulls / 20), b + 0.3 * pulls.mean()
    alpha, bias = exercises.kernel_svm.solution(X @ X.T, y, 0.1, 0.3, 40)
    assert [*(alpha * y @ X), bias] == pytest.approx([*w, b])
