"""The discriminant function as a plane, and the perceptron's corrections one by one."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d import Axes3D
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike
from sklearn.svm import SVC

from course.common.densities import plot_ellipses
from course.common.diagram import ORIGIN, arrow
from course.common.numerals import numeral
from course.common.perceptron_runs import SIGNS, path_of
from helpers import GaussianNB, plot_regions
from helpers.language import _
from helpers.models.learner import Learner
from helpers.models.perceptron import Perceptron
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_colors, class_styles, legend_above, plot_points
from helpers.plots.theme import plain


def plot_described_classes(
    bayes: GaussianNB, X: pd.DataFrame, y: ArrayLike, class_names: Mapping, *, ax: Axes
) -> Axes:
    """Draw the regions of naive Bayes, and the rings of each class in the colour of its name."""
    plot_regions(bayes, X, y, ax=ax, class_names=class_names, legend=False)
    rings = plot_ellipses(bayes, ax=ax).patches[-4:]
    for ring, color in zip(rings, np.repeat(class_colors(SIGNS, class_names), 2), strict=True):
        ring.set_edgecolor(color)
    return ax


def plot_ruled_line(X: pd.DataFrame, y: ArrayLike, class_names: Mapping, *, ax: Axes) -> Axes:
    """Draw the samples, labelled -1 and +1, and a line such as one would draw with a ruler."""
    mean, spread = X.mean().to_numpy(), X.std().to_numpy()
    ruler = SVC(kernel="linear", C=100).fit((X - mean) / spread, y)
    weights = ruler.coef_[0] / spread
    plot_points(X, y, ax=ax, class_names=class_names, legend=False)
    negative, positive = class_colors(SIGNS, class_names)
    Boundary(ax, weights, ruler.intercept_[0] - weights @ mean, sides=(negative, positive))
    return ax


def plot_plane(
    weights: ArrayLike, bias: float, X: pd.DataFrame, y: ArrayLike, class_names: Mapping
) -> Figure:
    """Draw g = w·x + b as a plane that cuts the level g = 0, and the same scene from above.

    The labels `y` are +1 and -1.
    """
    figure = plt.figure(figsize=(10, 5.4))
    grid = figure.add_gridspec(1, 2, width_ratios=(1.55, 1))
    space = figure.add_subplot(grid[0], projection="3d", computed_zorder=False)
    above = figure.add_subplot(grid[1], title=_("Seen from above"), box_aspect=1)
    styles = class_styles(SIGNS, class_names)
    plot_points(X, y, ax=above, classes=SIGNS, class_names=class_names, legend=False)
    colors = styles[-1].color, styles[1].color
    line = Boundary(above, weights, bias, sides=colors, color="accent", label="$g = 0$")
    legend_above(above)

    xlim, ylim = above.get_xlim(), above.get_ylim()
    halves = [line.side(sign) for sign in (-1, 1)]
    below, over = (np.column_stack([half, half @ weights + bias]) for half in halves)
    # Painted from the bottom up, as the viewer looks down on them.
    _sheet(space, below, colors[0], 0.55)
    _sheet(space, _at_zero(above.viewLim.corners()[[0, 1, 3, 2]]), "faint", 0.6)
    for label, style in styles.items():
        points = _at_zero(np.asarray(X)[np.asarray(y) == label])
        space.plot(*points.T, style.marker, color=style.color, markersize=5, mec="ink", mew=0.5)
    _sheet(space, over, colors[1], 0.35)
    space.plot(*_at_zero(line.ends()).T, color="accent", linestyle="-", linewidth=3.5)
    heights = np.concatenate([below, over])[:, 2]
    space.set(xlim=xlim, ylim=ylim, zlim=(heights.min(), heights.max()))
    _label_space(space, X.columns)
    return figure


def _at_zero(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points, np.zeros(len(points))])


def _sheet(space: Axes3D, corners: np.ndarray, color: str, opacity: float) -> None:
    sheet = Poly3DCollection([corners], facecolor=(color, opacity), edgecolor="muted", zorder=2)
    space.add_collection3d(sheet)


def _label_space(space: Axes3D, columns: Sequence) -> None:
    space.view_init(elev=24, azim=-125)
    space.set(xlabel=plain(columns[0]), ylabel=plain(columns[1]), zlabel="$g$")
    space.xaxis.labelpad = space.yaxis.labelpad = 8
    space.grid(False)
    for axis in (space.xaxis, space.yaxis, space.zaxis):
        axis.set_major_locator(MaxNLocator(4, integer=True))
        axis.set_pane_color("none")
        axis.line.set_color("muted")


class Step(NamedTuple):
    """One sample shown to the perceptron. `before` and `after` are (w_1, w_2, b)."""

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
        w_1, w_2, b = self.before
        score = w_1 * self.x[0] + w_2 * self.x[1] + b
        products = f"{_factor(w_1)}·{_factor(self.x[0])} + {_factor(w_2)}·{_factor(self.x[1])}"
        verdict = (
            _("y·z = {product} ≤ 0: a mistake")
            if self.y * score <= 0
            else _("y·z = {product} > 0: right")
        )
        if self.is_update and self.y * score > 0:  # a student's rule may ask for more
            verdict = _("y·z = {product} > 0: right, yet updated")
        change = f" + {_vector(self.after - self.before)} = {_vector(self.after)}"
        return [
            f"z = {products} + {_factor(b)} = {numeral(score)}",
            verdict.format(product=numeral(self.y * score)),
            f"(w, b) = {_vector(self.before)}" + (change if self.is_update else ""),
        ]


def steps_of(model: Perceptron | Learner, X: ArrayLike, y: ArrayLike) -> list[Step]:
    """List the steps of a perceptron that was fitted on `X` and `y` with `record="steps"`."""
    points, labels, path = np.asarray(X), np.asarray(y), path_of(model)
    if points.shape[1] != 2 or len(points) > len(ascii_uppercase) or set(labels) != {1, -1}:
        message = _("Steps are drawn for up to 26 samples of 2 features, labelled 1 and -1.")
        raise ValueError(message)
    return [
        Step(t + 1, row, points[row], labels[row], path[t], path[t + 1])
        for t, row in enumerate(model.history_.visits)
    ]


def frame_steps(ax: Axes, X: ArrayLike, steps: list[Step]) -> None:
    """Give `ax` one square view that holds the samples and the weight vectors of all `steps`."""
    corners = np.vstack([X, [0, 0], *(step.after[:-1] for step in steps)])
    low, high = corners.min(axis=0), corners.max(axis=0)
    centre, half = (low + high) / 2, 0.78 * (high - low).max()
    xlim, ylim = np.column_stack([centre - half, centre + half])
    ax.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))


def draw_samples(ax: Axes, X: ArrayLike, y: ArrayLike) -> list[Any]:
    """Draw the samples with their letters. Return the two classes' markers, then the letters."""
    plot_points(X, y, ax=ax, classes=SIGNS, class_names=SIGNS, legend=False, markersize=10)
    return [*ax.lines[-2:], *draw_letters(ax, X)]


