"""Softmax step by step, its regions as it trains, and its weights on the digits."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from course.common.diagram import Node, arrow, canvas, circle, note, tall_box
from course.common.numerals import rounded
from helpers.language import _
from helpers.plots.classes import class_colors, class_styles, legend_above, plot_points
from helpers.plots.confusion import plot_confusion
from helpers.plots.names import short_names
from helpers.plots.regions import plot_regions
from helpers.plots.theme import pale, plain, shades
from helpers.plots.training import loss_curve, plot_loss
from helpers.plots.view import mesh, use_few_ticks

GRID_LINES = 70
LEVELS, DASHES = (0.1, 0.5, 0.9), (":", "-", "--")
MOST_MAPS = 10
SIDE = 8
PITCH = (9, 11.5)  # from one picture to the next, in pixels, with room for a caption


class Bars:
    """One labelled bar for each class; `set` changes their heights."""

    def __init__(self, ax: Axes, title: str, n_classes: int) -> None:
        places = range(1, n_classes + 1)
        self.bars = ax.bar(places, 0, 0.7, color=class_colors(places), edgecolor="ink")
        lifted = offset_copy(ax.transData, ax.get_figure(root=True), y=3, units="points")
        self.labels = [
            ax.text(k, 0, "", ha="center", va="bottom", transform=lifted) for k in places
        ]
        ax.axhline(0, color="ink", linestyle="-", linewidth=1)
        ax.set(title=title, xticks=places, xlabel=_("class k"))
        ax.locator_params("y", nbins=4)

    def set(self, values: ArrayLike) -> None:
        """Give the bars these heights."""
        for bar, label, value in zip(self.bars, self.labels, np.asarray(values), strict=True):
            bar.set_height(value)
            label.set(y=max(value, 0), text=rounded(round(value, 3)))


def plot_steps(scores: np.ndarray, powers: np.ndarray, outputs: np.ndarray) -> Sequence[Axes]:
    """Draw the scores, their exponentials and the probabilities as three bar charts."""
    axes = plt.subplots(1, 3, figsize=(10, 4.2), gridspec_kw={"wspace": 0.08})[1]
    steps = {_("Score z"): scores, "exp(z)": powers, _("Divided by their sum"): outputs}
    for ax, (title, values) in zip(axes, steps.items(), strict=True):
        Bars(ax, title, len(values)).set(values)
        ax.set_ylim(1.15 * min(values.min(), 0), 1.15 * values.max())
    axes[-1].set_ylim(0, 1)
    return axes


def plot_softmax_unit() -> Axes:
    """Draw two features feeding three scores, and the one softmax that joins them."""
    ax = canvas(10, 4.4)
    rows = (3.3, 2.0, 0.7)
    names = ("$x_1$", "$x_2$", "$1$")
    inputs = [circle(ax, (0.7, y), name, fontsize=18) for y, name in zip(rows, names, strict=True)]
    tall_box(ax, (5.3, 7.5), (0.2, 3.8), "ink")
    note(ax, (6.4, 2.7), _("softmax"), fontsize=18)
    note(ax, (6.4, 1.7), r"$\dfrac{e^{z_k}}{\sum_c\, e^{z_c}}$", fontsize=20)
    for k, y in enumerate(rows):
        color = f"class{k}"
        score = circle(ax, (3.9, y), f"$z_{k + 1}$", radius=0.42, color=color, fontsize=18)
        output = circle(ax, (9, y), f"$o_{k + 1}$", radius=0.42, color=color, fontsize=18)
        for source in inputs:
            arrow(ax, source, score, color=color)
        arrow(ax, score, Node((5.3, y)))
        arrow(ax, Node((7.5, y)), output)
    headings = {
        0.7: _("features"),
        2.3: "$W$, $\\mathbf{b}$",
        3.9: _("scores"),
        9: _("probabilities"),
    }
    for x, heading in headings.items():
        note(ax, (x, 4.15), heading, color="muted")
    return ax


def standardised_names(names: Sequence[str]) -> list[str]:
    """Name columns that were standardised, and so have lost their units.

    Examples
    --------
    >>> standardised_names(["mass (g)", "age"]), standardised_names(["x (left)", "x (right)"])
    (['mass (sd)', 'age (sd)'], ['x (left) (sd)', 'x (right) (sd)'])
    """
    bare = [name.partition(" (")[0] for name in names]
    distinct = bare if len(set(bare)) == len(bare) else names
    return [_("{name} (sd)").format(name=name) for name in distinct]


def plot_training_at(
    model: Any, X: pd.DataFrame, y: ArrayLike, epoch: int, class_names: Mapping | None = None
) -> Sequence[Axes]:
    """Draw the regions as they were after `epoch` epochs, beside the loss curve with that point."""
    earlier = copy(model)
    earlier.coef_, earlier.intercept_ = model.history_.weights[epoch], model.history_.bias[epoch]
    left, right = _wide_and_narrow()
    plot_regions(earlier, X, y, ax=left, class_names=class_names, probability=True, legend=False)
    left.set_title(_("Accuracy {accuracy:.2f}").format(accuracy=earlier.score(X, y)))
    plot_loss(model, ax=right, legend=False)
    use_few_ticks(right)
    right.set_xscale("symlog", linthresh=1, linscale=0.4)
    right.xaxis.set_major_formatter("{x:g}")
    right.set(xlim=(-0.2, 1.3 * max(model.n_epochs_, 1)), autoscale_on=False)
    right.set_ylim(right.get_ylim())
    right.plot(
        epoch, loss_curve(model)[1][epoch], "o", color="accent", markersize=12, in_layout=False
    )
    right.set_title(_("Epoch {epoch}").format(epoch=epoch) + f", η = {model.learning_rate}")
    right.set_ylabel(_("cross-entropy + penalty") if model.l2 else _("cross-entropy"))
    legend_above(left, borderpad=0.6)
    return left, right


def _wide_and_narrow() -> Sequence[Axes]:
    return plt.subplots(1, 2, width_ratios=(3, 2), gridspec_kw={"wspace": 0.05})[1]


def plot_probability_maps(
    model: Any, X: pd.DataFrame, y: ArrayLike, class_names: Mapping | None = None
) -> Sequence[Axes]:
    """Draw each class's probability over the plane of two features, in a panel of its own."""
    styles = class_styles(model.classes_, class_names)
    titles = short_names((class_names or {}).get(label, label) for label in model.classes_)
    axes = _panels(len(styles), list(X.columns))
    margin = 0.1 * (X.max() - X.min())
    xs, ys = np.linspace(X.min() - margin, X.max() + margin, GRID_LINES).T
    probabilities = model.predict_proba(pd.DataFrame(mesh(xs, ys), columns=X.columns))
    dots: dict = {"class_names": class_names, "markersize": 4.5, "markeredgewidth": 0.3}
    for ax, style, title, column in zip(
        axes, styles.values(), titles.values(), probabilities.T, strict=False
    ):
        surface = column.reshape(GRID_LINES, -1)
        colors = shades("paper", pale(style.color, 0.5))
        ax.contourf(xs, ys, surface, np.linspace(0, 1, 11), cmap=colors, vmin=0.05, extend="max")
        ax.contour(xs, ys, surface, LEVELS, colors="ink", linewidths=1.3, linestyles=DASHES)
        plot_points(X.to_numpy(), y, ax=ax, legend=False, **dots)
        ax.set_title(f"P({plain(title)})")
        ax.locator_params(nbins=6 if len(axes) <= 6 else 3, steps=[1, 2, 10])
    keys = [
        axes[0].plot([], [], color="ink", linewidth=1.3, linestyle=dash, label=f"P = {level}")[0]
        for level, dash in zip(LEVELS, DASHES, strict=True)
    ]
    handles = [*axes[0].lines[: len(axes)], *keys]
    legend_above(axes[0], handles=handles, ncols=6, handlelength=1.4, borderpad=0.6)
    return axes


