"""What the radius R and the margin γ look like. Labels are +1 and -1."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.models.margin import Margin, signed_samples
from helpers.plots.boundary import Boundary
from helpers.plots.classes import plot_points
from helpers.plots.diagram import ORIGIN, Node, arrow, note
from helpers.plots.perceptron import SIGNS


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
    note(ax, tuple(1.7 * u), r"$\mathbf{u}$", size=17)
    foot = 2.1 * np.array([-u[1], u[0]])
    ends = Node(tuple(foot)), Node(tuple(foot + margin.gamma * u))
    look: dict = {"arrowstyle": "<->", "mutation_scale": 10, "shrinkA": 0, "shrinkB": 0}
    arrow(ax, *ends, color="accent", **look)
    note(ax, tuple(foot + (margin.gamma + 0.35) * u), r"$\gamma$", color="accent", size=17)
    return ax


class Reach:
    """Samples of two features, their best boundary, and the way from the origin to the farthest.

    `handles` holds the entries for a legend.
    """

    def __init__(
        self, ax: Axes, X: ArrayLike, y: ArrayLike, margin: Margin, class_names: Mapping
    ) -> None:
        plot_points(X, y, ax=ax, classes=SIGNS, class_names=class_names, legend=False, markersize=5)
        self.labels, self.markers = np.asarray(y), ax.lines[-2:]
        self.line = Boundary(ax, linewidth=1.2, label=_("widest margin"))
        look: dict = {"color": "accent", "markersize": 12, "markevery": [0], "zorder": 4}
        (self.way,) = ax.plot(0, 0, "P--", label=_("origin to farthest"), **look)
        self.handles = [*self.markers, self.line, self.way]
        self.move(np.asarray(X), margin)

    def move(self, points: np.ndarray, margin: Margin) -> None:
        """Put the samples at `points`, whose margin is `margin`."""
        for label, markers in zip(SIGNS, self.markers, strict=True):
            markers.set_data(points[self.labels == label].T)
        self.line.set_weights(margin.direction[1:], margin.direction[0])
        farthest = points[np.linalg.norm(points, axis=1).argmax()]
        self.way.set_data(np.column_stack([(0, 0), farthest]))