def draw_letters(ax: Axes, X: ArrayLike) -> list[Annotation]:
    """Letter the samples on their outer side, clear of an arrow from the origin."""
    return [
        _letter(ax, letter, point, tuple(np.where(point < 0, -15, 15)))
        for letter, point in zip(ascii_uppercase, np.asarray(X), strict=False)
    ]


def _letter(ax: Axes, letter: str, point: Any, offset: tuple) -> Annotation:
    """Write a letter on a patch of paper, so that a moving line passes behind it."""
    paper = {"boxstyle": "round,pad=0.1", "facecolor": ax.get_facecolor(), "edgecolor": "none"}
    place: dict = {"textcoords": "offset points", "ha": "center", "va": "center", "zorder": 5}
    return ax.annotate(letter, point, offset, size=13, bbox=paper, in_layout=False, **place)


class StepPicture:
    """The boundary and w before and after a step, the update, and a ring round the sample.

    `handles` names them all for a legend.
    """

    def __init__(self, ax: Axes, step: Step | None = None) -> None:
        self.boundaries = [
            Boundary(ax, color="muted", linestyle="--", label=_("boundary before")),
            Boundary(ax, sides=("class0", "class1"), label=_("boundary after")),
        ]
        ring: dict = {"color": "accent", "ms": 20, "mfc": "none", "mew": 2.4, "zorder": 4}
        (self.ring,) = ax.plot([], [], "o", label=_("sample shown"), **ring)
        looks = [
            (_("$\\mathbf{w}$ before"), "muted", 1.8),
            (_("update $\\Delta\\mathbf{w}$"), "accent", 3.4),
            (_("$\\mathbf{w}$ after"), "ink", 1.8),
        ]
        self.arrows = [
            arrow(ax, ORIGIN, ORIGIN, color=color, linewidth=width, shrinkA=0, shrinkB=0)
            for _name, color, width in looks
        ]
        old, update, new = (
            Line2D(
                [], [], ls="none", marker=r"$\rightarrow$", ms=22, mew=width / 3, c=c, label=name
            )
            for name, c, width in looks
        )
        self.handles = [self.ring, update, old, new, *self.boundaries]
        self.show(step)

    def show(self, step: Step | None) -> None:
        """Move everything to `step`, or to the zero start if it is None."""
        before, after = (step.before, step.after) if step else np.zeros((2, 3))
        for line, weights in zip(self.boundaries, (before, after), strict=True):
            line.set_weights(weights[:-1], weights[-1])
        self.ring.set_data(step.x[:, None] if step else ([], []))
        old, new = tuple(before[:-1]), tuple(after[:-1])
        ways = ((0, 0), old), (old, new), ((0, 0), new)
        for patch, (tail, head) in zip(self.arrows, ways, strict=True):
            patch.set_positions(tail, head)
            patch.set_visible(tail != head)


