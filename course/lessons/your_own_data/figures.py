"""The pictures of lesson 11, which must cope with any table's names, classes and size."""

from collections.abc import Iterable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from pandas.api.types import is_numeric_dtype

from course.common.folds import plot_folds
from course.common.numerals import numeral
from helpers.language import _
from helpers.plots.classes import class_styles, legend_above, plot_points
from helpers.plots.names import name_columns, short_names, tick_labels
from helpers.plots.regions import plot_regions
from helpers.plots.theme import pale, plain, shades

MOST_BARS = 14
MOST_PANELS = 6
MOST_WEIGHTS = 10


def plot_class_sizes(y: pd.Series, drawn: Iterable) -> Axes:
    """Draw a bar for each class, in its own colour if it is among those `drawn` later."""
    counts = y.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    shown, styles = counts.iloc[:MOST_BARS], class_styles(sorted(drawn))
    ax = plt.subplots(figsize=(10, min(5.2, 1.6 + 0.5 * len(shown))))[1]
    colors = [styles[label].color if label in styles else "faint" for label in shown.index]
    bars = ax.barh(range(len(shown)), shown, color=colors, edgecolor="ink", linewidth=0.6)
    ax.bar_label(bars, [f"{count:,}" for count in shown], padding=4, size=13)
    ax.set_yticks(range(len(shown)), tick_labels(shown.index, 28))
    ax.set(xlabel=_("rows"), title=tick_labels([y.name], 50)[0], xmargin=0.1)
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    ax.invert_yaxis()
    if len(shown) < len(counts):
        label = _("rows (the {shown} largest of {total} classes)")
        ax.set_xlabel(label.format(shown=len(shown), total=len(counts)))
    return ax


def plot_columns(X: pd.DataFrame, y: pd.Series) -> Figure:
    """Draw the first few columns: how the rows of each class are spread over their values."""
    names = tick_labels(X.columns[:MOST_PANELS], 22)
    n_columns = 2 if len(names) == 4 else min(len(names), 3)
    figure = plt.figure(figsize=(10, 5.6 if len(names) > 3 else 4))
    styles = class_styles(np.unique(y), short_names(np.unique(y)))
    for j, name in enumerate(names):
        ax = figure.add_subplot(-(-len(names) // n_columns), n_columns, j + 1)
        draw = _draw_ranges if is_numeric_dtype(X.iloc[:, j]) else _draw_shares
        draw(ax, X.iloc[:, j], y, styles)
        ax.set_title(name, size=14)
        ax.set_ylim(len(styles) - 0.4, -0.6)
        ax.set_yticks(range(len(styles)), [style.name for style in styles.values()])
        ax.tick_params(labelleft=j % n_columns == 0)
    if X.shape[1] > len(names):
        note = _("the first {shown} of {total} features")
        figure.supxlabel(note.format(shown=len(names), total=X.shape[1]), size=13, color="muted")
    return figure


def _draw_ranges(ax: Axes, column: pd.Series, y: pd.Series, styles: Mapping) -> None:
    for k, (label, style) in enumerate(styles.items()):
        low, first, median, third, high = column[y == label].quantile([0, 0.25, 0.5, 0.75, 1])
        ax.hlines(k, low, high, color="muted", linewidth=1.2)
        ax.hlines(k, first, third, color=pale(style.color, 0.6), linewidth=10)
        ax.plot(median, k, marker=style.marker, color=style.color, markeredgecolor="ink")
    ax.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10], min_n_ticks=2))


def _draw_shares(ax: Axes, column: pd.Series, y: pd.Series, styles: Mapping) -> None:
    values = column.astype(object).fillna(_("(gap)"))
    commonest = values.value_counts().sort_index().nlargest(4).index
    if values.nunique() > len(commonest):
        values = values.where(values.isin(commonest[:-1]), _("(other)"))
    shares = pd.crosstab(y, values, normalize="index")
    for k, (label, style) in enumerate(styles.items()):
        places = range(shares.shape[1]), [k] * shares.shape[1]
        areas = shares.loc[label] * min(900, 9000 / len(styles) ** 2)
        ax.scatter(*places, areas, color=style.color, edgecolors="ink", linewidths=0.6)
    texts = tick_labels(shares.columns, 11)
    name_columns(ax, texts, room=18)
    ax.set_xlim(-0.6, len(texts) - 0.4)