def _panels(n_classes: int, features: list[str]) -> list[Axes]:
    """Make a panel for each class, in one row or two, with the features named once for all."""
    count = min(n_classes, MOST_MAPS)
    rows, height = (1, 4.2) if count <= 3 else (2, 5.6)
    figure, grid = plt.subplots(
        rows, -(-count // rows), figsize=(10, height), sharex=True, sharey=True
    )
    for spare in grid.ravel()[count:]:
        spare.remove()
    across, up = map(plain, features)
    if count < n_classes:
        across += "\n" + _("Only the first {count} classes have a map.").format(count=count)
    figure.supxlabel(across, size=plt.rcParams["axes.labelsize"])
    figure.supylabel(up, size=plt.rcParams["axes.labelsize"])
    return list(grid.ravel()[:count])


def plot_misread(X: ArrayLike, y: ArrayLike, predicted: ArrayLike) -> Sequence[Axes]:
    """Draw the confusion matrix, and beside it the first twelve pictures that were misread."""
    left, right = _wide_and_narrow()
    plot_confusion(y, predicted, ax=left)
    pictures, y, predicted = np.asarray(X), np.asarray(y), np.asarray(predicted)
    wrong = np.flatnonzero(y != predicted)[:12]
    captions = [f"{y[i]} → {predicted[i]}" for i in wrong]
    _sheet(right, pictures[wrong], captions, (3, 4), cmap=shades("paper", "ink"))
    right.set_title(_("True → predicted") if len(wrong) else _("No mistakes"))
    return left, right


def plot_weight_pictures(model: Any) -> Axes:
    """Draw the 64 weights of each of ten classes as a picture, all on one scale."""
    figure, ax = plt.subplots(figsize=(10, 4.6))
    reach = np.abs(model.coef_).max() or 1
    # In grey the two ends would look alike, so there the scale runs from light to dark.
    grey = np.ptp(to_rgb("class0")) == 0
    colors = shades("paper", "ink") if grey else shades("class0", "paper", "class4")
    names = [str(label) for label in model.classes_]
    meshes = _sheet(ax, model.coef_, names, (2, 5), cmap=colors, vmin=-reach, vmax=reach)
    figure.colorbar(meshes[0], ax=ax, label=_("weight of the pixel"), shrink=0.85)
    return ax


def _sheet(
    ax: Axes, pictures: np.ndarray, captions: list[str], shape: tuple[int, int], **look: Any
) -> list[QuadMesh]:
    """Lay out captioned pictures in rows. One axes for all is much quicker than one for each."""
    meshes, edges = [], np.arange(SIDE + 1)
    for index, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        left, top = np.multiply(divmod(index, shape[1])[::-1], PITCH)
        pixels = picture.reshape(SIDE, SIDE)
        meshes.append(ax.pcolormesh(left + edges, top + edges, pixels, edgecolors="face", **look))
        ax.add_patch(plt.Rectangle((left, top), SIDE, SIDE, fill=False, color="muted"))
        ax.text(left + SIDE / 2, top - 0.3, caption, ha="center", va="bottom")
    right, bottom = np.multiply(np.subtract(shape[::-1], 1), PITCH) + SIDE + 0.2
    ax.set(xlim=(-0.2, right), ylim=(bottom, -2.5), aspect="equal")
    ax.set_axis_off()
    return meshes
