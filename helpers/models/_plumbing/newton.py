"""Newton's method: how `learning_rate="auto"` finds the minimum of a loss.

Descent moves against the gradient. Newton's method first divides the gradient by the curvature of
the loss, so that no choice of units, correlation or outlier can slow it down.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from helpers.models._plumbing.blocks import row_blocks
from helpers.models._plumbing.monitor import TOLERANCE
from helpers.models._plumbing.units import Units

WIDEST = 2000  # features. Beyond this, their covariance matrix costs more than it saves.
MOST_REFINEMENTS = 500
NOISE = 1e-21  # a gain in the loss this small comes from rounding in the gradient


class Newton:
    """The loss of `model` on `X` and its `targets`, with its gradient and its curvature."""

    def __init__(self, model: Any, X: np.ndarray, targets: np.ndarray) -> None:
        self.model, self.converged, self._nearly_there, self._last_gain = (
            model,
            False,
            False,
            np.inf,
        )
        # A feature far from 0 is nearly the bias again. The median ignores outliers.
        some = np.sort(X[:: len(X) // 64 + 1], axis=0)
        self.centre = some[len(some) // 2]
        self.units = Units(self.centre)
        self.X = np.empty_like(X, shape=(len(X), X.shape[1] + 1))
        np.subtract(X, self.centre, out=self.X[:, :-1])
        self.X[:, -1] = 1
        self.targets = targets.reshape(len(X), -1).astype(float, order="F")
        self.l2 = np.append(np.full(X.shape[1], model.l2), 0)

    def steps(self, epochs: int, tol: float | None) -> Iterator[tuple[np.ndarray, float]]:
        """Yield the weights and their loss after each step from zero, until the minimum.

        Separable classes have no minimum: any line between them takes the loss towards 0. A penalty
        on the standardised weights, which fades to nothing, leads to one with a wide margin.
        """
        weights = np.zeros((self.targets.shape[1], self.X.shape[1]))
        scores, own_l2 = np.zeros_like(self.targets), self.l2
        loss, small = self._loss(weights, scores), max(TOLERANCE if tol is None else tol, 1e-10)
        may_separate = not self.model.l2 and hasattr(self.model, "predict_proba")
        fading, size, squares = may_separate / len(self.X), 0.0, np.zeros_like(own_l2)
        if may_separate:
            squares[:-1] = np.einsum("ij,ij->j", self.X, self.X)[:-1] / len(self.X)
        for _epoch in range(epochs):
            if not self.converged:
                self.l2 = own_l2 + fading * squares
                with np.errstate(over="ignore", invalid="ignore"):
                    step, gain = self._step(weights, scores)
                    weights, scores, loss = self._search(
                        weights, scores, loss + fading * size, step, gain
                    )
                size = np.vdot(squares * weights, weights) / 2
                loss -= fading * size
                at_minimum = 2 * gain <= small**2 and not fading
                self.converged = at_minimum or (loss <= min(small, TOLERANCE) and not own_l2.any())
                fading = min(fading / 4, gain / (1 + size)) if gain > 1e-4 * loss else 0
            yield self.units.to_user(weights), loss
            if self.converged and tol is not None:
                return

    def gradient_at(self, weights: np.ndarray) -> np.ndarray:
        """Return the gradient at the user's `weights`, the bias last."""
        centred = self.units.from_user(weights)
        with np.errstate(over="ignore"):
            gradient = self._gradient(centred, self.model.activation(self._scores(centred)))
        gradient[:, :-1] += np.outer(gradient[:, -1], self.centre)
        return gradient

    def gain_from(self, weights: np.ndarray) -> float:
        """Estimate how far the loss at the user's `weights` lies above the minimum."""
        weights = self.units.from_user(weights)
        with np.errstate(over="ignore", invalid="ignore"):
            return self._step(weights, self._scores(weights))[1]

    def _scores(self, weights: np.ndarray) -> np.ndarray:
        return (weights @ self.X.T).T  # stored class by class, along which NumPy is quickest

    def _loss(self, weights: np.ndarray, scores: np.ndarray) -> float:
        total = self.model.sample_loss(scores, self.targets).sum()
        return total / len(scores) + np.vdot(self.l2 * weights, weights) / 2

    def _gradient(self, weights: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        return (self.X.T @ (outputs - self.targets) / len(self.X)).T + self.l2 * weights

    def _step(self, weights: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, float]:
        """Return Newton's step, and the fall in the loss that it promises."""
        outputs = self.model.activation(scores)
        gradient = self._gradient(weights, outputs)
        # A sample that is surely wrong has no curvature left, and would ask for an endless step.
        slopes = self.model.slope(outputs) + 1e-9 * np.abs(outputs - self.targets)

        def curvature_times(direction: np.ndarray) -> np.ndarray:
            moves = self._scores(direction)
            changes = slopes * moves
            if len(direction) > 1:  # in softmax, what one class gains the others lose
                gains = outputs * moves
                changes -= outputs * (gains.sum(axis=1, keepdims=True) - gains)
            return changes.T @ self.X / len(self.X) + self.l2 * direction

        # Close to the minimum the curvature hardly changes, unless an outlier is still on its way.
        if not self._nearly_there:
            self._divide = self._divider(slopes.sum(axis=1) / slopes.size)
        step = _solve(curvature_times, gradient, self._divide)
        gain = np.vdot(gradient, step) / 2
        self._nearly_there, self._last_gain = gain < min(1e-3, self._last_gain / 30), gain
        return step, gain

    def _divider(self, slopes: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """Return a quick division by the curvature: exact for two classes, unless X is wide."""
        n_samples, width = self.X.shape
        if width > min(n_samples, WIDEST):
            diagonal = np.einsum("i,ij,ij->j", slopes, self.X, self.X) + self.l2 + 1e-300
            return lambda gradient: gradient / diagonal
        curvature, roots = np.diag(self.l2 + 1e-300), np.sqrt(slopes)[:, None]
        for rows in row_blocks(n_samples, width, at_least=2048):
            weighted = roots[rows] * self.X[rows]
            curvature += weighted.T @ weighted
        curvature.flat[:: width + 1] *= 1 + 1e-11  # a feature may be a sum of others
        factor = dpotrf(curvature)[0]
        return lambda gradient: dpotrs(factor, gradient.T)[0].T

    def _search(
        self, weights: np.ndarray, scores: np.ndarray, loss: float, step: np.ndarray, gain: float
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """Take the step: shortened until the loss falls, or doubled if it falls beyond promise."""
        if not gain:
            return weights, scores, loss
        moves = self._scores(step)

        def after(length: float) -> tuple[np.ndarray, np.ndarray, float]:
            moved = weights - length * step, scores - length * moves
            return *moved, self._loss(*moved)

        for halvings in range(200):
            result = after(0.5**halvings)
            if result[2] <= loss * (1 + 1e-14):
                if halvings == 0 and loss - result[2] > 1.1 * gain > 1e-14:
                    return min(result, after(2), key=lambda state: state[2])
                return result
        return weights, scores, loss


def _solve(times: Callable, wanted: np.ndarray, divide: Callable) -> np.ndarray:
    """Solve times(x) = wanted by conjugate gradients; `divide` is roughly the inverse of `times`.

    SciPy's `cg` measures what is left in the user's units, and would stop too soon in small ones.
    """
    x, left = np.zeros_like(wanted), wanted
    direction = divide(left)
    size = np.vdot(left, direction)
    enough = max(NOISE, size * min(0.05, max(1e-4, abs(size) ** 0.5)))  # rough far from the minimum
    for _refinement in range(MOST_REFINEMENTS):
        if not size > enough:
            break
        image = times(direction)
        if not (curvature := np.vdot(direction, image)) > 0:
            break
        x, left = x + size / curvature * direction, left - size / curvature * image
        guess = divide(left)
        size, earlier = np.vdot(left, guess), size
        direction = guess + size / earlier * direction
    return x
