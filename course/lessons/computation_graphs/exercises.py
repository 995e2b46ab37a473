"""Exercises of lesson 07: computation graphs."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from course.common.exercise import exercise
from course.lessons.computation_graphs.by_hand import single_precision as single_precision
from course.lessons.computation_graphs.by_hand import two_paths as two_paths
from helpers.language import N_
from helpers.models.graph import Value, add, backward, scale


def _samples(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_features in [(5, 2), (7, 3)]:
        X, y = rng.normal(size=(n_samples, n_features)), np.resize([1.0, 0.0], n_samples)
        yield X, y, rng.normal(size=n_features), rng.normal()


@exercise(
    hint=N_("Only the last box is new: its local derivative is `o - y`. Then pass the sigmoid."),
    working=N_(
        "The new loss sends back $do = o - y$. The sigmoid multiplies by $o(1 - o)$, and this time "
        "nothing cancels. A confident mistake has $o$ near 0 or 1, so its $dz$ is nearly zero: "
        "this unit learns least where it is most wrong."
    ),
    cases=_samples,
    parts=("dw", "db"),
)
def squared_backward(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple:
    """Return dw and db for the mean of (o - y)² / 2, where o is the sigmoid of the score."""
    o = expit(X @ w + b)
    do = o - y
    dz = do * o * (1 - o)
    return X.T @ dz / len(y), dz.mean()


@squared_backward.mistake(N_("That is the cross-entropy's gradient. Here o(1 − o) stays."))
def _cancels(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple:
    dz = expit(X @ w + b) - y
    return X.T @ dz / len(y), dz.mean()


@squared_backward.mistake(N_("The sigmoid's slope is o(1 − o), in its output. You used z."))
def _slope_in_z(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple:
    z = X @ w + b
    dz = (expit(z) - y) * z * (1 - z)
    return X.T @ dz / len(y), dz.mean()


@squared_backward.mistake(N_("The sign is flipped: the last box sends back o − y, not y − o."))
def _flipped(*arguments: np.ndarray) -> tuple:
    return tuple(-part for part in squared_backward.solution(*arguments))


@squared_backward.mistake(N_("You summed over the samples. The mean box gives each one 1/N."))
def _sums(X: np.ndarray, *others: np.ndarray) -> tuple:
    return tuple(len(X) * part for part in squared_backward.solution(X, *others))


@squared_backward.mistake(N_("db is right, but dw is a sum over the samples. Divide it by N too."))
def _sums_dw(X: np.ndarray, *others: np.ndarray) -> tuple:
    dw, db = squared_backward.solution(X, *others)
    return len(X) * dw, db


@squared_backward.mistake(N_("That is twice too large. The ½ cancels the 2 from the square."))
def _no_half(*arguments: np.ndarray) -> tuple:
    return tuple(2 * part for part in squared_backward.solution(*arguments))


@squared_backward.mistake(N_("The forward pass has lost the bias."))
def _no_bias(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> tuple:
    return squared_backward.solution(X, y, w, 0)


def _fits(rng: np.random.Generator) -> Iterator[tuple]:
    for size in (2, 4):
        yield rng.normal(size=size), rng.normal(), rng.uniform(5, 50, size), rng.uniform(2, 9, size)


@exercise(
    hint=N_(
        r"Put $(x_j - \mu_j)/\sigma_j$ into the score, and collect the terms without an $x_j$."
    ),
    working=N_(
        r"$\sum_j w_j (x_j - \mu_j)/\sigma_j + b = \sum_j (w_j/\sigma_j)\, x_j + "
        r"\bigl(b - \sum_j (w_j/\sigma_j)\, \mu_j\bigr)$. Scaling changes the weights, and "
        r"centring changes the bias."
    ),
    cases=_fits,
    parts=("raw_w", "raw_b"),
)
def in_raw_units(w: np.ndarray, b: float, means: np.ndarray, spreads: np.ndarray) -> tuple:
    """Return the weights and bias that give the same scores on unstandardised features."""
    raw_w = w / spreads
    return raw_w, b - raw_w @ means


in_raw_units.mistake(N_("The weights are right. The bias must take up the subtracted means."))(
    lambda w, b, means, spreads: (w / spreads, b)
)
in_raw_units.mistake(
    N_("The means were subtracted, so their share leaves the bias: check its sign.")
)(lambda w, b, means, spreads: (w / spreads, b + w / spreads @ means))
in_raw_units.mistake(N_("The means are in raw units, so multiply them by the raw weights."))(
    lambda w, b, means, spreads: (w / spreads, b - w @ means)
)
in_raw_units.mistake(N_("A feature with a large spread needs a small weight: divide by it."))(
    lambda w, b, means, spreads: (w * spreads, b - w * spreads @ means)
)


def _runs(rng: np.random.Generator) -> Iterator[tuple]:
    for X, y, _w, _b in _samples(rng):
        yield X, y, rng.uniform(0.2, 0.6), 3


@exercise(
    hint=N_(
        "Make a `Value` for each parameter once. For each sample, begin with `z = bias` and `add` "
        "one `scale` for each feature. The loss box has one source, `z`, with the local derivative "
        "`expit(z.value) - target`. After `backward`, change the `value` of each parameter."
    ),
    working=N_(
        "The graph is built anew for each sample, because its values and local derivatives depend "
        "on the sample and on the current weights. Only the loss box needs calculus: `backward` "
        "supplies the factor $x_j$ in $dw_j$. Libraries for neural networks train in the same way."
    ),
    cases=_runs,
    parts=("w", "b", "losses"),
)
def train_by_graph(X: np.ndarray, y: np.ndarray, rate: float, epochs: int) -> tuple:
    """Train logistic regression by SGD, with derivatives from the graph of each sample."""
    weights, bias = [Value("w", 0.0) for _ in X[0]], Value("b", 0.0)
    losses = np.zeros(epochs)
    for epoch in range(epochs):
        for x, target in zip(X, y, strict=True):
            z = bias
            for weight, feature in zip(weights, x, strict=True):
                z = add("z", z, scale("wx", feature, weight))
            value = np.logaddexp(0, z.value) - target * z.value  # ln(1 + exp(z)) - y z
            loss = Value("loss", value, sources=((z, expit(z.value) - target),))
            backward(loss)
            for parameter in [*weights, bias]:
                parameter.value -= rate * parameter.gradient
            losses[epoch] += loss.value / len(y)
    return np.array([weight.value for weight in weights]), bias.value, losses


_train = train_by_graph.solution

train_by_graph.mistake(N_("These steps climb. Subtract the rate times each derivative."))(
    lambda X, y, rate, epochs: _train(X, y, -rate, epochs)
)
train_by_graph.mistake(N_("Each step uses one sample, so do not divide its derivatives by N."))(
    lambda X, y, rate, epochs: _train(X, y, rate / len(y), epochs)
)


@train_by_graph.mistake(N_("w and b are right. Divide each epoch's sum of losses by N."))
def _sums_losses(X: np.ndarray, y: np.ndarray, rate: float, epochs: int) -> tuple:
    w, b, losses = _train(X, y, rate, epochs)
    return w, b, losses * len(y)


def _flips(rng: np.random.Generator) -> Iterator[tuple]:
    for case in _samples(rng):
        yield *case, rng.uniform(0.05, 0.3)


@exercise(
    hint=N_(
        "The loss box now sends back $dp = -y/p + (1 - y)/(1 - p)$. Multiply it by the local "
        "derivative of the new box, and then by that of the sigmoid."
    ),
    working=N_(
        r"The new box has the slope $1 - 2\varepsilon$, so $dz = dp\,(1 - 2\varepsilon)\,"
        r"o(1 - o)$, and nothing cancels. Far on the wrong side of the boundary, $dp$ stays below "
        r"$1/\varepsilon$ in size while $o(1 - o)$ goes to 0. A wrong label there hardly moves "
        r"the weights."
    ),
    cases=_flips,
    parts=("loss", "dw", "db"),
)
def noisy_pass(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, flip: float) -> tuple:
    """Return the mean loss, dw and db, if a label is wrong with the probability `flip`."""
    o = expit(X @ w + b)
    p = flip + (1 - 2 * flip) * o
    loss = np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p))
    dp = -y / p + (1 - y) / (1 - p)
    dz = dp * (1 - 2 * flip) * o * (1 - o)
    return loss, X.T @ dz / len(y), dz.mean()


@noisy_pass.mistake(N_("The loss is right. The derivatives lack the new box's slope, 1 − 2ε."))
def _skips_the_box(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, flip: float) -> tuple:
    loss, dw, db = noisy_pass.solution(X, y, w, b, flip)
    return loss, dw / (1 - 2 * flip), db / (1 - 2 * flip)


@noisy_pass.mistake(N_("dz is not p − y: o(1 − o) does not cancel p(1 − p). Go box by box."))
def _short_cut(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, flip: float) -> tuple:
    dz = flip + (1 - 2 * flip) * expit(X @ w + b) - y
    return noisy_pass.solution(X, y, w, b, flip)[0], X.T @ dz / len(y), dz.mean()
