"""How each class is distributed: the parts that several lessons draw."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Ellipse

from helpers.models.naive_bayes import GaussianNB
from helpers.plots.classes import class_colors, class_styles, legend_beside
from helpers.plots.theme import DASHES
from helpers.plots.view import axes_or_new


def plot_ellipses(
    model: GaussianNB,
    *,
    ax: Axes | None = None,
    class_names: Mapping | None = None,
    covariance: np.ndarray | None = None,
    label: str = "",
) -> Axes:
    """Draw each class's density in two features, as rings 1 and 2 standard deviations out.

    A `covariance` matrix, shared by the classes, replaces the model's variances and tilts the
    rings. `label` names them in the legend.
    """
    ax = axes_or_new(ax)
    colors = class_colors(model.classes_, class_names)
    for mean, variances, color in zip(model.theta_, model.var_, colors, strict=True):
        angle, spreads = _axes(np.diag(variances) if covariance is None else covariance)
        # Halfway to the ink, a ring stands out from its own region, in greyscale too.
        shade = np.mean([to_rgb(color), to_rgb("ink")], axis=0)
        for radius in (1, 2):
            width, height = 2 * radius * spreads
            ring = Ellipse(mean, width, height, angle=angle, fill=False, color=shade)
            ring.set(linestyle="--", linewidth=2, zorder=2.5)
            ax.add_patch(ring)
    if label:
        ax.plot([], [], "--", color="ink", linewidth=2, label=label)
        if ax.get_legend():
            legend_beside(ax)
    return ax


def _axes(covariance: np.ndarray) -> tuple[float, np.ndarray]:
    """Return the tilt in degrees of a density's axes, and its standard deviation along each."""
    (across, both), (_both, up) = covariance
    angle = np.arctan2(2 * both if across >= up else -2 * both, abs(across - up)) / 2
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.degrees(angle), np.sqrt(np.diag(turn.T @ covariance @ turn))


def class_lines(classes: Iterable, names: Mapping | None = None) -> dict[Any, dict[str, Any]]:
    return {
        label: {"label": style.name, "color": style.color, "linestyle": DASHES[k % len(DASHES)]}
        for k, (label, style) in enumerate(class_styles(classes, names).items())
    }


def bin_edges(values: np.ndarray, most: int) -> np.ndarray:
    # Rounded data makes false peaks unless every bin spans the same number of possible values.
    gaps = np.diff(np.unique(values))
    resolution = gaps.min() if gaps.size else 1.0
    span = np.ptp(values) + resolution
    width = resolution * ceil(round(span / resolution / most, 6))
    return values.min() - resolution / 2 + width * np.arange(ceil(round(span / width, 6)) + 1)
