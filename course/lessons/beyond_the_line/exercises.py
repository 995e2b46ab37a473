"""Exercises of lesson 13: margins, kernels and the SVM."""

from collections.abc import Iterator

import numpy as np
from sklearn.svm import SVC

from course.common.exercise import exercise
from course.lessons.beyond_the_line.by_hand import one_sample as one_sample
from helpers.language import N_, _

CLOSE_ENOUGH = 1.02  # times the lowest loss


def _rows(rng: np.random.Generator) -> Iterator[tuple]:
    yield (rng.normal(size=(8, 2)),)


def _judge_features(features: np.ndarray, X: np.ndarray) -> str:
    """Accept any features with the right dot products, whatever their order and signs."""
    features = np.asarray(features, dtype=float)
    if features.ndim != 2 or len(features) != len(X):
        return _("Return one row for each sample, with one column for each feature.")
    dots = X @ X.T
    missing = (1 + dots) ** 2 - features @ features.T
    if np.allclose(missing, 0, atol=0.01):
        return ""
    if np.allclose(missing, 1, atol=0.01):
        return _("Every dot product is 1 too small. Which feature would add 1 to them all?")
    if np.allclose(missing, 1 + 2 * dots, atol=0.01):
        return _("These are the lesson's features. The terms 1 and 2 x·x′ need features too.")
    return _(
        "The dot products are not the kernel's. Check that each term has a feature, and that the "
        "feature carries the square root of the term's coefficient."
    )


@exercise(
    hint=N_(r"Expand $(1 + x_1 x_1' + x_2 x_2')^2$. Each of its six terms gives one feature."),
    working=N_(
        r"The kernel is $1 + 2\,\mathbf{x}\cdot\mathbf{x}' + (\mathbf{x}\cdot\mathbf{x}')^2$. The "
        r"first term needs the constant 1, the second needs $\sqrt{2}\,x_1$ and $\sqrt{2}\,x_2$, "
        r"and the third needs the three features of the lesson. Any order will do."
    ),
    cases=_rows,
    judge=_judge_features,
)
def kernel_features(X: np.ndarray) -> np.ndarray:
    """Return features whose dot products are (1 + x·x')²."""
    x1, x2 = X.T
    root = np.sqrt(2)
    return np.column_stack([np.ones(len(X)), root * x1, root * x2, x1**2, root * x1 * x2, x2**2])


def _overlapping_classes(rng: np.random.Generator) -> Iterator[tuple]:
    for n_features, l2 in (2, 0.3), (3, 0.05):
        y = np.resize([1, -1], 40)
        yield rng.normal(size=(40, n_features)) + 0.8 * y[:, None] + 0.7, y, l2


def _judge_line(line: tuple, X: np.ndarray, y: np.ndarray, l2: float) -> str:
    """Accept any line whose loss is near the lowest; otherwise say what change would help."""

    def loss(w: np.ndarray, b: float) -> float:
        return np.maximum(0, 1 - y * (X @ w + b)).mean() + l2 / 2 * w @ w

    w, b = np.asarray(line[0], dtype=float), float(line[1])
    best = SVC(kernel="linear", C=1 / (l2 * len(y)), tol=1e-6).fit(X, y)
    best_w, best_b = best.coef_[0], best.intercept_[0]
    reached, lowest = loss(w, b), loss(best_w, best_b)
    if reached <= CLOSE_ENOUGH * lowest:
        return ""
    stretch = np.linalg.norm(w) / np.linalg.norm(best_w)
    if w @ best_w < 0:
        advice = _("The weights point the wrong way. Add y x, as the perceptron does.")
    elif loss(w, best_b) <= CLOSE_ENOUGH * lowest or (b == 0 and w.any()):
        advice = _("The bias is off. It takes a step too, with no penalty.")
    elif stretch > 1.3:
        advice = _("The weights are too long. Does the penalty shrink them at every step?")
    elif stretch < 0.7:
        advice = _("The weights are too short. Update whenever yz < 1, and train for long enough.")
    else:
        advice = _("Shrink w at every step, let the learning rate fall, and train for longer.")
    result = _("Your loss is {reached:.3f}, and the lowest is {lowest:.3f}.")
    return f"{result.format(reached=reached, lowest=lowest)} {advice}"


