"""Models side by side: regions, learning curves, and the effect of a prior."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.classes import MARKERS, class_styles, legend_above, legend_beside
from helpers.plots.regions import plot_regions
from helpers.plots.theme import DASHES, plain


def plot_rivals(
    models: Mapping[str, Any], X: ArrayLike, y: ArrayLike, *, legend: bool = True
) -> np.ndarray:
    """Draw the regions of each fitted model under its title, and return the axes."""
    height = 4.8 if len(models) <= 3 else 3.8
    axes = plt.subplots(1, len(models), sharex=True, sharey=True, figsize=(10, height))[1]
    for ax, (title, model) in zip(axes, models.items(), strict=True):
        plot_regions(model, X, y, ax=ax, legend=False)
        ax.set_title(title, size=15)
        ax.label_outer()
        if len(models) > 2:
            plt.setp(ax.lines, markersize=4.5, markeredgewidth=0.4)
    if legend:
        legend_above(axes[0])
    return axes


def plot_learning_curves(
    panels: Mapping[str, pd.DataFrame], limits: Mapping[str, Sequence[float]] | None = None
) -> np.ndarray:
    """Draw mean test error against training size, with one standard error either side.

    Each panel has a column a model and a row a run, indexed by its size. `limits` gives a panel a
    level line for each model.
    """
    axes = plt.subplots(1, len(panels), sharey=True, squeeze=False, figsize=(10, 4.6))[1][0]
    for ax, (title, errors) in zip(axes, panels.items(), strict=True):
        runs = errors.groupby(level=0)
        means, doubts = runs.mean(), runs.sem().fillna(0)
        for index, name in enumerate(errors):
            mean, doubt, look = means[name], doubts[name], curve_look(index)
            ax.plot(mean, label=plain(name), **look)
            band = mean - doubt, mean + doubt
            ax.fill_between(mean.index, *band, color=look["color"], alpha=0.18, linewidth=0)
        for index, limit in enumerate((limits or {}).get(title, [])):
            label = None if index else _("limit")
            ax.axhline(limit, color=f"C{index}", linestyle=":", linewidth=1.8, label=label)
        size_axis(ax, list(means.index))
        ax.set(title=plain(title), xmargin=0.1)
    axes[0].set_ylabel(_("test error"))
    legend_above(axes[0])
    return axes


def curve_look(index: int) -> dict:
    """Return the colour, dashes and marker of a model's learning curve."""
    slot = index % len(DASHES)
    return {"color": f"C{index}", "linestyle": DASHES[slot], "marker": MARKERS[slot]}


def size_axis(ax: Axes, sizes: Sequence[int]) -> None:
    """Make the x axis a logarithmic count of training samples."""
    ax.set(xscale="log", xlabel=_("training samples"))
    ticks = sizes[:: 1 + len(sizes) // 7]
    ax.set_xticks(ticks, map(str, ticks))
    ax.minorticks_off()


def plot_prior_shift(
    grid: ArrayLike,
    curves: Mapping[str, Any],
    x: pd.Series,
    y: ArrayLike,
    class_names: Mapping | None = None,
) -> Axes:
    """Draw probabilities of the second class along `grid`, over the samples of the feature `x`."""
    ax = plt.subplots(figsize=(10, 4.6))[1]
    styles = class_styles(np.unique(y), class_names)
    for level, (label, style) in zip((-0.06, 1.06), styles.items(), strict=True):
        own = x[np.asarray(y) == label]
        look: dict = {"marker": style.marker, "color": style.color, "markersize": 6, "alpha": 0.5}
        ax.plot(own, np.full(len(own), level), linestyle="none", label=style.name, **look)
    for name, probabilities in curves.items():
        ax.plot(grid, probabilities, label=plain(name))
    ax.axhline(0.5, color="faint", linestyle="-", linewidth=1.5, zorder=1)
    ax.set(xlabel=plain(x.name), ylabel=f"P({style.name})", yticks=[0, 0.5, 1])
    legend_beside(ax)
    return ax
