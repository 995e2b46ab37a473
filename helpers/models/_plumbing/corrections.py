"""Running the perceptron's rule: counting its updates, knowing when to stop, and the pocket."""

from collections.abc import Callable

import numpy as np

from helpers.models._plumbing.blocks import row_blocks
from helpers.models._plumbing.driver import STRETCH, Run, Stretch
from helpers.models._plumbing.linear import LinearClassifier
from helpers.models._plumbing.units import Units

FEWEST_TRIED = 4  # weights an epoch that the pocket tries, however long the table


class ErrorCorrection(LinearClassifier):
    """A linear classifier whose step changes the bias exactly when a sample is a mistake."""

    pocket: bool

    def _repeat(self, loop: Callable, choose: Callable, X: np.ndarray, labels: np.ndarray) -> None:
        """Run the `loop` until every sample is right. `choose` picks the best of some weights."""
        auto = self.learning_rate == "auto"
        best = weights = self._start(X, Units.standard(X) if auto else Units(), True)
        X, y = self._units.features(X), self._targets(labels)
        rate = 1.0 if auto else float(self.learning_rate)
        run = self._run(loop, X, y, lambda epochs: np.full(len(epochs), rate))
        run.every_step |= self.pocket
        self.n_updates_ = self.n_steps_ = last_update = 0

        for stretch in self._stretches(run, weights, self.epochs):
            final = _final_epoch(run, stretch)
            stretch = stretch.first(final) if final else stretch
            updates = np.flatnonzero(stretch.moved)
            last_update = self.n_steps_ + int(updates[-1]) + 1 if len(updates) else last_update
            self.n_updates_ += len(updates)
            self.n_steps_ += stretch.moved.size
            if (self.pocket or auto) and not final:
                tried = _lasted_longest(stretch, updates) if self.pocket else stretch.ends
                best = _best(choose, X, y, np.concatenate([best[None], tried]))
            else:
                best = stretch.path[-1]
            mistakes = np.bincount(updates // len(X), minlength=len(stretch.visits))
            self._keep(stretch, mistakes / len(X), best)
            if final:
                break

        self.converged_ = bool(final) or _all_right(run, stretch.path[-1])
        if self.converged_:
            self.n_steps_ = last_update
        elif auto and self._still_improving(X, y):
            self._warn_unfinished()

    def _still_improving(self, X: np.ndarray, y: np.ndarray) -> bool:
        """Tell whether the last tenth of the epochs put right another hundredth of the samples."""
        history = np.column_stack([self.history_.weights, self.history_.bias])[:, None]
        ends = history[:: (len(history) - 1) // self.n_epochs_]
        shares = self._losses(X, y, self._units.from_user(ends), 0)
        return shares.min() < shares[: -max(1, len(shares) // 10)].min() - max(0.01, 1.5 / len(X))


def _final_epoch(run: Run, stretch: Stretch) -> int:
    """Return the number of the first epoch that corrects nothing because all are right, or 0."""
    for epoch in np.flatnonzero(~stretch.moved.any(axis=1)):
        if run.order != "random" or _all_right(run, stretch.ends[epoch]):
            return int(epoch) + 1
    return 0


def _all_right(run: Run, weights: np.ndarray) -> bool:
    """Ask the rule itself, which might round a score near 0 otherwise than NumPy would."""
    in_turn = np.arange(len(run.X), dtype=np.uint32)[None]
    return not run.apply(weights, np.ones(1), in_turn).moved.any()


def _lasted_longest(stretch: Stretch, updates: np.ndarray) -> np.ndarray:
    """Return the weights worth trying, in order. As Gallant saw, good ones survive many samples."""
    n_epochs, n_samples = stretch.moved.shape
    lifetimes = np.diff(updates, append=stretch.moved.size)
    most = n_epochs * max(FEWEST_TRIED, STRETCH // n_samples)
    longest = updates[np.argsort(-lifetimes, kind="stable")[:most]]
    return stretch.path[np.union1d(longest, np.arange(1, n_epochs + 1) * n_samples - 1)]


def _best(choose: Callable, X: np.ndarray, y: np.ndarray, tried: np.ndarray) -> np.ndarray:
    best = tried[:1]
    for some in row_blocks(len(tried), len(X), at_least=3):
        rivals = np.concatenate([best, tried[some]])
        best = rivals[[choose(X, y, rivals[:, 0, :-1], rivals[:, 0, -1])]]
    return best[0]
