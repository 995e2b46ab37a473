"""How a class looks: one colour and one marker, wherever it is drawn."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.plots.theme import ensure_theme, plain
from helpers.plots.view import keep_in_figure

MARKERS = "os^DvP<X>ph*"
# The course's own classes keep their look when a lesson leaves one out or renames them to ±1.
FAMILIES = (
    ("setosa", "versicolor", "virginica"),
    ("Barbera", "Barolo", "Grignolino"),
    ("Adelie", "Chinstrap", "Gentoo"),
)


class ClassStyle(NamedTuple):
    """The text, colour and marker of one class."""

    name: str
    color: str
    marker: str


def class_styles(classes: Iterable, names: Mapping | None = None) -> dict[Any, ClassStyle]:
    """Give each label of `classes` its style; `names` maps labels to the text shown for them.

    Examples
    --------
    >>> class_styles([-1, 1], {-1: "versicolor (-1)", 1: "setosa (+1)"})[1]
    ClassStyle(name='setosa (+1)', color='class0', marker='o')
    """
    ensure_theme()
    texts = {label: plain((names or {}).get(label, label)) for label in classes}
    words = [text.partition(" ")[0] for text in texts.values()]
    slots = list(range(len(words)))
    for family in FAMILIES:
        if len(set(words) & set(family)) == len(words):
            slots = [family.index(word) for word in words]
    count = len(MARKERS)
    return {
        # Past twelve classes the colours come round again, each time with other markers.
        label: ClassStyle(text, f"class{slot % count}", MARKERS[(slot + slot // count) % count])
        for (label, text), slot in zip(texts.items(), slots, strict=True)
    }


def class_colors(classes: Iterable, names: Mapping | None = None) -> list[str]:
    """Return the colour of each of `classes`, in order."""
    return [style.color for style in class_styles(classes, names).values()]


def plot_points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    classes: Iterable | None = None,
    class_names: Mapping | None = None,
    legend: bool = True,
    **marker_options: Any,
) -> Axes:
    """Draw the samples of a two-column `X`, each in the colour and marker of its class.

    `classes` lists all the classes, in case `y` lacks some. A DataFrame names the axes.
    """
    ensure_theme()
    ax = ax or plt.gca()
    points, labels = np.asarray(X, dtype=float), np.asarray(y)
    size = float(np.interp(np.log10(len(points)), [2.2, 4], [7.5, 3]))  # crowds get small markers
    options: dict = {"markersize": size, "markeredgewidth": size / 12, "zorder": 3} | marker_options
    styles = class_styles(np.unique(labels) if classes is None else classes, class_names)
    markers = [
        ax.plot(
            *points[labels == label].T,
            linestyle="none",
            marker=style.marker,
            color=style.color,
            markeredgecolor="ink",
            label=style.name,
            **options,
        )[0]
        for label, style in styles.items()
    ]
    if isinstance(X, pd.DataFrame):
        ax.set(xlabel=plain(X.columns[0]), ylabel=plain(X.columns[1]))
    if legend:
        legend_beside(ax, handles=markers)
    return ax


def plot_rings(ax: Axes, groups: Mapping[str, np.ndarray]) -> list[Line2D]:
    """Ring the points of each group, and return the rings for a legend."""
    look: dict = {"linestyle": "none", "markersize": 14, "mfc": "none", "mew": 1.6, "zorder": 3.5}
    return [
        ax.plot(*points.T, marker=marker, color="accent", label=plain(name), **look)[0]
        for (name, points), marker in zip(groups.items(), cycle("osD"))
    ]


def legend_beside(ax: Axes, **options: Any) -> Legend:
    """Put the legend to the right of `ax`, where it covers no data."""
    legend = ax.legend(loc="upper left", bbox_to_anchor=(1, 1), **options)
    keep_in_figure(ax, legend)
    return legend


def legend_above(ax: Axes, **options: Any) -> Legend:
    """Put the legend of `ax` in a row above the whole figure, to serve all its panels."""
    handles = options.pop("handles", None) or ax.get_legend_handles_labels()[0]
    options.setdefault("ncols", min(len(handles), 4))
    return ax.figure.legend(handles=handles, loc="outside upper center", **options)
