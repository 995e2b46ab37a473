"""Pictures for lesson 13: XOR in three dimensions, curved regions, margins and losses."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_colors, class_styles, legend_above, plot_points, plot_rings
from helpers.plots.regions import plot_regions
from helpers.plots.theme import pale

AXES: dict = {"xlabel": "$x_1$", "ylabel": "$x_2$"}
SLACK = 0.02  # descent leaves a sample on the edge of the margin with a signed score only near 1


def plot_lift(lifted: np.ndarray, y: np.ndarray, model: Any) -> Figure:
    """Draw the rows (x1, x2, x1 x2) with the plane of `model`, and its regions in (x1, x2)."""
    figure = plt.figure(figsize=(10, 5))
    grid = figure.add_gridspec(1, 2, width_ratios=(1.25, 1))
    space = figure.add_subplot(grid[0], projection="3d", computed_zorder=False)
    flat = figure.add_subplot(grid[1])
    names = {-1: "y = −1", 1: "y = +1"}
    w, b = model.coef_[0], model.intercept_[0]

    x1, x2 = np.meshgrid([-1.4, 1.4], [-1.4, 1.4])
    sheet: dict = {"color": "accent", "alpha": 0.2, "shade": False, "zorder": 2}
    space.plot_surface(x1, x2, -(w[0] * x1 + w[1] * x2 + b) / w[2], **sheet)
    space.text(-1.4, -1.4, -0.35, "$z = 0$", color="accent")
    styles = class_styles([-1, 1], names)
    for point, label in zip(lifted, y, strict=True):
        style, layer = styles[label], 3 if point[2] > 0 else 1  # over or under the plane
        stem = np.array([point * [1, 1, 0], point]).T
        space.plot(*stem, ":.", color="muted", linewidth=1.6, zorder=layer)
        space.plot(*point, style.marker, color=style.color, markersize=13, mec="ink", zorder=layer)
    ticks = [-1, 0, 1]
    space.set(xticks=ticks, yticks=ticks, zticks=ticks, zlabel="$x_3 = x_1 x_2$", **AXES)
    space.set_title(_("A plane in three features"))
    space.view_init(elev=16, azim=-68)
    space.set_box_aspect((1, 1, 0.8), zoom=0.98)
    space.grid(False)
    for axis in space.xaxis, space.yaxis, space.zaxis:
        axis.labelpad = 10
        axis.set_pane_color(pale("muted", 0.06))

    def predict(rows: np.ndarray) -> np.ndarray:
        return model.predict(np.column_stack([rows, rows.prod(axis=1)]))

    plot_regions(predict, lifted[:, :2], y, ax=flat, class_names=names, legend=False)
    for markers in flat.lines:
        markers.set_markersize(13)
    flat.set(xlim=(-1.5, 1.5), ylim=(-1.5, 1.5), xticks=ticks, yticks=ticks, **AXES)
    flat.set_title(_("Its regions in the original two"))
    legend_above(flat)
    return figure


def plot_fits(
    fits: Mapping[str, Any], X: np.ndarray, y: np.ndarray, class_names: Mapping, rings: Any = None
) -> list[Axes]:
    """Draw the regions of each of `fits` under its title. `rings` has a mask of rows for each."""
    size = (10, 4.4 if len(fits) > 2 else 4.8)
    axes = plt.subplots(1, len(fits), figsize=size, sharex=True, sharey=True, squeeze=False)[1][0]
    for index, (ax, (title, fit)) in enumerate(zip(axes, fits.items(), strict=True)):
        ringed = None if rings is None else {"α > 0": rings[index]}
        plot_regions(fit, X, y, ax=ax, class_names=class_names, highlight=ringed, legend=False)
        ax.set(**AXES)
        ax.set_title(title, size=15, linespacing=1.4)
        ax.label_outer()
    legend_above(axes[0])
    return list(axes)


def plot_lines(lines: Mapping[str, tuple], X: pd.DataFrame, y: ArrayLike, names: Mapping) -> Axes:
    """Draw each of `lines`, a pair (w, b), among the samples."""
    ax = _plane(plt.subplots(figsize=(10, 4.8))[1], X, y, names)
    for index, (name, (w, b)) in enumerate(lines.items()):
        Boundary(ax, w, b, color=f"C{index}", linestyle=("-", "--", "-.")[index % 3], label=name)
    legend_above(ax, ncols=5)
    return ax


def plot_margin(w: np.ndarray, b: float, X: pd.DataFrame, y: np.ndarray, names: Mapping) -> Axes:
    """Draw a line, the edges of its margin and its support vectors."""
    ax = plt.subplots()[1]
    MarginView(ax, X, y, names).set_line(w, b)
    return ax


class MarginView:
    """Samples with labels -1 and +1, the lines z = -1, 0 and 1, and rings where yz ≤ 1."""

    def __init__(self, ax: Axes, X: pd.DataFrame, y: np.ndarray, names: Mapping) -> None:
        self.X, self.y = X.to_numpy(), y
        _plane(ax, X, y, names)
        (self.rings,) = plot_rings(ax, {_("support vectors"): self.X[:0]})
        self.line = Boundary(ax, sides=class_colors([-1, 1], names), label="$z = 0$")
        dashed: dict = {"linestyle": "--", "linewidth": 1.5}
        self.edges = {-1: Boundary(ax, label=r"$z = \pm 1$", **dashed), 1: Boundary(ax, **dashed)}
        legend_above(ax, ncols=5, columnspacing=0.8, handlelength=1.5)

    def set_line(self, w: np.ndarray, b: float, slack: float = SLACK) -> int:
        """Show the line w·x + b = 0, and return the number of its support vectors."""
        self.line.set_weights(w, b)
        for score, edge in self.edges.items():
            edge.set_weights(w, b - score)
        support = self.X[self.y * (self.X @ w + b) <= 1 + slack]
        self.rings.set_data(*support.T)
        return len(support)


def _plane(ax: Axes, X: pd.DataFrame, y: ArrayLike, names: Mapping) -> Axes:
    """Draw the samples with one scale on both axes, so that distances and right angles are true."""
    plot_points(X, y, ax=ax, class_names=names, legend=False)
    low, high = X.min().to_numpy() - 0.3, X.max().to_numpy() + 0.3
    half_width = max(high[0] - low[0], 2 * (high[1] - low[1])) / 2
    xlim = (low[0] + high[0]) / 2 + half_width * np.array([-1, 1])
    ax.set(xlim=xlim, ylim=(low[1], high[1]), aspect="equal")
    return ax


def plot_losses(signed_scores: np.ndarray, losses: Mapping[str, np.ndarray]) -> Axes:
    """Draw each of `losses` against the signed score, the first of them boldly."""
    ax = plt.subplots(figsize=(10, 4.8))[1]
    for index, (name, loss) in enumerate(losses.items()):
        ax.plot(signed_scores, loss, label=name, linewidth=2.4 if index else 4.5)
    ax.axvspan(signed_scores[0], 0, color=pale("muted", 0.12), linewidth=0, zorder=0)
    ax.set(xlim=signed_scores[[0, -1]], ylim=(-0.1, 3.2), yticks=range(4))
    ax.set(xlabel=_("signed score $yz$"), ylabel=_("loss of one sample"))
    ax.set_title(_("wrong side"), loc="left", color="muted")
    ax.set_title(_("correct side"), loc="right", color="muted")
    legend_above(ax)
    return ax