def plot_updates(X: ArrayLike, y: ArrayLike, updates: list[Step]) -> Figure:
    """Draw up to four steps side by side, each above the weights that it leaves."""
    figure = plt.figure(figsize=(10, 2.3 + 8.4 / max(len(updates), 3)))
    axes = figure.subplots(1, len(updates), sharey=True, squeeze=False)[0]
    for ax, step in zip(axes, updates, strict=True):
        frame_steps(ax, X, updates)
        handles = draw_samples(ax, X, y)[:2] + StepPicture(ax, step).handles
        ax.set_title(f"{step.title}\n(w, b) = {_vector(step.after)}", size=14)
        ax.label_outer()
    legend_above(axes[0], handles=handles)
    return figure


def plot_update(X: ArrayLike, y: ArrayLike, updates: list[Step], index: int) -> Figure:
    """Draw one of `updates` beside its arithmetic, on axes that are the same for them all."""
    figure, step = plt.figure(figsize=(10, 5.2), layout="none"), updates[index]
    ax = figure.add_axes((0.08, 0.13, 0.43, 0.83))
    frame_steps(ax, X, updates)
    handles = draw_samples(ax, X, y)[:2] + StepPicture(ax, step).handles
    figure.legend(handles=handles, loc="lower left", bbox_to_anchor=(0.52, 0.04), ncols=2)
    heading = _("Update {index} of {count}").format(index=index + 1, count=len(updates))
    figure.text(0.54, 0.9, heading, size=20)
    score, verdict, change = step.arithmetic()
    lines = [step.title, score, verdict, change.replace(") = (", ")\n  = (")]
    figure.text(0.54, 0.83, "\n".join(lines), va="top", size=16, linespacing=1.7)
    return figure


def _factor(value: float) -> str:
    return f"({numeral(value)})" if value < 0 else numeral(value)


def _vector(values: np.ndarray) -> str:
    return f"({', '.join(map(numeral, values))})"
