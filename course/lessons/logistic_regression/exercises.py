"""Exercises of lesson 06: logistic regression."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import expit as sigmoid

from course.common.cases import batches
from course.common.exercise import exercise
from course.lessons.logistic_regression.by_hand import one_sample as one_sample
from course.lessons.logistic_regression.by_hand import rescaled as rescaled
from helpers.language import N_, _


@exercise(
    hint=N_("Start from ADALINE's gradient. Put the scores through `sigmoid`, and add `l2 * w`."),
    working=N_(
        "The errors are outputs minus targets. The penalty adds its own derivative to the "
        "gradient of the weights, and nothing to that of the bias."
    ),
    cases=partial(batches, negative=0),
    parts=("∂L/∂w", "∂L/∂b"),
)
def gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    """Return the gradient of the penalised cross-entropy in the weights and in the bias."""
    errors = sigmoid(X @ w + b) - y
    return X.T @ errors / len(y) + l2 * w, errors.mean()


def _from_errors(X: np.ndarray, errors: np.ndarray, penalty: np.ndarray) -> tuple:
    return X.T @ errors / len(X) + penalty, errors.mean()


@gradient.mistake(N_("You used y − o. Subtracting that climbs: the error is o − y."))
def _climbs(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    return _from_errors(X, y - sigmoid(X @ w + b), l2 * w)


@gradient.mistake(N_("You summed over the samples. The loss is a mean."))
def _sums(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    return _from_errors(X, len(y) * (sigmoid(X @ w + b) - y), l2 * w)


@gradient.mistake(N_("That is ADALINE's gradient. The scores go through the sigmoid first."))
def _no_sigmoid(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    return _from_errors(X, X @ w + b - y, l2 * w)


@gradient.mistake(N_("The factor o(1 − o) is still there. With cross-entropy it cancels."))
def _keeps_slope(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    outputs = sigmoid(X @ w + b)
    return _from_errors(X, (outputs - y) * outputs * (1 - outputs), l2 * w)


@gradient.mistake(N_("The bias is missing from the score."))
def _omits_bias(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    return gradient.solution(X, y, w, 0, l2)


@gradient.mistake(N_("You turned the targets into −1 and +1. A probability aims at 0 and 1."))
def _plus_minus(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    return gradient.solution(X, 2 * y - 1, w, b, l2)


@gradient.mistake(N_("The cross-entropy part is right. Now add the penalty's part."))
def _no_penalty(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    return gradient.solution(X, y, w, b, 0)


@gradient.mistake(N_("The penalty leaves the bias alone."))
def _penalises_bias(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, l2: float) -> tuple:
    for_weights, for_bias = gradient.solution(X, y, w, b, l2)
    return for_weights, for_bias + l2 * b


def _tables(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_features, l2 in [(30, 2, 0.1), (40, 3, 0.03)]:
        X = rng.normal(size=(n_samples, n_features))
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        yield X, (X.sum(axis=1) + rng.logistic(size=n_samples) > 1.5).astype(float), l2


def _what_is_not_flat(answer: tuple, X: np.ndarray, y: np.ndarray, l2: float) -> str:
    w, b = answer
    slopes = gradient.solution(X, y, np.reshape(w, X.shape[1]), np.reshape(b, ()), l2)
    for_w, for_b = (np.abs(slope).max() for slope in slopes)
    return _(
        "That is not the minimum, where the gradient is zero. At your answer its size is {w:.2g} "
        "for w and {b:.2g} for b. Check the update of the larger one, then the rate and the epochs."
    ).format(w=for_w, b=for_b)


@exercise(
    hint=N_(
        "Repeat a step against the gradient of exercise 2 until that gradient is tiny. Limit the "
        "number of epochs too, so that a slip cannot make the loop endless."
    ),
    working=N_(
        r"With $d$ standardised features, ADALINE's largest curvature is at most $d$. So ours is "
        r"at most $d/4 + \lambda$, and one over that is a safe rate. The loss is convex, so any "
        r"method that brings the gradient to zero finds the same answer."
    ),
    cases=_tables,
    tolerance=0.01,
    parts=("w", "b"),
    judge=_what_is_not_flat,
)
def fit_logistic(X: np.ndarray, y: np.ndarray, l2: float) -> tuple:
    """Return the weights and bias that minimise the penalised cross-entropy."""
    w, b = np.zeros(X.shape[1]), 0.0
    rate = 1 / (X.shape[1] / 4 + l2)
    for _epoch in range(5000):
        errors = sigmoid(X @ w + b) - y
        for_w, for_b = X.T @ errors / len(y) + l2 * w, errors.mean()
        if np.linalg.norm(np.append(for_w, for_b)) < 1e-6:
            break
        w, b = w - rate * for_w, b - rate * for_b
    return w, b


@fit_logistic.mistake(N_("That is the minimum without the penalty. Add its gradient."))
def _unpenalised(X: np.ndarray, y: np.ndarray, l2: float) -> tuple:
    return fit_logistic.solution(X, y, 0)


@fit_logistic.mistake(N_("You summed over the samples. The loss is a mean."))
def _summed(X: np.ndarray, y: np.ndarray, l2: float) -> tuple:
    return fit_logistic.solution(X, y, l2 / len(y))


@fit_logistic.mistake(N_("The penalty is twice too strong. Its half cancels the 2."))
def _doubled(X: np.ndarray, y: np.ndarray, l2: float) -> tuple:
    return fit_logistic.solution(X, y, 2 * l2)


@exercise(
    hint=N_("Take the two labels separately. How does each one's loss compare with the usual one?"),
    working=N_(
        "A positive sample's loss is five times the usual one, and so is its gradient. A negative "
        "sample's is unchanged. It is as if each positive sample appeared five times, so the "
        "boundary moves towards the negative class. The outputs now overstate the probability."
    ),
    cases=partial(batches, negative=0),
    parts=("w", "b"),
)
def weighted_step(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    """Return the weights and bias after one step, in which positive samples count five times."""
    errors = np.where(y == 1, 5, 1) * (sigmoid(X @ w + b) - y)
    return w - rate * X.T @ errors / len(y), b - rate * errors.mean()


def _step(X: np.ndarray, errors: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return w - rate * X.T @ errors / len(X), b - rate * errors.mean()


@weighted_step.mistake(N_("That is the usual step. The positive samples must count five times."))
def _unweighted(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return _step(X, sigmoid(X @ w + b) - y, w, b, rate)


@weighted_step.mistake(N_("The 5 multiplies a positive sample's whole error, not just its label."))
def _scales_label(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return _step(X, sigmoid(X @ w + b) - 5 * y, w, b, rate)
