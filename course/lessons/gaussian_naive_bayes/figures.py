"""Normal densities, the posteriors that they give, and the likelihood of their parameters."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from scipy.stats import norm

from course.common.densities import bin_edges, class_lines
from helpers.language import _
from helpers.models.naive_bayes import GaussianNB
from helpers.plots.classes import legend_above
from helpers.plots.theme import pale, plain, shades
from helpers.plots.view import axes_or_new

DROPS = np.array([32, 16, 8, 4, 2, 1, 0.25])  # of the contours, below the highest log-likelihood


def plot_densities(
    model: GaussianNB,
    X: pd.DataFrame,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    class_names: Mapping | None = None,
) -> Axes:
    """Draw each class's density over its histogram, for a model of the single column of `X`."""
    ax = axes_or_new(ax)
    values, labels = X.iloc[:, 0].to_numpy(dtype=float), np.asarray(y)
    grid, edges = _grid(values), bin_edges(values, 30)
    for k, (label, line) in enumerate(class_lines(model.classes_, class_names).items()):
        if (labels == label).any():
            heights = np.histogram(values[labels == label], edges, density=True)[0]
            ax.stairs(heights, edges, fill=True, color=line["color"], alpha=0.25, linewidth=0)
        ax.plot(grid, norm.pdf(grid, model.theta_[k], np.sqrt(model.var_[k])), **line)
    ax.set(xlabel=plain(X.columns[0]), ylabel=_("density"))
    ax.margins(x=0)
    return ax


def plot_posteriors(
    model: GaussianNB,
    X: pd.DataFrame,
    *,
    ax: Axes | None = None,
    class_names: Mapping | None = None,
) -> Axes:
    """Draw the posterior of each class, for a model fitted on the single column of `X`."""
    ax = axes_or_new(ax)
    grid = _grid(X.iloc[:, 0].to_numpy(dtype=float))
    posteriors = model.predict_proba(pd.DataFrame(grid, columns=X.columns))
    lines = class_lines(model.classes_, class_names).values()
    for posterior, line in zip(posteriors.T, lines, strict=True):
        ax.plot(grid, posterior, **line)
    ax.set(
        xlabel=plain(X.columns[0]), ylabel=_("posterior"), ylim=(-0.04, 1.04), yticks=[0, 0.5, 1]
    )
    ax.margins(x=0)
    return ax


def _grid(values: np.ndarray) -> np.ndarray:
    margin = 0.1 * np.ptp(values)
    return np.linspace(values.min() - margin, values.max() + margin, 500)


def plot_normals(*normals: tuple[float, float]) -> Axes:
    """Draw a normal density for each (μ, σ), and shade the first within one σ of its mean."""
    ax = plt.subplots()[1]
    means, spreads = np.transpose(normals)
    grid = np.linspace((means - 3 * spreads).min(), (means + 3 * spreads).max(), 500)
    for mean, spread in normals:
        label = rf"$\mu = {mean:g},\ \sigma = {spread:g}$"
        ax.plot(grid, norm.pdf(grid, mean, spread), label=label)
    middle = np.linspace(means[0] - spreads[0], means[0] + spreads[0], 100)
    heights = norm.pdf(middle, means[0], spreads[0])
    ax.fill_between(middle, heights, color=pale("C0"), linewidth=0)
    ax.text(means[0], 0.4 * heights.max(), f"{norm.cdf(1) - norm.cdf(-1):.0%}", ha="center")
    ax.set(xlabel="$x$", ylabel=_("density"), ylim=(0, None))
    ax.legend(loc="upper right")
    return ax


def log_likelihood(x: np.ndarray, mean: ArrayLike, spread: ArrayLike) -> np.ndarray:
    """Return the log-likelihood of the sample `x`, for numbers or whole grids of μ and σ."""
    return norm.logpdf(x, np.expand_dims(mean, -1), np.expand_dims(spread, -1)).sum(axis=-1)


def plausible_ranges(x: np.ndarray) -> tuple[tuple[float, float], tuple[float, float]]:
    """Return ranges of μ and of σ that hold the hill of the likelihood of `x`."""
    if len(np.unique(x)) < 2:
        message = _(
            "The likelihood has no peak unless the sample holds two different values: it grows "
            "without limit as σ shrinks. Use more measurements."
        )
        raise ValueError(message)
    mean, spread = x.mean(), x.std()
    return (mean - 1.5 * spread, mean + 1.5 * spread), (0.5 * spread, 2.5 * spread)


def plot_likelihood_contours(x: np.ndarray, *, ax: Axes) -> Axes:
    """Draw the log-likelihood of the sample `x` over μ and σ, as a contour map."""
    means, spreads, heights = _landscape(x)
    levels = heights.max() - DROPS
    colors = [pale("C0", strength) for strength in np.linspace(0.04, 0.5, len(levels))]
    ax.contourf(means, spreads, heights, [*levels, heights.max() + 1], colors=colors)
    look: dict = {"colors": "muted", "linewidths": 0.8, "linestyles": "-"}
    contours = ax.contour(means, spreads, heights, levels, **look)
    # The top ring is too small to hold a label, and the lowest lie in the corners.
    ax.clabel(
        contours,
        levels[2:-1],
        fmt=lambda level: f"{level:.1f}".replace("-", "−"),
        colors="ink",
        fontsize=13,
    )
    ax.set(xlabel=_(r"mean $\mu$"), ylabel=_(r"standard deviation $\sigma$"))
    return ax


def plot_likelihood_surface(x: np.ndarray, peak: tuple[float, float]) -> Figure:
    """Draw the likelihood of `x` as a hill and its logarithm as a map, marking (μ, σ) = `peak`."""
    figure = plt.figure()
    hill: Any = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    means, spreads, heights = _landscape(x)
    top = heights.max()
    colormap = shades(pale("C0", 0.08), pale("C0", 0.8))
    surface = {"rcount": 30, "ccount": 30, "edgecolor": "muted", "linewidth": 0.25}
    hill.plot_surface(means, spreads, np.exp(heights - top), cmap=colormap, **surface)
    star: dict[str, Any] = {"marker": "*", "color": "accent", "markersize": 20, "linestyle": "none"}
    hill.plot(*peak, np.exp(log_likelihood(x, *peak) - top), markeredgecolor="paper", **star)
    hill.set(xlabel=r"$\mu$", ylabel=r"$\sigma$", zticks=[], title=_("Likelihood"))
    hill.grid(False)
    hill.xaxis.set_rotate_label(False)
    hill.yaxis.set_rotate_label(False)
    for axis in (hill.xaxis, hill.yaxis):
        axis.set_major_locator(MaxNLocator(4))
        axis.labelpad = 10
    for axis in (hill.xaxis, hill.yaxis, hill.zaxis):
        axis.set_pane_color("none")
    hill.zaxis.line.set_color("none")

    plan = plot_likelihood_contours(x, ax=figure.add_subplot(1, 2, 2))
    plan.plot(*peak, markeredgecolor="paper", label=_("result of the formulas"), **star)
    legend_above(plan)
    plan.set_title(_("Log-likelihood, from above"))
    return figure


def _landscape(x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    means, spreads = np.meshgrid(*(np.linspace(*ends, 121) for ends in plausible_ranges(x)))
    return means, spreads, log_likelihood(x, means, spreads)
