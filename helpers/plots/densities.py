"""How each class is distributed: histograms, and the densities of a fitted naive Bayes model."""

from collections.abc import Iterable
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from scipy.stats import norm

from helpers.language import _
from helpers.models.naive_bayes import GaussianNB
from helpers.plots.classes import class_colors, class_styles, legend_above
from helpers.plots.theme import DASHES, plain
from helpers.plots.view import axes_or_new


def plot_histograms(X: pd.DataFrame, y: ArrayLike) -> Figure:
    """Draw a panel for each column of `X`, with a histogram for each class; a row has one scale."""
    n_features = X.shape[1]
    crowded = n_features > 4
    columns = 5 if crowded else min(n_features, 2)
    figure = plt.figure(figsize=(10, 5.6), layout="none")  # fitting 13 panels doubles the time
    figure.subplots_adjust(
        left=0.08, right=0.975, bottom=0.1, top=0.92, wspace=0.17, hspace=0.54 if crowded else 0.3
    )
    labels, lines = np.asarray(y), _class_lines(np.unique(y))
    for j in range(n_features):
        ax = figure.add_subplot(ceil(n_features / columns), columns, j + 1)
        values = X.iloc[:, j].to_numpy(dtype=float)
        edges = _bin_edges(values, 12 if crowded else 24)
        for label, line in lines.items():
            counts = np.histogram(values[labels == label], edges)[0]
            ax.stairs(counts, edges, fill=True, color=line["color"], alpha=0.25, linewidth=0)
            ax.stairs(counts, edges, linewidth=1.8, **line)
        ax.set_xlabel(plain(X.columns[j]), fontsize=13 if crowded else None, labelpad=1)
        if crowded:
            ax.xaxis.set_major_locator(MaxNLocator(2, steps=[1, 2, 4, 5, 8]))
        ax.yaxis.set_major_locator(MaxNLocator(2 if crowded else 4, steps=[1, 2, 5], integer=True))
        ax.yaxis.set_visible(j % columns == 0)  # one scale serves the row, and ticks are slow
    for first in range(0, n_features, columns):
        row = figure.axes[first : first + columns]
        plt.setp(row, ylim=(0, 1.05 * max(ax.dataLim.y1 for ax in row)))
    figure.supylabel(_("number of samples"), x=0.008, fontsize=15)
    legend_above(figure.axes[0])
    return figure


def plot_densities(
    model: GaussianNB, X: pd.DataFrame, y: ArrayLike, *, ax: Axes | None = None
) -> Axes:
    """Draw each class's density over its histogram, for a model of the single column of `X`."""
    ax = axes_or_new(ax)
    values, labels = X.iloc[:, 0].to_numpy(dtype=float), np.asarray(y)
    grid, edges = _grid(values), _bin_edges(values, 30)
    for k, (label, line) in enumerate(_class_lines(model.classes_).items()):
        if (labels == label).any():
            heights = np.histogram(values[labels == label], edges, density=True)[0]
            ax.stairs(heights, edges, fill=True, color=line["color"], alpha=0.25, linewidth=0)
        ax.plot(grid, norm.pdf(grid, model.theta_[k], np.sqrt(model.var_[k])), **line)
    ax.set(xlabel=plain(X.columns[0]), ylabel=_("density"))
    ax.margins(x=0)
    return ax


def plot_posteriors(model: GaussianNB, X: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw the posterior of each class, for a model fitted on the single column of `X`."""
    ax = axes_or_new(ax)
    grid = _grid(X.iloc[:, 0].to_numpy(dtype=float))
    posteriors = model.predict_proba(pd.DataFrame(grid, columns=X.columns))
    for posterior, line in zip(posteriors.T, _class_lines(model.classes_).values(), strict=True):
        ax.plot(grid, posterior, **line)
    ax.set(xlabel=plain(X.columns[0]), ylabel=_("posterior"), ylim=(-0.04, 1.04))
    ax.margins(x=0)
    return ax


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


def _class_lines(classes: Iterable) -> dict[Any, dict[str, Any]]:
    return {
        label: {"label": style.name, "color": style.color, "linestyle": DASHES[k % len(DASHES)]}
        for k, (label, style) in enumerate(class_styles(classes).items())
    }


def _grid(values: np.ndarray) -> np.ndarray:
    margin = 0.1 * np.ptp(values)
    return np.linspace(values.min() - margin, values.max() + margin, 500)


def _bin_edges(values: np.ndarray, most: int) -> np.ndarray:
    # Rounded data makes false peaks unless every bin spans the same number of possible values.
    gaps = np.diff(np.unique(values))
    resolution = gaps.min() if gaps.size else 1.0
    span = np.ptp(values) + resolution
    width = resolution * ceil(round(span / resolution / most, 6))
    return values.min() - resolution / 2 + width * np.arange(ceil(round(span / width, 6)) + 1)