@exercise(
    hint=N_(
        "With one sample there is no mean to take. The penalty acts at every step, and the sample "
        "only if $yz < 1$. At a fixed rate the line never settles, so lower the rate each epoch."
    ),
    working=N_(
        "This is the perceptron with three changes: the test is $yz < 1$, the weights shrink a "
        "little at every step, and the learning rate falls. Many other schedules work as well."
    ),
    cases=_overlapping_classes,
    parts=("w", "b"),
    judge=_judge_line,
)
def train_svm(X: np.ndarray, y: np.ndarray, l2: float) -> tuple:
    """Minimise the mean hinge loss and the penalty, one sample at a time."""
    rng = np.random.default_rng(0)
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(200):
        rate = 0.3 / (1 + epoch)
        for i in rng.permutation(len(y)):
            inside = y[i] * (X[i] @ w + b) < 1
            w = (1 - rate * l2) * w
            if inside:
                w, b = w + rate * y[i] * X[i], b + rate * y[i]
    return w, b


def _gram_matrices(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, epochs in (5, 12), (8, 30):
        y = np.resize([1, -1, 1], n_samples)
        X = rng.normal(size=(n_samples, 3)) + 0.5 * y[:, None]
        yield X @ X.T, y, rng.uniform(0.05, 0.2), rng.uniform(0.3, 0.6), epochs


@exercise(
    hint=N_(
        r"Put $\mathbf{w} = \sum_i \alpha_i y_i\, \phi(\mathbf{x}_i)$ into both sides of the SVM's "
        r"update, and compare the coefficients of $y_i\, \phi(\mathbf{x}_i)$."
    ),
    working=N_(
        r"Multiplying $\mathbf{w}$ by $1 - \eta\lambda$ multiplies every $\alpha_i$ by it. Adding "
        r"$\eta\, y_i\, \phi(\mathbf{x}_i) / N$ adds $\eta / N$ to $\alpha_i$. The bias moves as "
        r"before. For a sample that stays outside the margin, $\alpha_i$ decays towards 0."
    ),
    cases=_gram_matrices,
    parts=("alpha", "b"),
)
def kernel_svm(G: np.ndarray, y: np.ndarray, l2: float, rate: float, epochs: int) -> tuple:
    """Take batch steps on the hinge loss, given only the Gram matrix."""
    alpha, b = np.zeros(len(y)), 0.0
    for _epoch in range(epochs):
        inside = y * (G @ (alpha * y) + b) < 1
        alpha = (1 - rate * l2) * alpha + rate * inside / len(y)
        b += rate * np.mean(inside * y)
    return alpha, b


@kernel_svm.mistake(N_("The penalty is missing: every α shrinks at every step."))
def _no_penalty(G: np.ndarray, y: np.ndarray, l2: float, rate: float, epochs: int) -> tuple:
    return kernel_svm.solution(G, y, 0, rate, epochs)


@kernel_svm.mistake(N_("The loss is a mean, so divide each sample's share of the step by N."))
def _summed(G: np.ndarray, y: np.ndarray, l2: float, rate: float, epochs: int) -> tuple:
    return kernel_svm.solution(G, y, l2 / len(y), rate * len(y), epochs)


@kernel_svm.mistake(N_("You returned α times y. The label stands apart, and no α is negative."))
def _signed(G: np.ndarray, y: np.ndarray, l2: float, rate: float, epochs: int) -> tuple:
    alpha, b = kernel_svm.solution(G, y, l2, rate, epochs)
    return alpha * y, b
