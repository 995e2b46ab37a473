"""The last two exercises of lesson 02, in which the student writes a whole classifier."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course.common.comparing import agree
from course.common.exercise import exercise
from helpers.language import N_, _

NO_PRIORS = N_("The priors are missing. These classes are not equally common.")


def _tables(rng: np.random.Generator) -> Iterator[tuple]:
    for sizes, n_features in [((3, 5), 3), ((7, 3, 5), 2)]:  # odd, so that the median is unique
        y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        yield rng.normal(y[:, None], 1 + y[:, None], (len(y), n_features)).round(2), y


def _judge_coefficients(given: Any, X: np.ndarray, y: np.ndarray) -> str:
    # A term that all the classes share changes no posterior, so only differences are judged.
    off = [
        name
        for name, theirs, ours in zip("ABc", given, quadratic_bayes.solution(X, y), strict=True)
        if not agree(np.diff(theirs, axis=0), np.diff(ours, axis=0), 2e-3)
    ]
    message = _(
        "Check {names}. Each needs one row or entry for each class, from the expanded square."
    )
    return message.format(names=", ".join(off)) if off else ""


@exercise(
    hint=N_(
        r"Expand $(x_j - \mu_{kj})^2$ in the boxed score. Whatever does not multiply $x_j^2$ or "
        "$x_j$ belongs in `c`, and there are three such terms."
    ),
    working=N_(
        r"The square gives $-1/(2\sigma_{kj}^2)$ in front of $x_j^2$ and $\mu_{kj}/\sigma_{kj}^2$ "
        r"in front of $x_j$. It leaves $-\mu_{kj}^2/(2\sigma_{kj}^2)$, which joins the two "
        "logarithms in the constant."
    ),
    cases=_tables,
    parts=("A", "B", "c"),
    judge=_judge_coefficients,
)
def quadratic_bayes(X: np.ndarray, y: np.ndarray) -> tuple:
    priors = np.bincount(y) / len(y)
    means = np.array([X[y == k].mean(axis=0) for k in np.unique(y)])
    variances = np.array([X[y == k].var(axis=0) for k in np.unique(y)])
    c = np.log(priors) - (np.log(2 * np.pi * variances) + means**2 / variances).sum(axis=1) / 2
    return -1 / (2 * variances), means / variances, c


@quadratic_bayes.mistake(NO_PRIORS)
def _no_priors(X: np.ndarray, y: np.ndarray) -> tuple:
    A, B, c = quadratic_bayes.solution(X, y)
    return A, B, c - np.log(np.bincount(y) / len(y))


@quadratic_bayes.mistake(N_("A and B are right. c lacks the term in μ² that the square leaves."))
def _no_squared_mean(X: np.ndarray, y: np.ndarray) -> tuple:
    A, B, c = quadratic_bayes.solution(X, y)
    return A, B, c - (B**2 / (4 * A)).sum(axis=1)


@quadratic_bayes.mistake(N_("Your variances divide by N − 1. Maximum likelihood divides by N."))
def _unbiased_variances(X: np.ndarray, y: np.ndarray) -> tuple:
    A, B, c = quadratic_bayes.solution(X, y)
    sizes = np.bincount(y)[:, None]
    ratio = (sizes - 1) / sizes
    change = np.log(ratio) / 2 + (ratio - 1) * B**2 / (4 * A)
    return ratio * A, ratio * B, c + change.sum(axis=1)


def _tables_and_rows(rng: np.random.Generator) -> Iterator[tuple]:
    for X, y in _tables(rng):
        yield X, y, rng.normal(1, 2, (4, X.shape[1])).round(2)


def _judge_scores(given: Any, X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> str:
    ours = laplace_scores.solution(X, y, rows)
    if np.shape(given) != ours.shape:
        return _("Return one row for each of `rows`, and one column for each class.")
    errors = np.diff(np.subtract(given, ours), axis=1)  # a term shared by the classes is harmless
    if np.allclose(errors, 0, atol=2e-3):
        return ""
    if np.allclose(errors, errors[0], atol=2e-3):
        return _("The distances are right. Check each class's constant: ln P(k), and −ln(2s).")
    return _("The distances |x − m| / s are off. Check the medians m, the scales s, and the sign.")


@exercise(
    hint=N_(
        r"The log-likelihood is $-N\ln(2s) - \sum_i |x_i - m| / s$. Set its derivative in $s$ to "
        "zero. `np.median` takes `axis=0`."
    ),
    working=N_(
        r"The derivative is $-N/s + \sum_i |x_i - m| / s^2$, so the best $s$ is the mean of "
        "$|x_i - m|$. The score holds absolute values in place of squares, so the boundaries are "
        "made of straight pieces. One wild measurement hardly moves a median."
    ),
    cases=_tables_and_rows,
    judge=_judge_scores,
)
def laplace_scores(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    columns = []
    for k in np.unique(y):
        m = np.median(X[y == k], axis=0)
        s = np.abs(X[y == k] - m).mean(axis=0)
        log_densities = -np.log(2 * s) - np.abs(rows - m) / s
        columns.append(np.log(np.mean(y == k)) + log_densities.sum(axis=1))
    return np.column_stack(columns)


@laplace_scores.mistake(NO_PRIORS)
def _laplace_without_priors(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return laplace_scores.solution(X, y, rows) - np.log(np.bincount(y) / len(y))
