"""The perceptron's steps on a few samples of two features, labelled +1 and -1."""

from string import ascii_uppercase
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.models.perceptron import Perceptron
from helpers.plots.boundary import Boundary, HalfPlanes
from helpers.plots.classes import legend_above, plot_points
from helpers.plots.diagram import Node, arrow

SIGNS = {1: "y = +1", -1: "y = −1"}


class Step(NamedTuple):
    """One sample shown to the perceptron. `before` and `after` are (b, w_1, w_2)."""

    number: int
    row: int
    x: np.ndarray
    y: int
    before: np.ndarray
    after: np.ndarray

    @property
    def is_update(self) -> bool:
        """Whether the weights changed."""
        return bool((self.before != self.after).any())

    @property
    def title(self) -> str:
        """The step's number and its sample's letter."""
        letter = ascii_uppercase[self.row]
        return _("Step {number}: sample {letter}").format(number=self.number, letter=letter)

    def arithmetic(self) -> list[str]:
        """Return the working as three phrases: the score, the verdict and the new weights."""
        b, w_1, w_2 = self.before
        score = self.before @ (1, *self.x)
        products = f"{_factor(w_1)}·{_factor(self.x[0])} + {_factor(w_2)}·{_factor(self.x[1])}"
        verdict = (
            _("y·z = {product} ≤ 0: a mistake")
            if self.is_update
            else _("y·z = {product} > 0: right")
        )
        change = f" + {_vector(self.after - self.before)} = {_vector(self.after)}"
        return [
            f"z = {products} + {_factor(b)} = {_number(score)}",
            verdict.format(product=_number(self.y * score)),
            f"(b, w) = {_vector(self.before)}" + (change if self.is_update else ""),
        ]


def steps_of(model: Perceptron, X: ArrayLike, y: ArrayLike) -> list[Step]:
    """List the steps of a perceptron that was fitted on `X` and `y` with `record="steps"`."""
    points, labels, history = np.asarray(X), np.asarray(y), model.history_
    if model.record != "steps":
        raise ValueError('Single steps were not kept. Fit the perceptron with record="steps".')
    if points.shape[1] != 2 or len(points) > len(ascii_uppercase) or set(labels) != {1, -1}:
        raise ValueError("Steps are drawn for up to 26 samples of 2 features, labelled 1 and -1.")
    path = np.column_stack([history.bias, history.weights])
    return [
        Step(t + 1, row, points[row], labels[row], path[t], path[t + 1])
        for t, row in enumerate(history.visits)
    ]


def frame_steps(ax: Axes, X: ArrayLike, steps: list[Step]) -> None:
    """Give `ax` one square view that holds the samples and the weight vectors of all `steps`."""
    corners = np.vstack([X, [0, 0], *(step.after[1:] for step in steps)])
    low, high = corners.min(axis=0), corners.max(axis=0)
    centre, half = (low + high) / 2, 0.66 * (high - low).max()
    xlim, ylim = np.column_stack([centre - half, centre + half])
    ax.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))


def draw_samples(ax: Axes, X: ArrayLike, y: ArrayLike) -> list[Artist]:
    """Draw the samples with their letters. Return the two classes' markers, then the letters."""
    plot_points(X, y, ax=ax, classes=SIGNS, class_names=SIGNS, legend=False, markersize=10)
    return [
        *ax.lines[-2:],
        *(
            ax.annotate(letter, point, (9, 8), textcoords="offset points", size=13, in_layout=False)
            for letter, point in zip(ascii_uppercase, np.asarray(X), strict=False)
        ),
    ]


def draw_step(ax: Axes, step: Step | None) -> list[Artist]:
    """Draw the boundary and w before and after `step`, if any. Return the two boundaries."""
    before, after = (step.before, step.after) if step else np.zeros((2, 3))
    old_line = Boundary(ax, before[1:], before[0], color="muted", linestyle="--", label=_("before"))
    new_line = Boundary(ax, after[1:], after[0], label=_("after"))
    HalfPlanes(new_line, ("class1", "class0"))
    if step:
        ring: dict = {"markersize": 20, "fillstyle": "none", "markeredgewidth": 2.4, "zorder": 4}
        ax.plot(*step.x, marker="o", color="accent", **ring)
        origin, old, new = (Node((w_1, w_2)) for w_1, w_2 in ((0, 0), before[1:], after[1:]))
        look: dict = {"offset": 0.055 * ax.viewLim.width, "shrinkA": 0, "shrinkB": 0}
        for tail, head, label, color in (
            (origin, old, "", "muted"),
            (origin, new, "w", "ink"),
            (old, new, "", "accent"),
        ):
            if tail != head:
                arrow(ax, tail, head, label, color=color, along=0.8, **look)
    return [old_line, new_line]


def plot_updates(X: ArrayLike, y: ArrayLike, updates: list[Step]) -> Figure:
    """Draw up to four steps side by side, each above the weights that it leaves."""
    figure = plt.figure(figsize=(10, 2.0 + 8.4 / max(len(updates), 3)))
    axes = figure.subplots(1, len(updates), sharey=True, squeeze=False)[0]
    for ax, step in zip(axes, updates, strict=True):
        frame_steps(ax, X, updates)
        handles = draw_samples(ax, X, y)[:2] + draw_step(ax, step)
        ax.set_title(f"{step.title}\n(b, w) = {_vector(step.after)}", size=14)
        ax.label_outer()
    legend_above(axes[0], handles=handles)
    return figure


def plot_update(X: ArrayLike, y: ArrayLike, updates: list[Step], index: int) -> Figure:
    """Draw one of `updates` beside its arithmetic, on axes that are the same for them all."""
    figure, step = plt.figure(figsize=(10, 5.2), layout="none"), updates[index]
    ax = figure.add_axes((0.08, 0.13, 0.43, 0.83))
    frame_steps(ax, X, updates)
    handles = draw_samples(ax, X, y)[:2] + draw_step(ax, step)
    figure.legend(handles=handles, loc="lower left", bbox_to_anchor=(0.53, 0.1), ncols=2)
    heading = _("Update {index} of {count}").format(index=index + 1, count=len(updates))
    figure.text(0.54, 0.9, heading, size=20)
    score, verdict, change = step.arithmetic()
    lines = [step.title, score, verdict, change.replace(") = (", ")\n  = (")]
    figure.text(0.54, 0.83, "\n".join(lines), va="top", size=16, linespacing=1.7)
    return figure


def _number(value: float) -> str:
    return f"{value + 0.0:g}".replace("-", "−")  # adding 0.0 turns -0.0 into 0.0


def _factor(value: float) -> str:
    return f"({_number(value)})" if value < 0 else _number(value)


def _vector(values: np.ndarray) -> str:
    return f"({', '.join(map(_number, values))})"
