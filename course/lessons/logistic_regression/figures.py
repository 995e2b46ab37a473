"""Pictures for lesson 06: the sigmoid, its losses, and fits to a single feature."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.classes import legend_above, plot_points
from helpers.plots.theme import pale, plain
from helpers.plots.training import loss_curve, run_label


def named_in_sd(X: pd.DataFrame) -> pd.DataFrame:
    """Rename standardised columns for the axes: "length (cm)" becomes "length (sd)"."""
    bare = [re.sub(r"\s*\([^()]*\)$", "", name) for name in X.columns]
    names = bare if len(set(bare)) == len(bare) else X.columns
    return X.set_axis([_("{name} (sd)").format(name=name) for name in names], axis="columns")


def plot_sigmoid(sigmoid: Callable, marks: Sequence[float]) -> Axes:
    """Draw `sigmoid`, and write its value at each score in `marks`."""
    ax = plt.subplots(figsize=(10, 4.4))[1]
    z = 1.7 * np.abs(marks).max() * np.linspace(-1, 1, 201)
    ax.plot(z, sigmoid(z), color="accent")
    for mark in marks:
        value = sigmoid(mark)
        ax.plot(mark, value, "o", color="accent", markeredgecolor="ink")
        offset, side = ((-8, 8), "right") if mark <= 0 else ((8, -22), "left")
        ax.annotate(f"{value:.2f}", (mark, value), offset, textcoords="offset points", ha=side)
    ax.set(xlabel=_("score $z$"), ylabel=r"$\mathrm{sigmoid}(z)$", yticks=[0, 0.5, 1])
    ax.grid(axis="y")
    return ax


def plot_loss_shapes(scores: np.ndarray, losses: Mapping[str, np.ndarray]) -> Axes:
    """Draw what each of `losses` charges a positive sample at each of `scores`."""
    ax = plt.subplots()[1]
    for name, loss in losses.items():
        ax.plot(scores, loss, label=name)
    ax.axvspan(scores[0], 0, color=pale("muted", 0.12), linewidth=0, zorder=0)
    ax.set(xlim=scores[[0, -1]], ylim=(-0.15, scores[-1]))  # the height of the cross-entropy
    ax.set(xlabel=_("score $z$ of a positive sample"), ylabel=_("loss"))
    ax.set_title(_("wrong side"), loc="left", color="muted")
    ax.set_title(_("correct side"), loc="right", color="muted")
    legend_above(ax, ncols=2, borderaxespad=0)
    return ax


def plot_one_feature_fits(models: Mapping[str, Any], X: pd.DataFrame, y: ArrayLike) -> list[Axes]:
    """Draw the probability curve of each model; `models` maps a column of `X` to its own fit."""
    figure, axes = plt.subplots(1, len(models), figsize=(10, 4.6), sharex=True, sharey=True)
    reach = np.abs(X.to_numpy()).max()
    for ax, (column, model) in zip(axes, models.items(), strict=True):
        _plot_targets(ax, X[column], y, model.classes_, None)
        grid = pd.DataFrame({column: np.linspace(-reach, reach, 200)})
        ax.plot(grid[column], model.predict_proba(grid)[:, 1], "-", color="accent")
        ax.set_title(f"$w = {model.coef_[0, 0]:+.1f}$")
    axes[0].set(ylabel=f"P({plain(model.classes_[1])})", yticks=[0, 0.5, 1])
    figure.supxlabel(_("Features are standardised."), size=13, color="muted")
    legend_above(axes[0], borderaxespad=0)
    return list(axes)


def plot_growth(models: Sequence[Any]) -> list[Axes]:
    """Draw the length of the weights and the loss against the epoch, for models of different l2."""
    _figure, (lengths, losses) = plt.subplots(1, 2, figsize=(10, 4.6), sharex=True)
    tops = np.full(2, 0.1)
    for model in models:
        epochs, loss = loss_curve(model)
        label = run_label(f"λ = {model.l2:g}", model)
        length = np.linalg.norm(model.history_.weights, axis=1)
        lengths.plot(epochs[1:], length[1:], label=label)
        losses.plot(epochs[1:], loss[1:])
        if not model.diverged_:  # a diverged run may leave the view, or it would flatten the rest
            tops = np.maximum(tops, [length[1:].max(), loss[1:].max()])
    lengths.set(xscale="log", xlabel=_("epoch"), ylabel=_("length of $\\mathbf{w}$"))
    losses.set(xlabel=_("epoch"), ylabel=_("loss, with its penalty"))
    for ax, top in zip((lengths, losses), tops, strict=True):
        ax.set_ylim(0, 1.05 * top)
    lengths.minorticks_off()
    legend_above(lengths, title=f"η = {models[0].learning_rate:g}", borderaxespad=0)
    return [lengths, losses]


def plot_outlier(
    pairs: Mapping[str, Sequence[Any]],
    X: pd.DataFrame,
    y: ArrayLike,
    *,
    class_names: Mapping | None = None,
) -> list[Axes]:
    """Draw each pair of one-feature models, fitted without and with the last row of `X`.

    The outlier may lie far outside the view, so an arrow stands for it.
    """
    _figure, axes = plt.subplots(1, len(pairs), figsize=(10, 4.5), sharex=True)
    values, labels = X.iloc[:, 0], np.asarray(y)
    low, high = values.iloc[:-1].min(), values.iloc[:-1].max()
    grid = pd.DataFrame({values.name: low + (high - low) * np.linspace(-0.08, 1.12, 200)})
    for ax, (name, pair) in zip(axes, pairs.items(), strict=True):
        probable = hasattr(pair[0], "predict_proba")
        targets = (0, 1) if probable else (-1, 1)
        _plot_targets(ax, values.iloc[:-1], labels[:-1], pair[0].classes_, class_names, targets)
        looks = {_("without the outlier"): ("muted", "-"), _("with the outlier"): ("accent", "--")}
        for model, (label, (color, dashes)) in zip(pair, looks.items(), strict=True):
            curve = model.predict_proba(grid)[:, 1] if probable else model.decision_function(grid)
            ax.plot(grid, curve, color=color, linestyle=dashes, label=label)
            cut = -model.intercept_[0] / model.coef_[0, 0]
            ax.axvline(cut, color=color, linestyle=dashes, linewidth=1.2)
        middle, half = np.mean(targets), np.ptp(targets) / 2
        ax.set(title=name, ylabel=_("output $o$"), yticks=[targets[0], middle, targets[1]])
        ax.set(xlim=grid.iloc[[0, -1], 0], ylim=middle + half * np.array([-1.25, 1.25]))
        ax.grid(axis="y")
        _point_to_outlier(ax, values.iloc[-1], targets[1])
    legend_above(axes[0], borderaxespad=0)
    return list(axes)


def _plot_targets(
    ax: Axes,
    values: pd.Series,
    y: ArrayLike,
    classes: Sequence,
    class_names: Mapping | None,
    targets: tuple[int, int] = (0, 1),
) -> None:
    """Draw each sample at its feature value, at the height of its target."""
    heights = np.where(np.asarray(y) == classes[1], targets[1], targets[0])
    plot_points(np.column_stack([values, heights]), y, ax=ax, class_names=class_names, legend=False)
    ax.set_xlabel(plain(values.name))


def _point_to_outlier(ax: Axes, value: float, target: float) -> None:
    left, right = ax.get_xlim()
    shown = float(np.clip(value, left, right))
    marker = "*" if shown == value else ">" if value > right else "<"
    ax.plot(shown, target, marker, color="accent", markersize=13, clip_on=False, zorder=4)
    ax.annotate(
        _("outlier at {value:g}").format(value=float(f"{value:.3g}")),
        (shown, target),
        (0, -24),
        textcoords="offset points",
        ha="right" if shown > (left + right) / 2 else "left",
        size=13,
        color="accent",
        bbox={"facecolor": "paper", "edgecolor": "none", "pad": 1},
    )
