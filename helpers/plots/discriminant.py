"""Linear discriminant functions of two features, drawn as planes above the samples."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d import Axes3D
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_styles, legend_above, plot_points
from helpers.plots.theme import plain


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
    styles = class_styles([1, -1], class_names)
    plot_points(X, y, ax=above, classes=[1, -1], class_names=class_names, legend=False)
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