def plot_projection(points: pd.DataFrame, y: pd.Series) -> Axes:
    """Draw the rows on two components, or, if there is only one, on a line for each class."""
    names, ax = short_names(np.unique(y)), plt.subplots()[1]
    if points.shape[1] == 1:
        points = points.assign(row=pd.Index(names).get_indexer(y))
        plot_points(points, y, ax=ax, class_names=names, legend=False)
        ax.set_yticks(range(len(names)), map(plain, names.values()))
        ax.set(ylabel="", ylim=(-0.6, len(names) - 0.4))
    else:
        plot_points(points, y, ax=ax, class_names=names)
    return ax


def plot_fold_scores(scores: pd.DataFrame, balanced: pd.DataFrame) -> Figure:
    """Draw two measures of each model (a column; the baseline first) in each fold (a row)."""
    measures = {_("accuracy"): scores, _("balanced accuracy"): balanced}
    axes = plot_folds(pd.concat(measures, axis=1))
    for ax, table in zip(axes, measures.values(), strict=True):
        baseline = table.iloc[:, 0].mean()
        ax.axvline(baseline, color="ink", linestyle="--", linewidth=1.2, label=_("baseline"))
        ax.set_xlabel(_("on held-out rows"))
        ax.locator_params("x", nbins=4)
    figure = axes[0].figure
    figure.legends[0].remove()  # it was made before the baseline
    legend_above(axes[0], markerscale=0.7)  # at full height, the mean's bar reaches a title
    return figure


def plot_region_panels(models: Mapping[str, Any], points: pd.DataFrame, y: pd.Series) -> Figure:
    """Draw the regions of four fitted models, with one legend."""
    figure, axes = plt.subplots(2, 2, figsize=(10, 5.6), sharex=True, sharey=True)
    names = short_names(np.unique(y), 16)
    size = np.interp(len(y), [400, 1500], [5, 2.2])  # a crowd must not hide the boundaries
    for ax, (title, model) in zip(axes.flat, models.items(), strict=True):
        plot_regions(model, points, y, ax=ax, class_names=names, legend=False)
        for line in ax.lines:
            line.set(markersize=size, markeredgewidth=size / 12)
        ax.set_title(title, size=14)
        ax.set(xlabel="", ylabel="")
        ax.label_outer()
    for name_axis, name in zip((figure.supxlabel, figure.supylabel), points, strict=False):
        name_axis(plain(name), size=14)
    handles = axes[0, 0].lines[: len(names)]
    figure.legend(handles=handles, loc="outside right center", markerscale=9 / size)
    return figure


def plot_weights(model: Any, features: Iterable[str]) -> Axes:
    """Draw the largest weights of a fitted linear model: a row a feature, a column a class."""
    classes = model.classes_[-len(model.coef_) :]  # a binary model has the second class's alone
    weights = pd.DataFrame(model.coef_.T, list(features), classes)
    shown = weights.loc[weights.abs().max(axis=1).round(6).nlargest(MOST_WEIGHTS).index]
    ax = plt.subplots(figsize=(10, min(5.6, 2.4 + 0.4 * len(shown))))[1]
    reach = np.abs(shown.to_numpy()).max() or 1
    colors = shades(pale("class0", 0.5), "paper", pale("class4", 0.5))  # as in lesson 08
    edges = np.arange(len(classes) + 1) - 0.5, np.arange(len(shown) + 1) - 0.5
    ax.pcolormesh(*edges, shown, cmap=colors, vmin=-reach, vmax=reach, edgecolors="faint", lw=0.8)
    for (j, k), weight in np.ndenumerate(shown):
        text = numeral(weight, "+z.2f")
        ax.text(k, j, text, ha="center", va="center_baseline", size=14)
    name_columns(ax, tick_labels(classes, 20), room=50)
    ax.set_yticks(range(len(shown)), tick_labels(shown.index, 28))
    ax.invert_yaxis()
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    label = _("weight in the score of each class")
    if len(shown) < len(weights):
        label = _("weight in the score of each class ({shown} of {total} features)")
    ax.set_xlabel(label.format(shown=len(shown), total=len(weights)))
    return ax
