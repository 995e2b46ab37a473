import numpy as np
import pandas as pd
import pytest
from scipy.stats import laplace, norm
from sklearn.naive_bayes import GaussianNB

from course.lessons.gaussian_naive_bayes.exercises import laplace_scores, quadratic_bayes
from helpers import load_dataset


def test_the_polynomial_gives_the_scores_of_scikit_learn():
    X, y = load_dataset("wine")
    X, y = X.to_numpy(), y.factorize()[0]
    A, B, c = quadratic_bayes.solution(X, y)
    expected = GaussianNB(var_smoothing=0).fit(X, y).predict_joint_log_proba(X)
    assert X**2 @ A.T + X @ B.T + c == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda A, B, c: (A - A[0], B, c + 3), "That is right"),
        (lambda A, B, c: (A, 2 * B, c), "Check B."),
        (lambda A, B, c: (-A, B, -c), "Check A, c."),
    ],
)
def test_a_shared_term_is_accepted_and_a_wrong_part_is_named(change, message):
    verdict = quadratic_bayes.check(lambda X, y: change(*quadratic_bayes.solution(X, y)))
    assert verdict.message.startswith(message)
    assert verdict.runs


def test_unbiased_variances_are_named_as_the_mistake():
    def fit(X, y):
        groups = pd.DataFrame(X).groupby(y)
        means, variances = groups.mean().to_numpy(), groups.var().to_numpy()
        constants = norm.logpdf(0, means, np.sqrt(variances)).sum(axis=1)
        return -0.5 / variances, means / variances, np.log(np.bincount(y) / len(y)) + constants

    assert "divide by N − 1" in quadratic_bayes.check(fit).message


def by_scipy(X, y, rows):
    def score(k):
        fits = np.transpose([laplace.fit(column) for column in X[y == k].T])
        return np.log(np.mean(y == k)) + laplace.logpdf(rows, *fits).sum(axis=1)

    return np.transpose([score(k) for k in range(y.max() + 1)])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda scores: scores, "That is right"),
        (lambda scores: scores - scores.max(axis=1, keepdims=True), "That is right"),
        (lambda scores: scores + np.arange(scores.shape[1]), "The distances are right"),
        (lambda scores: -scores, "The distances |x − m| / s are off"),
        (lambda scores: scores.T, "Return one row"),
    ],
)
def test_laplace_scores_are_judged_against_scipy(change, message):
    assert laplace_scores.check(lambda *case: change(by_scipy(*case))).message.startswith(message)
