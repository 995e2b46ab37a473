"""How each class is distributed: the parts that several lessons draw."""

from collections.abc import Iterable
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse

from helpers.models.naive_bayes import GaussianNB
from helpers.plots.classes import class_colors, class_styles
from helpers.plots.theme import DASHES
from helpers.plots.view import axes_or_new


def plot_ellipses(model: GaussianNB, *, ax: Axes | None = None) -> Axes:
    """Draw each class's density in two features, as rings 1 and 2 standard deviations out."""
    ax = axes_or_new(ax)
    colors = class_colors(model.classes_)
    for mean, variances, color in zip(model.theta_, model.var_, colors, strict=True):
        for radius in (1, 2):
            width, height = 2 * radius * np.sqrt(variances)
            ring = Ellipse(mean, width, height, fill=False, color=color, linestyle="--")
            ring.set(linewidth=2, zorder=2.5)
            ax.add_patch(ring)
    return ax


def class_lines(classes: Iterable) -> dict[Any, dict[str, Any]]:
    return {
        label: {"label": style.name, "color": style.color, "linestyle": DASHES[k % len(DASHES)]}
        for k, (label, style) in enumerate(class_styles(classes).items())
    }


def bin_edges(values: np.ndarray, most: int) -> np.ndarray:
    # Rounded data makes false peaks unless every bin spans the same number of possible values.
    gaps = np.diff(np.unique(values))
    resolution = gaps.min() if gaps.size else 1.0
    span = np.ptp(values) + resolution
    width = resolution * ceil(round(span / resolution / most, 6))
    return values.min() - resolution / 2 + width * np.arange(ceil(round(span / width, 6)) + 1)
