"""Exercises of lesson 14: from one unit to a network."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from scipy.special import expit, log_softmax, softmax

from course.common.exercise import exercise
from course.lessons.from_one_unit_to_a_network.by_hand import one_unit_back as one_unit_back
from course.lessons.from_one_unit_to_a_network.by_hand import triangle as triangle
from helpers.language import N_


def _two_class_problems(rng: np.random.Generator) -> Iterator[tuple]:
    for n_features, n_hidden, epochs in (2, 3, 1), (3, 4, 3):
        X, y = rng.normal(size=(5, n_features)), np.arange(5) % 2
        W, (b, v) = rng.normal(size=(n_hidden, n_features)), rng.normal(size=(2, n_hidden))
        yield X, y, W, b, v, rng.normal(), 0.4, epochs


@exercise(
    hint=N_(
        r"With one output, $dz = o - y$ is a number and $d\mathbf{h} = dz\,\mathbf{v}$. "
        "`np.outer(du, x)` has the shape of `W`. Find every derivative before you change a weight."
    ),
    working=N_(
        "There is only one path from a hidden unit to the loss, so $dh_m$ needs no sum. There is "
        "one sample in a step, so nothing is averaged. `expit` is SciPy's sigmoid."
    ),
    cases=_two_class_problems,
    parts=["`W`", "`b`", "`v`", "`c`"],
)
def train_online(
    X: np.ndarray,
    y: np.ndarray,
    W: np.ndarray,
    b: np.ndarray,
    v: np.ndarray,
    c: float,
    rate: float,
    epochs: int,
) -> tuple:
    """Train a network with one sigmoid output, a sample at a time."""
    for _epoch in range(epochs):
        for x, target in zip(X, y, strict=True):
            h = np.tanh(W @ x + b)
            dz = expit(v @ h + c) - target
            du = dz * v * (1 - h**2)
            W, b = W - rate * np.outer(du, x), b - rate * du
            v, c = v - rate * dz * h, c - rate * dz
    return W, b, v, c


def _train_with_slip(slip: str, *problem: np.ndarray) -> tuple:
    X, y, W, b, v, c, rate, epochs = problem
    for i in np.tile(np.arange(len(X)), epochs):
        h = np.tanh(W @ X[i] + b)
        change = rate * (expit(v @ h + c) - y[i]) * (-1 if slip == "sign" else 1)
        slope = {"no slope": 1, "sigmoid": h * (1 - h)}.get(slip, 1 - h**2)
        hidden_change = change * slope * (v - change * h if slip == "new v" else v)
        W, b = W - np.outer(hidden_change, X[i]), b - hidden_change
        v, c = v - change * h, c - change
    return W, b, v, c


for _slip, _message in {
    "sign": N_("Your steps climb. The error is output minus target, and the step subtracts."),
    "no slope": N_("The slope of tanh, $1 - h^2$, is missing from $du$."),
    "sigmoid": N_("$h(1 - h)$ is the slope of the sigmoid. For tanh it is $1 - h^2$."),
    "new v": N_("You changed `v` before sending the error back. Use the `v` of the forward pass."),
}.items():
    train_online.mistake(_message)(partial(_train_with_slip, _slip))


def _networks(rng: np.random.Generator) -> Iterator[tuple]:
    for d, M, K in (2, 4, 2), (3, 5, 4):
        network = [rng.normal(size=shape) for shape in [(M, d), (M,), (K, M), (K,)]]
        yield network, rng.normal(size=(9, d)), np.arange(9) % K


@exercise(
    hint=N_("The slope is 1 where the unit's score is positive, and 0 elsewhere: `H > 0`."),
    working=N_(
        "Only the activation and its slope change. A unit passes the error back unchanged for the "
        "samples on its positive side, and not at all for the others. The scores are linear "
        "between the units' lines, so the boundary is made of straight pieces."
    ),
    cases=_networks,
    parts=["`loss`", "`dW`", "`db`", "`dV`", "`dc`"],
)
def relu_pass(network: Sequence[np.ndarray], X: np.ndarray, y: np.ndarray) -> tuple:
    """Return the mean loss and its gradient for a hidden layer of ReLUs."""
    W, b, V, c = network
    H = np.maximum(X @ W.T + b, 0)
    log_O, T = log_softmax(H @ V.T + c, axis=1), np.eye(len(c))[y]
    dZ = (np.exp(log_O) - T) / len(X)
    dU = (dZ @ V) * (H > 0)
    return -np.sum(T * log_O) / len(X), dU.T @ X, dU.sum(axis=0), dZ.T @ H, dZ.sum(axis=0)


@relu_pass.mistake(N_("The loss is right. Its gradient is a mean too, so divide the sums by N."))
def _summed(network: Sequence[np.ndarray], X: np.ndarray, y: np.ndarray) -> tuple:
    loss, *gradient = relu_pass.solution(network, X, y)
    return loss, *(len(X) * part for part in gradient)


@relu_pass.mistake(
    N_(
        "The slope is 0 where a unit's score is negative, but your `dU` is all of `dH`. "
        "Note that `H >= 0` is always true."
    )
)
def _slope_of_one(network: Sequence[np.ndarray], X: np.ndarray, y: np.ndarray) -> tuple:
    W, b, V, c = network
    loss, _dW, _db, dV, dc = relu_pass.solution(network, X, y)
    outputs = softmax(np.maximum(X @ W.T + b, 0) @ V.T + c, axis=1)
    dH = (outputs - np.eye(len(c))[y]) @ V / len(X)
    return loss, dH.T @ X, dH.sum(axis=0), dV, dc
