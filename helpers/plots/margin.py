"""What the radius R and the margin γ look like. Labels are +1 and -1."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.models.margin import Margin, signed_samples
from helpers.plots.boundary import Boundary
from helpers.plots.classes import plot_points
from helpers.plots.diagram import Node, arrow
from helpers.plots.perceptron import SIGNS

ORIGIN = Node((0, 0))


def plot_signed_samples(X: ArrayLike, y: ArrayLike, margin: Margin, *, ax: Axes) -> Axes:
    """Draw the vectors y (1, x) of one separable feature, with R, the best direction u and γ."""
    samples, u = signed_samples(X, y), margin.direction
    ax.set(xlabel=_("constant part, $y$"), ylabel=_("feature part, $yx$"), aspect="equal")
    plot_points(samples, y, ax=ax, classes=SIGNS, class_names=SIGNS, legend=False, markersize=11)
    ax.add_patch(Circle((0, 0), margin.radius, fill=False, color="muted", linestyle=":", lw=1.8))
    Boundary(ax, u, 0, linewidth=1.6, label=_("score 0"))
    Boundary(ax, u, -margin.gamma, color="accent", linestyle="--", label=_("score $\\gamma$"))
    for sample in samples:
        arrow(ax, ORIGIN, Node(tuple(sample)), color="muted", shrinkA=0, shrinkB=5)
    rim = Node(tuple(margin.radius * np.sqrt(0.5) * np.array([1, -1])))
    arrow(ax, ORIGIN, rim, "$R$", color="muted", offset=-0.35, arrowstyle="-", shrinkA=0, shrinkB=0)
    arrow(ax, ORIGIN, Node(tuple(u)), shrinkA=0, shrinkB=0)
    ax.text(1.7 * u[0], 1.7 * u[1], r"$\mathbf{u}$", ha="center", va="center", size=17)
    foot = 2.4 * np.array([-u[1], u[0]])
    ends = Node(tuple(foot)), Node(tuple(foot + margin.gamma * u))
    look: dict = {"arrowstyle": "<->", "mutation_scale": 10, "shrinkA": 0, "shrinkB": 0}
    arrow(ax, *ends, r"$\gamma$", color="accent", offset=0.3, **look)
    return ax


def draw_reach(
    ax: Axes, X: ArrayLike, y: ArrayLike, margin: Margin, class_names: Mapping
) -> list[Line2D]:
    """Draw samples of two features, the best boundary, and the way from the origin to the farthest.

    Returns the entries for a legend.
    """
    points = np.asarray(X)
    plot_points(X, y, ax=ax, classes=SIGNS, class_names=class_names, legend=False, markersize=5)
    handles = list(ax.lines[-2:])
    bias, weights = margin.direction[0], margin.direction[1:]
    handles.append(Boundary(ax, weights, bias, linewidth=1.2, label=_("widest margin")))
    farthest = points[np.linalg.norm(points, axis=1).argmax()]
    look: dict = {
        "color": "accent",
        "linestyle": "--",
        "marker": "P",
        "markersize": 12,
        "zorder": 4,
    }
    way = np.column_stack([(0, 0), farthest])
    return handles + ax.plot(*way, markevery=[0], label=_("origin to farthest"), **look)
