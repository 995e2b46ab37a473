"""One picture for each section of the primer."""

from collections.abc import Callable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course.common.diagram import ORIGIN, Node, arrow
from helpers.language import _
from helpers.plots.classes import legend_above

SIZE = (10, 4.2)


def plot_products(matrix: np.ndarray, vectors: ArrayLike) -> Figure:
    """Draw a panel for each of `vectors`, with its product with the 2 by 2 `matrix`."""
    vectors = np.asarray(vectors)
    figure, axes = plt.subplots(1, len(vectors), figsize=SIZE, sharex=True, sharey=True)
    for ax, u in zip(axes, vectors, strict=True):
        product = matrix @ u
        arrow(ax, ORIGIN, Node(tuple(product)), color="accent", linewidth=5, shrinkA=0, shrinkB=0)
        arrow(ax, ORIGIN, Node(tuple(u)), shrinkA=0, shrinkB=0)
        _name(ax, u, r"$\mathbf{u}$", "ink", side=-1)
        _name(ax, product, r"$A\mathbf{u}$", "accent", side=1)
        ax.update_datalim([(-0.5, -0.5), product - 0.5, product + 0.8])
        title = r"$A\,({:g}, {:g}) = ({:g}, {:g})$"
        ax.set(title=title.format(*u, *product), xlabel="$x_1$", aspect="equal")
        ax.locator_params(integer=True)
        ax.autoscale_view()
        ax.grid(color="faint")
    axes[0].set_ylabel("$x_2$")
    return figure


def plot_slopes(f: Callable, point: np.ndarray, gradient: np.ndarray) -> Figure:
    """Draw `gradient` on the contours of `f`, and the slopes measured all round `point`."""
    figure, (plane, graph) = plt.subplots(1, 2, figsize=SIZE)
    grid = np.array(np.meshgrid(*np.add.outer(point, np.linspace(-2, 2, 80))))
    levels = f(point) * np.array([1 / 3, 1, 2, 10 / 3, 5])
    contours = plane.contour(*grid, f(grid), levels, colors="muted")
    left = point[0] - 1.4  # the labels stand in a column, clear of the arrow
    heights = np.linspace(point[1] - 1, point[1] + 2, 200)
    column = f(np.array([np.full_like(heights, left), heights]))
    places = [(left, height) for height in np.interp(levels, column, heights)]
    plane.clabel(contours, fmt="%g", fontsize=13, manual=places)
    tip = point + gradient / np.linalg.norm(gradient)
    arrow(plane, Node(tuple(point)), Node(tuple(tip)), color="accent", linewidth=3, shrinkA=0)
    plane.plot(*point, "o", color="ink")
    plane.set(xlabel="$w_1$", ylabel="$w_2$", aspect="equal", title=_("Contours of $f$"))

    angles, step = np.arange(361), 1e-6
    directions = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    slopes = [(f(point + step * u) - f(point)) / step for u in directions]
    graph.plot(angles, slopes, "-", color="ink")
    steepest = np.degrees(np.arctan2(gradient[1], gradient[0])) % 360
    graph.axvline(steepest, color="accent", linewidth=3, label=_("direction of the gradient of f"))
    graph.axhline(0, color="faint", zorder=0)
    graph.set(xticks=angles[::90], xlabel=_("direction of the step (degrees)"))
    graph.set(ylabel=_("measured slope"), title=_("Slope at the dot"))
    legend_above(graph)
    return figure


def plot_chords(functions: Mapping[str, Callable], ends: tuple[float, float]) -> Figure:
    """Draw each of `functions` under its title, with the chord between `ends`."""
    figure, axes = plt.subplots(1, len(functions), figsize=SIZE)
    w = np.linspace(ends[0] - 0.5, ends[1] + 0.5, 200)
    for ax, (title, f) in zip(axes, functions.items(), strict=True):
        ax.plot(w, f(w), "-", color="ink", label="$f(w)$")
        ax.plot(ends, f(np.array(ends)), "o--", color="accent", label=_("a chord"))
        ax.set(title=title, xlabel="$w$", ylabel="$f(w)$")
    legend_above(axes[0])
    return figure


def plot_estimates(estimates: Mapping[int, np.ndarray], expectation: float) -> Figure:
    """Draw how the mean of a die's throws varies; `estimates` maps each N to many such means."""
    figure, axes = plt.subplots(1, len(estimates), figsize=SIZE, sharey=True)
    edges = np.arange(0.875, 6.2, 0.25)  # one bin for each mean that four throws can have
    for ax, (count, means) in zip(axes, estimates.items(), strict=True):
        ax.hist(means, edges, color="muted")
        ax.axvline(expectation, color="accent", linestyle="--", label=_("the die's expectation"))
        ax.set(title=f"$N = {count}$", xlabel=_("mean of the throws"))
    axes[0].set_ylabel(_("number of experiments"))
    legend_above(axes[0])
    return figure


def _name(ax: Axes, tip: np.ndarray, text: str, color: str, side: int) -> None:
    """Write `text` beside the tip of an arrow: on its left if `side` is 1, and right if -1."""
    x, y = tip + 0.7 * side * np.array([-tip[1], tip[0]]) / np.linalg.norm(tip)
    ax.text(x, y, text, color=color, fontsize=17, ha="center", va="center")
