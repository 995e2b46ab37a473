"""The lesson's network, trained by scikit-learn: an answer that shares no code with ours."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier


def train_with_scikit_learn(
    network: Sequence[np.ndarray],
    X: np.ndarray,
    y: np.ndarray,
    rate: float,
    momentum: float,
    epochs: int,
    activation: str = "tanh",
) -> list[np.ndarray]:
    """Return `W, b, V, c` after batch descent from `network`, for three classes or more."""
    W, b, V, c = network
    if len(c) < 3:
        raise ValueError("For two classes scikit-learn has one sigmoid output, not a softmax.")
    model = MLPClassifier(
        [len(b)],
        activation,
        solver="sgd",
        alpha=0,
        batch_size=len(X),
        shuffle=False,
        learning_rate_init=rate,
        momentum=momentum,
        nesterovs_momentum=False,
        n_iter_no_change=epochs + 1,
        warm_start=True,
        max_iter=1,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(X, y)  # it takes no starting weights, but a warm start keeps those that it finds
        model.coefs_, model.intercepts_ = [W.T.copy(), V.T.copy()], [b.copy(), c.copy()]
        model.set_params(max_iter=epochs).fit(X, y)
    return [model.coefs_[0].T, model.intercepts_[0], model.coefs_[1].T, model.intercepts_[1]]
