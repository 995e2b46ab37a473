"""ADALINE's loss over its two weights, with paths that can change while the view stays put."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.language import _

EVEN_RINGS = 0.14 * np.arange(1, 25)
CIRCLE = np.linspace(0, 2 * np.pi, 181)
FAR = 1e3  # a diverged path is drawn no further out than this
MOST_STEPS = 1200


def bottom(X: np.ndarray, y: ArrayLike, bias: float) -> np.ndarray:
    """Return the weights at which the squared error is least, with the bias held fixed."""
    return np.linalg.lstsq(X, np.asarray(y) - bias)[0]


class Bowl:
    """The contours of the squared error in the plane of two weights, for one value of the bias.

    Parameters
    ----------
    ax : Axes
    keep_in_view : array of shape (n, 2)
        Pairs of weights. The view is a square around them.
    rings : array
        For each number r, a contour lies r² / 2 above the bottom.
    """

    def __init__(self, ax: Axes, keep_in_view: ArrayLike, rings: np.ndarray = EVEN_RINGS) -> None:
        self.rings = rings
        (self.contours,) = ax.plot([], [], "-", color="muted", linewidth=0.8, alpha=0.6, zorder=1)
        marks: dict = {"markeredgecolor": "ink", "color": "paper", "zorder": 5}
        (self.start,) = ax.plot([], [], "s", label=_("start"), **marks)
        (self.minimum,) = ax.plot([], [], "*", markersize=19, label=_("minimum"), **marks)
        points = np.asarray(keep_in_view)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        xlim, ylim = middle[:, None] + np.ptp(points, axis=0).max() * np.array([-0.7, 0.7])
        ax.set(xlim=xlim, ylim=ylim, xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
        ax.locator_params(nbins=4)

    def set_loss(self, X: ArrayLike, y: ArrayLike, bias: float) -> None:
        """Draw the contours for two features `X` and targets `y` of ±1. They are exact ellipses."""
        X = np.asarray(X, dtype=float)
        centre = bottom(X, y, bias)
        eigenvalues, directions = np.linalg.eigh(X.T @ X / len(X))
        ellipse = directions / np.sqrt(eigenvalues) @ [np.cos(CIRCLE), np.sin(CIRCLE)]
        ellipse = np.vstack([ellipse.T, [np.nan, np.nan]])  # the pen lifts between rings
        self.contours.set_data(*np.concatenate(centre + self.rings[:, None, None] * ellipse).T)

    def set_ends(self, start: np.ndarray, minimum: np.ndarray) -> None:
        """Mark where descent starts and where the loss is least. A bias at the end is ignored."""
        self.start.set_data(*start[:2, None])
        self.minimum.set_data(*minimum[:2, None])


class Trail:
    """A path of weights in a `Bowl`. It ends in a dot."""

    def __init__(self, ax: Axes, color: str, **line_options: Any) -> None:
        self.line: Line2D = ax.plot([], [], "-", color=color, markersize=4.5, **line_options)[0]
        self.end: Line2D = ax.plot([], [], "o", color=color, markeredgecolor="ink", zorder=6)[0]

    def set_path(self, weights: np.ndarray) -> None:
        """Show the rows of `weights`. A long path keeps its first steps, and some of the rest."""
        later = np.linspace(MOST_STEPS, len(weights) - 1, MOST_STEPS // 4).astype(int)
        if len(weights) > MOST_STEPS + len(later):
            weights = np.concatenate([weights[:MOST_STEPS], weights[later]])
        # Scaling a whole point keeps its direction, which clipping each weight would not.
        points = weights / np.maximum(1, np.abs(weights).max(axis=1, keepdims=True) / FAR)
        few = len(points) <= 40
        self.line.set_data(*points.T)
        self.line.set(marker="o" if few else "", linewidth=2 if len(points) <= 300 else 1)
        self.end.set_data(*points[-1:].T)
