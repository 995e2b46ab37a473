"""The one driver of every rule: it orders the samples, calls the step, and records the weights."""

import inspect
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable
from tqdm import tqdm

from helpers.language import _
from helpers.models._plumbing.prefetch import prefetch
from helpers.models._plumbing.visits import draw_visits

MOST_RECORDED = 2**30  # bytes
STRETCH = 2**15  # samples between two looks at the progress; compiled code cannot be interrupted


def each_batch(step: Callable, penalised: bool = False) -> Callable:
    """Return the loop that applies `step` to one batch of `visits` after another."""

    def loop(X: Any, y: Any, w: Any, b: Any, rates: Any, l2: Any, visits: Any, log: Any) -> None:
        weights, biases, moved, size = log
        (n_epochs, n_turns), row = moved.shape, 0
        for epoch in range(n_epochs):
            for turn in range(n_turns):
                rows, before = visits[epoch, turn * size : (turn + 1) * size], w
                samples, targets = (X, y) if size == len(X) else (X[rows], y[rows])
                w, b = step(samples, targets, w, b, rates[epoch])
                if penalised:  # the penalty's share of the step, η λ w, is the same for every rule
                    w -= rates[epoch] * l2 * before
                if turn == n_turns - 1 or len(biases) > n_epochs:
                    _record(w, b, weights, biases, row)
                    row += 1

    return loop


def each_sample(step: Callable, penalised: bool = False) -> Callable:
    """Like `each_batch`, for a step that takes one sample and changes the weights in place."""

    def loop(X: Any, y: Any, w: Any, b: Any, rates: Any, l2: Any, visits: Any, log: Any) -> None:
        weights, biases, moved, _size = log
        (n_epochs, n_turns), row = moved.shape, 0
        decay = np.empty_like(w)
        for epoch in range(n_epochs):
            rate = rates[epoch]
            shrink = rate * l2 if penalised else l2
            for turn in range(n_turns):
                prefetch(X, visits, epoch, turn)
                i, before = visits[epoch, turn], b
                if penalised:
                    np.multiply(shrink, w, decay)
                w, b = step(X[i], y[i], w, b, rate)
                if penalised:
                    w -= decay
                if isinstance(b, float):
                    moved[epoch, turn] = b != before
                if turn == n_turns - 1 or len(biases) > n_epochs:
                    _record(w, b, weights, biases, row)
                    row += 1

    return loop


@register_jitable
def _record(w: Any, b: Any, weights: np.ndarray, biases: np.ndarray, row: int) -> None:
    np.positive(w, weights[row])  # copies, in the form that compiles soonest
    np.positive(b, biases[row])


@cache
def compiled(
    each: Callable, step: Callable, penalised: bool = False, exact: bool = False
) -> Callable:
    """Return the loop `each(step)` as machine code. If `exact`, it rounds as Python does."""
    options: dict = {"error_model": "numpy", "fastmath": not exact and {"reassoc", "contract"}}
    for function in (step, *inspect.getclosurevars(step).globals.values()):
        if inspect.isfunction(function):
            _inline(function)
    loop = each(step, penalised)
    # Numba's cache goes by this name, and would not notice an edit to the rule's file by itself.
    edition = sha256(Path(inspect.getfile(step)).read_bytes()).hexdigest()[:12]
    loop.__qualname__ = f"{step.__name__}_{edition}{'_l2' * penalised}"
    return njit(cache=True, nogil=True, **options)(loop)


@cache
def _inline(function: Callable) -> None:
    register_jitable(inline="always")(function)


class Stretch(NamedTuple):
    """Some consecutive epochs. Weights are matrices with a row for each output, the bias last."""

    visits: np.ndarray  # the row numbers shown, one line an epoch
    path: np.ndarray  # the weights after each epoch, or after each step
    moved: np.ndarray  # for a binary rule on single samples: whether each step changed the bias

    @property
    def ends(self) -> np.ndarray:
        """The weights after each epoch."""
        per_epoch = len(self.path) // len(self.visits)
        return self.path[per_epoch - 1 :: per_epoch]

    def first(self, n_epochs: int) -> "Stretch":
        """Return the first `n_epochs` of this."""
        rows = n_epochs * (len(self.path) // len(self.visits))
        return Stretch(self.visits[:n_epochs], self.path[:rows], self.moved[:n_epochs])


@dataclass
class Run:
    """One run of a `loop` over `X` and its `targets`, in batches of `size`.

    `rates` gives the learning rates for an array of epoch numbers, and `l2` each weight's penalty.
    """

    loop: Callable
    X: np.ndarray
    targets: np.ndarray
    size: int
    rates: Callable[[np.ndarray], np.ndarray]
    order: str
    rng: np.random.Generator
    every_step: bool = False
    l2: np.ndarray = field(default_factory=lambda: np.empty(0))

    @property
    def n_steps(self) -> int:
        """The steps in an epoch."""
        return math.ceil(len(self.X) / self.size)

    def stretches(self, weights: np.ndarray, epochs: int, longest: int = 0) -> Iterator[Stretch]:
        """Train from `weights`, and yield a few epochs at a time, or `longest` if that is given."""
        n_samples, n_features = self.X.shape
        length = longest or max(1, STRETCH // n_samples)
        if not (longest or self.every_step):  # the losses of several epochs share a pass over X
            length = max(length, min(n_features, 2**27 // (n_samples * weights.size)))
        order = "cyclic" if self.n_steps == 1 else self.order
        for start in range(0, epochs, length):
            numbers = np.arange(start, min(start + length, epochs))
            visits = draw_visits(order, len(numbers), n_samples, self.rng)
            stretch = self.apply(weights, self.rates(numbers), visits)
            weights = stretch.path[-1]
            yield stretch

    def apply(self, weights: np.ndarray, rates: np.ndarray, visits: np.ndarray) -> Stretch:
        """Run an epoch for each line of `visits`, starting from a copy of `weights`."""
        path = np.empty((len(visits) * (self.n_steps if self.every_step else 1), *weights.shape))
        moved = np.zeros((len(visits), self.n_steps), dtype=bool)
        outputs = 0 if len(weights) == 1 else slice(None)  # a binary rule has a vector and a number
        w, b = weights[outputs, :-1].copy(), weights[outputs, -1].copy()
        log = path[:, outputs, :-1].copy(), path[:, :, -1].copy(), moved, self.size
        with np.errstate(all="ignore"):  # divergence is found afterwards, and reported once
            self.loop(self.X, self.targets, w, b, rates, self.l2, visits, log)
        path[:, outputs, :-1], path[:, :, -1] = log[:2]
        return Stretch(visits, path, moved)


def refuse_huge_record(epochs: int, n_steps: int, n_samples: int, n_weights: int) -> None:
    """Raise an error if keeping the weights of every step could fill the memory."""
    size = epochs * (8 * n_steps * n_weights + 4 * n_samples)
    if size > MOST_RECORDED:
        message = _(
            'record="steps" would keep {size:.1f} GB here, and the limit is 1 GB. Use at most '
            '{epochs} epochs, fewer rows, or record="epochs".'
        )
        raise ValueError(message.format(size=size / 2**30, epochs=epochs * MOST_RECORDED // size))


def with_progress(items: Iterator, name: str, epochs: int, done: Callable[[], int]) -> Iterator:
    """Yield `items` under a progress bar of the epochs that are `done`."""
    with tqdm(total=epochs, desc=name, unit="epoch") as bar:
        for item in items:
            yield item
            bar.update(done() - bar.n)
