"""The last two exercises of lesson 10, in which the student writes a whole classifier."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course.common.comparing import agree
from course.common.exercise import exercise
from helpers.language import N_, _

NO_PRIORS = N_("The weights are right, but the priors are missing from the bias.")


def _table(rng: np.random.Generator, sizes: tuple, n_features: int) -> tuple:
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    common = rng.normal(y, 1)[:, None]  # correlates the features
    return (common + rng.normal(size=(len(y), n_features))).round(2), y


def _tables(rng: np.random.Generator) -> Iterator[tuple]:
    yield _table(rng, (4, 7, 5), 2)
    yield _table(rng, (6, 3, 8, 5), 3)


def _judge_scores(given: Any, X: np.ndarray, y: np.ndarray) -> str:
    # A term that all the classes share changes no posterior, so only differences are judged.
    W_is_right, b_is_right = (
        agree(np.diff(theirs, axis=0), np.diff(ours, axis=0), 2e-3)
        for theirs, ours in zip(given, lda_for_all.solution(X, y), strict=True)
    )
    if not W_is_right:
        return _(
            "W is off. It has a row for each class. For the covariance, subtract from each sample "
            "the mean of its own class, and divide by N."
        )
    return "" if b_is_right else _("W is right, and b is off. Check the factor ½ and its sign.")


@exercise(
    hint=N_(
        "Expand the exponent of class $k$. The term that is quadratic in the features is the same "
        "for every class, so drop it. `means[y]` gives each sample the mean of its class."
    ),
    working=N_(
        r"What remains is $\mathbf{w}_k = S^{-1}\boldsymbol\mu_k$ and "
        r"$b_k = \ln P(k) - \mathbf{w}_k\cdot\boldsymbol\mu_k / 2$. These scores are linear, so "
        "the posterior has the form of softmax regression."
    ),
    cases=_tables,
    parts=("W", "b"),
    judge=_judge_scores,
)
def lda_for_all(X: np.ndarray, y: np.ndarray) -> tuple:
    means = np.array([X[y == k].mean(axis=0) for k in np.unique(y)])
    deviations = X - means[y]
    W = np.linalg.solve(deviations.T @ deviations / len(y), means.T).T
    return W, np.log(np.bincount(y) / len(y)) - (W * means).sum(axis=1) / 2


@lda_for_all.mistake(NO_PRIORS)
def _no_priors(X: np.ndarray, y: np.ndarray) -> tuple:
    W, b = lda_for_all.solution(X, y)
    return W, b - np.log(np.bincount(y) / len(y))


def _tables_and_shares(rng: np.random.Generator) -> Iterator[tuple]:
    for n_features, alpha in [(2, 0.25), (3, 0.0), (3, 1.0)]:
        yield *_table(rng, (4, 7), n_features), alpha


@exercise(
    hint=N_("`np.diag(np.diag(S))` keeps the diagonal of `S` and sets the rest to zero."),
    working=N_(
        "The variances stay, and each covariance is multiplied by $1 - \\alpha$. So 0 gives LDA "
        "and 1 gives naive Bayes with shared variances. With fewer samples than features, LDA's "
        "matrix has no inverse, but the shrunk one has. Choose $\\alpha$ by cross-validation."
    ),
    cases=_tables_and_shares,
    parts=("w", "b"),
)
def shrunk_lda(X: np.ndarray, y: np.ndarray, alpha: float) -> tuple:
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    deviations = X - means[y]
    S = deviations.T @ deviations / len(y)
    w = np.linalg.solve((1 - alpha) * S + alpha * np.diag(np.diag(S)), means[1] - means[0])
    return w, np.log(y.mean() / (1 - y.mean())) - w @ (means[1] + means[0]) / 2


@shrunk_lda.mistake(N_("That is the other way round: α = 0 should keep the whole covariance."))
def _reversed(X: np.ndarray, y: np.ndarray, alpha: float) -> tuple:
    return shrunk_lda.solution(X, y, 1 - alpha)


@shrunk_lda.mistake(NO_PRIORS)
def _shrunk_without_priors(X: np.ndarray, y: np.ndarray, alpha: float) -> tuple:
    w, b = shrunk_lda.solution(X, y, alpha)
    return w, b - np.log(y.mean() / (1 - y.mean()))
