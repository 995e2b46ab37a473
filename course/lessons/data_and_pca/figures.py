"""The map of machine learning, histograms of the classes, and projections on a direction."""

from math import ceil

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from course.common.densities import bin_edges, class_lines
from course.common.diagram import Node, arrow, box, canvas
from helpers.language import N_, _
from helpers.models.pca import PCA
from helpers.plots.classes import legend_above, plot_points
from helpers.plots.theme import plain
from helpers.plots.view import axes_or_new

# Each entry: its text, its place, its parent, and whether the course passes through it.
TREE = {
    "root": (N_("Machine learning"), (5.0, 5.33), None, True),
    "supervised": (N_("Supervised:\nanswers given"), (1.6, 4.4), "root", True),
    "between": (N_("In between:\npartial answers"), (5.0, 4.4), "root", False),
    "unsupervised": (N_("Unsupervised:\nno answers"), (8.4, 4.4), "root", False),
    "regression": (N_("Regression"), (0.7, 3.2), "supervised", False),
    "classification": (N_("Classification"), (2.35, 3.2), "supervised", True),
    "semi": (N_("Semi-\nsupervised"), (4.05, 3.2), "between", False),
    "reinforcement": (N_("Reinforcement"), (5.8, 3.2), "between", False),
    "clustering": (N_("Clustering"), (7.55, 3.2), "unsupervised", False),
    "reduction": (N_("Dimension\nreduction\n(PCA)"), (9.2, 3.1), "unsupervised", False),
    "categories": (N_("Categorical features"), (1.25, 2.15), "classification", False),
    "numbers": (N_("Numeric features"), (3.9, 2.15), "classification", True),
    "generative": (N_("Generative:\nnaive Bayes (02)"), (1.35, 0.75), "numbers", True),
    "discriminative": (
        N_("Discriminative:\nperceptron to softmax (03–09)"),
        (4.65, 0.75),
        "numbers",
        True,
    ),
}
SECOND_PART = N_(
    "Optional second part:\n12 judging a classifier\n13 beyond the line\n14 a first network"
)


def plot_learning_map() -> Axes:
    """Draw the kinds of machine learning as a tree, with the course's path in heavy lines."""
    ax = canvas(10, 5.6)
    nodes: dict[str, Node] = {}
    for name, (text, place, parent, on_path) in TREE.items():
        color, linewidth = ("accent", 3.2) if on_path else ("muted", 1.2)
        node = nodes[name] = box(ax, place, _(text), color=color)
        assert node.outline is not None
        node.outline.set_linewidth(linewidth)
        if parent:
            arrow(ax, nodes[parent], node, color=color, linewidth=linewidth)
    further = box(ax, (8.5, 0.75), _(SECOND_PART), color="accent", multialignment="left")
    assert further.outline is not None
    further.outline.set_linestyle("--")
    arrow(ax, nodes["discriminative"], further, color="accent")
    return ax


class Shadows:
    """Two-column data on `ax`, a line through its mean, and each sample's shadow on the line."""

    def __init__(self, X: pd.DataFrame, y: ArrayLike, ax: Axes) -> None:
        self.points = X.to_numpy(dtype=float)
        self.mean = self.points.mean(axis=0)
        self.reach = 1.06 * np.linalg.norm(self.points - self.mean, axis=1).max()
        plot_points(X, y, ax=ax, legend=False, markersize=5.5, alpha=0.35)
        labels = np.asarray(y)
        self.members = [labels == label for label in np.unique(labels)]
        for samples in ax.lines[-len(self.members) :]:
            samples.set_label("")  # the legend shows the strong colours of the shadows
        plot_points(X, y, ax=ax, legend=False, markersize=6, markeredgewidth=0.2, zorder=5)
        self.dots = ax.lines[-len(self.members) :]
        xlim, ylim = np.add.outer(self.mean, [-self.reach, self.reach])
        ax.set(xlim=xlim, ylim=ylim, aspect="equal")
        (self.drops,) = ax.plot([], [], "-", color="muted", linewidth=0.5, alpha=0.6)
        (self.line,) = ax.plot([], [], "-", color="accent", linewidth=1.4, zorder=4)
        self.line.set_label(_("line of projection"))

    def turn(self, direction: np.ndarray) -> float:
        """Point the line along the unit vector `direction`, and return the shadows' variance."""
        positions = (self.points - self.mean) @ direction
        shadows = self.mean + np.outer(positions, direction)
        breaks = np.full_like(shadows, np.nan)  # one broken line is far quicker than many lines
        self.drops.set_data(np.stack([self.points, shadows, breaks], axis=1).reshape(-1, 2).T)
        self.line.set_data((self.mean + np.outer([-self.reach, self.reach], direction)).T)
        for dots, members in zip(self.dots, self.members, strict=True):
            dots.set_data(shadows[members].T)
        return float(positions.var())


def plot_shadows(
    X: pd.DataFrame, y: ArrayLike, direction: ArrayLike, *, ax: Axes | None = None
) -> Axes:
    """Draw the shadows of two-column `X` along `direction`; the title gives their variance."""
    ax = axes_or_new(ax)
    unit = np.asarray(direction, dtype=float) / np.linalg.norm(np.asarray(direction))
    variance = Shadows(X, y, ax).turn(unit)
    title = _("At {angle:.0f}°, the variance is {variance:.2f}")
    ax.set_title(title.format(angle=angle_of(unit), variance=variance))
    return ax


def angle_of(direction: np.ndarray) -> float:
    """Return the angle of the line along `direction`, from 0 up to 180 degrees."""
    return float(np.degrees(np.arctan2(direction[1], direction[0])) % 180)


def plot_components(pca: PCA, X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw `X` on the first two components of `pca`; each axis states its share of the variance."""
    ax = plot_points(pca.transform(X)[:, :2], y, ax=axes_or_new(ax), legend=False)
    label = _("PC{number} ({share:.1%} of the variance)")
    first, second = pca.explained_variance_ratio_[:2]
    ax.set(xlabel=label.format(number=1, share=first), ylabel=label.format(number=2, share=second))
    return ax


def plot_explained_variance(pca: PCA, *, ax: Axes | None = None) -> Axes:
    """Draw a bar for the share of the variance that each component of `pca` explains."""
    ax = axes_or_new(ax)
    shares = pca.explained_variance_ratio_
    numbers = np.arange(1, len(shares) + 1)
    ax.bar_label(ax.bar(numbers, shares, color="muted"), fmt="{:.1%}", fontsize=13, padding=2)
    ax.set(xticks=numbers, xlabel=_("component"), ylabel=_("explained variance"), ylim=(0, 1.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_histograms(X: pd.DataFrame, y: ArrayLike) -> Figure:
    """Draw a panel for each column of `X`, with a histogram for each class; a row has one scale."""
    n_features = X.shape[1]
    crowded = n_features > 4
    columns = 5 if crowded else min(n_features, 2)
    figure = plt.figure(figsize=(10, 5.6), layout="none")  # fitting 13 panels doubles the time
    figure.subplots_adjust(
        left=0.08, right=0.975, bottom=0.1, top=0.92, wspace=0.17, hspace=0.54 if crowded else 0.3
    )
    labels, lines = np.asarray(y), class_lines(np.unique(y))
    for j in range(n_features):
        ax = figure.add_subplot(ceil(n_features / columns), columns, j + 1)
        values = X.iloc[:, j].to_numpy(dtype=float)
        edges = bin_edges(values, 12 if crowded else 24)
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
