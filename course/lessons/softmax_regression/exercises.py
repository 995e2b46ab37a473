"""Exercises of lesson 08: softmax regression."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit, softmax

from course.common.exercise import exercise
from helpers.language import N_


@exercise(
    hint=N_(r"$e^{\ln 2} = 2$. Find the three probabilities, then subtract the one-hot target."),
    working=N_(
        "The exponentials are 1, 2 and 5, with the sum 8, so the outputs are 0.125, 0.25 and "
        "0.625. Subtracting the target $(0, 1, 0)$ leaves $(0.125, -0.75, 0.625)$. Descent raises "
        "the second score and lowers the others, most of all that of the strongest rival."
    ),
    tolerance=0.006,
)
def three_errors() -> tuple[float, float, float]:
    """The derivatives of the loss in the scores (0, ln 2, ln 5), if the second class is true."""
    return 0.125, -0.75, 0.625


three_errors.wrong_value(
    (-0.125, 0.75, -0.625), N_("The signs are flipped. The error is output minus target.")
)
three_errors.wrong_value(
    (0.125, 0.25, 0.625), N_("Those are the probabilities. Now subtract the one-hot target.")
)
three_errors.wrong_value(
    (0, -0.75, 0), N_("The other scores stand in the denominator, so they get an error too.")
)
three_errors.wrong_value(
    (0, -0.699, 0.699), N_("You divided the scores by their sum. Take exponentials first.")
)
three_errors.wrong_value((1.125, -0.75, 1.625), N_("The target of a wrong class is 0, not −1."))
three_errors.wrong_value(
    (0.125, 0.25, -0.375), N_("You took the third class as the true one. The target is (0, 1, 0).")
)


def _score_tables(rng: np.random.Generator) -> Iterator[tuple]:
    yield (rng.normal(size=(2, 3)),)
    yield (rng.normal(size=(4, 4)),)
    yield (rng.normal(size=(3, 3)) + [[1000], [0], [-1000]],)


@exercise(
    hint=N_("`Z.max(axis=1, keepdims=True)` is a column that holds the largest score of each row."),
    working=N_(
        "Each row loses its own largest score, so its largest exponential is exactly 1: nothing "
        "overflows, and no sum is zero. `keepdims=True` keeps a column, which NumPy repeats along "
        "each row."
    ),
    cases=_score_tables,
)
def softmax_rows(Z: np.ndarray) -> np.ndarray:
    """Return the softmax of each row of `Z`."""
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@softmax_rows.mistake(N_("Right for small scores, but exp(1000) overflows. Use the max trick."))
def _overflows(Z: np.ndarray) -> np.ndarray:
    return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)


softmax_rows.mistake(
    N_("You subtracted one maximum from all rows, so a low row becomes 0/0. Give each its own.")
)(lambda Z: _overflows(Z - Z.max()))
softmax_rows.mistake(N_("Your columns sum to 1. A sample is a row, so work along axis=1."))(
    lambda Z: softmax(Z, axis=0)
)
softmax_rows.mistake(N_("Your whole table sums to 1. Each row must: use axis=1."))(softmax)
softmax_rows.mistake(N_("That is a sigmoid for each score. The outputs must share one sum."))(expit)


def _problems(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_features, n_classes in [(7, 2, 3), (9, 3, 4)]:
        X, labels = rng.normal(size=(n_samples, n_features)), np.arange(n_samples) % n_classes
        W, b = rng.normal(size=(n_classes, n_features)), rng.normal(size=n_classes)
        yield X, labels, W, b, rng.uniform(0.1, 0.9)


@exercise(
    hint=N_(
        "`np.eye(len(b))[labels]` is the table of one-hot targets. The errors are $N \\times K$, "
        "and the gradient must have the shape of `W`, which is $K \\times d$."
    ),
    working=N_(
        "Row $k$ of `errors.T @ X` sums the samples, each multiplied by its error for class $k$. "
        "The bias is the weight of a constant 1, so its gradient is the mean error of each class."
    ),
    cases=_problems,
)
def descent_step(
    X: np.ndarray, labels: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float
) -> tuple:
    """Return the weights and biases after one step of batch descent."""
    errors = softmax(X @ W.T + b, axis=1) - np.eye(len(b))[labels]
    return W - rate * errors.T @ X / len(X), b - rate * errors.mean(axis=0)


_step = descent_step.solution

descent_step.mistake(N_("This step climbs. Subtract the gradient, which has output minus target."))(
    lambda X, labels, W, b, rate: _step(X, labels, W, b, -rate)
)
descent_step.mistake(N_("You summed over the samples. The loss is a mean, so divide by N."))(
    lambda X, labels, W, b, rate: _step(X, labels, W, b, rate * len(X))
)
descent_step.mistake(N_("The step is not multiplied by the learning rate."))(
    lambda X, labels, W, b, rate: _step(X, labels, W, b, 1)
)
descent_step.mistake(
    N_("The weights are right, but the biases stand still. Each needs its own column's mean error.")
)(lambda X, labels, W, b, rate: (_step(X, labels, W, b, rate)[0], b))


@descent_step.mistake(N_("The biases are missing from the scores."))
def _no_bias(X: np.ndarray, labels: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float) -> tuple:
    weights, change = _step(X, labels, W, 0 * b, rate)
    return weights, b + change


@exercise(
    hint=N_("Add up the $K$ errors $o_k - t_k$ of one sample. What do the $K$ updates add up to?"),
    working=N_(
        r"Outputs and targets both sum to 1, so the errors of a sample sum to 0, and so do the "
        r"updates $-\eta\,(o_k - t_k)\,x_j$. The sum stays where it began, at $3 \times 2 = 6$. A "
        r"penalty breaks this: it multiplies the sum by $1 - \eta\lambda$ at every step."
    ),
    tolerance=0.01,
)
def weight_sum() -> float:
    """The sum of one feature's weights over three classes, after training from a start of 2."""
    return 6


weight_sum.wrong_value(0, N_("The updates sum to 0, but the weights did not start there."))
weight_sum.wrong_value(1, N_("The probabilities sum to 1. The weights have no such rule."))
weight_sum.wrong_value(2, N_("That is the mean of the three weights. What is their sum?"))
