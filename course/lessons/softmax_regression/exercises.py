"""Exercises of lesson 08: softmax regression."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import expit

from course.common.exercise import exercise
from course.lessons.softmax_regression.by_hand import three_errors as three_errors
from course.lessons.softmax_regression.by_hand import weight_sum as weight_sum
from helpers.language import N_
from helpers.models.softmax import cross_entropy, softmax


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
    lambda Z: softmax(Z.T).T
)
softmax_rows.mistake(N_("Your whole table sums to 1. Each row must: use axis=1."))(
    lambda Z: softmax(Z.ravel()).reshape(Z.shape)
)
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
    parts=("W", "b"),
)
def descent_step(
    X: np.ndarray, labels: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float
) -> tuple:
    """Return the weights and biases after one step of batch descent."""
    errors = softmax(X @ W.T + b) - np.eye(len(b))[labels]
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


def _runs(rng: np.random.Generator) -> Iterator[tuple]:
    for X, labels, _W, _b, rate in _problems(rng):
        yield X, labels, rate, 4


@exercise(
    hint=N_(
        "The score 0 still stands in the denominator, so compute all $K$ outputs. Then update "
        "only `W[1:]` and `b[1:]`. There are `labels.max() + 1` classes."
    ),
    working=N_(
        r"The derivative in each free score is still $o_k - t_k$. No model is lost: subtracting "
        r"$\mathbf{w}_0$ and $b_0$ from every class of any softmax model gives this form, with "
        r"the same probabilities. With two classes it is exactly logistic regression."
    ),
    cases=_runs,
    parts=("W", "b", "losses"),
)
def train_with_reference(X: np.ndarray, labels: np.ndarray, rate: float, epochs: int) -> tuple:
    """Train by batch descent, with the score of class 0 held at 0."""
    T = np.eye(labels.max() + 1)[labels]
    W, b, losses = np.zeros((T.shape[1], X.shape[1])), np.zeros(T.shape[1]), []
    for _ in range(epochs):
        Z = X @ W.T + b
        losses.append(cross_entropy(Z, T).mean())
        errors = (softmax(Z) - T)[:, 1:]
        W[1:] -= rate * errors.T @ X / len(X)
        b[1:] -= rate * errors.mean(axis=0)
    return W, b, np.array(losses)


_train = train_with_reference.solution

train_with_reference.mistake(
    N_("You summed over the samples. The loss is a mean, so divide by N.")
)(lambda X, labels, rate, epochs: _train(X, labels, rate * len(X), epochs))


@train_with_reference.mistake(
    N_("W and b are right. Take each loss before its step: the first is ln K.")
)
def _late_losses(X: np.ndarray, labels: np.ndarray, rate: float, epochs: int) -> tuple:
    return *_train(X, labels, rate, epochs)[:2], _train(X, labels, rate, epochs + 1)[2][1:]


def _trains_class_0(
    weights_too: bool, X: np.ndarray, labels: np.ndarray, rate: float, epochs: int
) -> tuple:
    T = np.eye(labels.max() + 1)[labels]
    W, b, losses = np.zeros((T.shape[1], X.shape[1])), np.zeros(T.shape[1]), []
    for _ in range(epochs):
        losses.append(cross_entropy(X @ W.T + b, T).mean())
        W, b = _step(X, labels, W, b, rate)
        W[0] *= weights_too
    return W, b, np.array(losses)


train_with_reference.mistake(
    N_("Class 0 is being trained too. Its weights and bias must stay at 0.")
)(partial(_trains_class_0, True))
train_with_reference.mistake(
    N_("Class 0's weights stay at 0, but its bias is being trained. Update only `b[1:]`.")
)(partial(_trains_class_0, False))


def _costs(rng: np.random.Generator) -> Iterator[tuple]:
    for X, labels, W, b, rate in _problems(rng):
        yield X, labels, W, b, rate, rng.uniform(0.1, 1, len(b))


@exercise(
    hint=N_(
        "`costs[labels]` has a factor for each sample. It multiplies that sample's row of errors."
    ),
    working=N_(
        r"A constant factor passes through the derivative, so a sample's errors become "
        r"$a_y\,(o_k - t_k)$ for every $k$. The costly class gains ground where it overlaps "
        r"another: fewer of its samples are missed, and more of the others are taken for it."
    ),
    cases=_costs,
    parts=("W", "b"),
)
def weighted_step(
    X: np.ndarray, labels: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float, costs: np.ndarray
) -> tuple:
    """Take one step on the mean of the losses, each multiplied by the cost of its true class."""
    errors = costs[labels, None] * (softmax(X @ W.T + b) - np.eye(len(b))[labels])
    return W - rate * errors.T @ X / len(X), b - rate * errors.mean(axis=0)


weighted_step.mistake(N_("That is the ordinary step. The costs play no part in it."))(
    lambda X, labels, W, b, rate, costs: _step(X, labels, W, b, rate)
)
weighted_step.mistake(N_("Divide by N, as in the formula, and not by the sum of the costs."))(
    lambda X, labels, W, b, rate, costs: weighted_step.solution(
        X, labels, W, b, rate / costs[labels].mean(), costs
    )
)


@weighted_step.mistake(
    N_("You scaled the columns of errors. Scale each row, by its true class's cost.")
)
def _by_column(
    X: np.ndarray, labels: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float, costs: np.ndarray
) -> tuple:
    new_W, new_b = _step(X, labels, W, b, rate)
    return W + costs[:, None] * (new_W - W), b + costs * (new_b - b)
