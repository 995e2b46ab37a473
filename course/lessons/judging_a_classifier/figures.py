"""The figures of lesson 12. The notebook computes every number, and these only draw them."""

from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.classes import legend_above, plot_points
from helpers.plots.confusion import plot_confusion
from helpers.plots.theme import pale

CELLS = ("TN", "FP", "FN", "TP")
UNIT = (-0.04, 1.04)  # room for a marker at 0 or 1
GUIDE: dict = {"color": "muted", "linestyle": ":", "linewidth": 1.6}
DOT: dict = {"marker": "o", "linestyle": "none", "color": "accent", "markersize": 11, "zorder": 4}


def class_names() -> dict[int, str]:
    """Return the names of the labels 0 and 1."""
    return {0: _("good mail"), 1: _("spam")}


def plot_counts(counts: Sequence[int], ax: Axes) -> None:
    """Draw a confusion matrix of TN, FP, FN and TP, with each cell's name."""
    # One sample a cell gives all four a text, even a cell whose count is 0.
    plot_confusion([0, 0, 1, 1], [0, 1, 0, 1], ax=ax, class_names=class_names())
    ax.set_xticks([0, 1], [_("delivered"), _("blocked")], rotation=0, ha="center")
    ax.tick_params(axis="y", labelrotation=90)
    plt.setp(ax.get_yticklabels(), va="center")
    write_counts(counts, ax)


def write_counts(counts: Sequence[int], ax: Axes) -> None:
    """Change the numbers that `plot_counts` drew."""
    for text, name, count in zip(ax.texts, CELLS, counts, strict=True):
        text.set(text=f"{name}\n{count}", verticalalignment="center")


def plot_mails(y: np.ndarray, outputs: np.ndarray, threshold: float, counts: Sequence[int]) -> None:
    """Draw each mail at its output, on the row of its class, beside the confusion matrix."""
    left, right = plt.subplots(1, 2, figsize=(10, 3.9), width_ratios=[1.6, 1])[1]
    plot_points(np.column_stack([outputs, y]), y, ax=left, legend=False, markersize=14)
    left.axvline(threshold, color="accent", linestyle="-")
    left.axhline(0.5, color="faint", linestyle="-", linewidth=1.2)
    for cell, name in enumerate(CELLS):
        row, blocked = divmod(cell, 2)
        left.text((threshold + blocked) / 2, row - 0.22, name, ha="center", size=18)
    left.set_yticks([0, 1], class_names().values())
    left.set(xlim=(0, 1), ylim=(1.5, -0.5), xlabel=_("output $o$"))
    left.set_title(_("Threshold {threshold:g}").format(threshold=threshold), color="accent")
    plot_counts(counts, right)


def plot_validation_curves(curves: Mapping[int, pd.DataFrame]) -> None:
    """Draw the training and the validation loss against λ, for each number of training rows."""
    axes = plt.subplots(1, len(curves), sharey=True, squeeze=False, figsize=(10, 4.6))[1][0]
    for ax, (size, losses) in zip(axes, curves.items(), strict=True):
        training, validation = (losses[column] for column in losses)
        ax.plot(training, marker="s", markersize=5, label=_("training rows"))
        ax.plot(validation, marker="^", markersize=6, label=_("validation rows"))
        ax.plot(validation.idxmin(), validation.min(), label=_("best λ"), **DOT)
        ax.set(xscale="log", xlabel=_("penalty λ"))
        ax.set_title(_("Trained on {size} mails").format(size=size))
    axes[0].set(ylabel=_("cross-entropy"), ylim=0)
    legend_above(axes[0])


def plot_costs(
    cost_fp: float, cost_fn: float, threshold: float, thresholds: np.ndarray, costs: ArrayLike
) -> None:
    """Draw the expected cost of each action, and the cost that each threshold really has."""
    left, right = plt.subplots(1, 2, figsize=(10, 4.6))[1]
    left.plot([0, 1], [cost_fp, 0], label=_("block"))
    left.plot([0, 1], [0, cost_fn], label=_("deliver"))
    left.set(xlabel=_("output $o$"), ylabel=_("expected cost"), title=_("One mail"))
    right.plot(thresholds, costs, "-", color="ink")
    right.set(xlabel=_("threshold $t$"), ylabel=_("cost per mail"), title=_("Validation rows"))
    for ax in left, right:
        ax.axvline(0.5, **GUIDE | {"linestyle": "-", "linewidth": 0.8}, label="$t$ = 0.5")
        ax.axvline(threshold, **GUIDE | {"color": "accent"}, label=f"$t^*$ = {threshold:.3g}")
        ax.set(xlim=(0, 1), ylim=0)
    legend_above(left)


def roc_axes(ax: Axes) -> None:
    """Name the axes of an ROC curve, and draw the diagonal of guessing."""
    ax.plot([0, 1], [0, 1], label=_("guessing"), **GUIDE)
    ax.set(xlabel=_("false positive rate"), ylabel=_("recall"), xlim=UNIT, ylim=UNIT)


def _curve_axes(share: float) -> tuple[Axes, Axes]:
    roc, precision = plt.subplots(1, 2)[1]
    roc_axes(roc)
    roc.set_title(_("ROC curve"))
    precision.plot([0, 1], [share, share], **GUIDE)
    precision.set(xlabel=_("recall"), ylabel=_("precision"), xlim=UNIT, ylim=UNIT)
    precision.set_title(_("Precision-recall curve"))
    return roc, precision


def plot_steps(y: np.ndarray, outputs: np.ndarray, curves: tuple, blocked: int) -> None:
    """Draw both curves as far as the `blocked` highest outputs, which must all differ."""
    false_rate, recall, precision = (values[: blocked + 1] for values in curves)
    order = np.argsort(-outputs)[:blocked]
    left, right = _curve_axes(y.mean())
    left.fill_between(false_rate, recall, color=pale("C0", 0.12), zorder=0)
    left.set_xticks(np.linspace(0, 1, sum(y == 0) + 1), _fractions(sum(y == 0)))
    left.set_yticks(np.linspace(0, 1, sum(y == 1) + 1), _fractions(sum(y == 1)))
    grid: dict = {"color": "muted", "alpha": 0.4, "linewidth": 0.8, "zorder": 1}
    left.vlines(left.get_xticks(), 0, 1, **grid)  # `grid()` would run through the top labels
    left.hlines(left.get_yticks(), 0, 1, **grid)
    left.set_ylim(top=1.12)
    right.set_ylim(top=1.12)
    left.plot(false_rate, recall, "-", color="ink")
    right.plot(recall[1:], precision[1:], "-", color="ink")
    look: dict = {"classes": [0, 1], "class_names": class_names(), "legend": False}
    for ax, pair in (left, (false_rate, recall)), (right, (recall, precision)):
        plot_points(np.column_stack(pair)[1:], y[order], ax=ax, markersize=11, **look)
    for output, *point in zip(outputs[order], false_rate[1:], recall[1:], strict=True):
        offset = (8, -18) if point[0] < 0.5 and point[1] < 1 else (-15, 9)
        left.annotate(f"{output:g}", tuple(point), offset, textcoords="offset points", size=13)
    legend_above(left)


def _fractions(count: int) -> list[str]:
    return ["0", *(f"{k}/{count}" for k in range(1, count)), "1"]


def plot_curves(curves: Mapping[str, tuple], share: float) -> None:
    """Draw each model's ROC and precision-recall curve. `share` is the share of spam."""
    left, right = _curve_axes(share)
    for name, (false_rate, recall, precision) in curves.items():
        left.plot(false_rate, recall, label=name)
        right.plot(recall[1:], precision[1:])
    legend_above(left)


def plot_calibration(groups: Mapping[str, tuple]) -> None:
    """Draw the share of spam in each group against the group's mean output, for each model."""
    axes = plt.subplots(1, len(groups), sharey=True, squeeze=False)[1][0]
    for ax, (name, points) in zip(axes, groups.items(), strict=True):
        ax.plot([0, 1], [0, 1], label=_("perfect calibration"), **GUIDE)
        ax.plot(*points, label=_("a group of mails"), markeredgecolor="paper", **DOT)
        ax.set(title=name, xlabel=_("mean output $o$"), xlim=UNIT, ylim=UNIT)
    axes[0].set_ylabel(_("share of spam"))
    legend_above(axes[0])


def plot_entropy(bits: Callable, share: float) -> None:
    """Draw the mean loss `bits(o)` of mails with the given share of spam, and its least value."""
    ax = plt.subplots(figsize=(10, 4.2))[1]
    outputs, entropy = np.linspace(1e-6, 1 - 1e-6, 1000), bits(share)
    ax.plot(outputs, bits(outputs), color="ink", label=_("cross-entropy"))
    ax.axhline(entropy, label=_("entropy"), **GUIDE)
    excess = _("Kullback–Leibler divergence")
    ax.fill_between(outputs, entropy, bits(outputs), color=pale("C0"), label=excess)
    ax.plot(share, entropy, **DOT)
    ax.text(share, entropy - 0.12, f"$o = p$ = {share:g}", ha="center", va="top")
    ax.set(xlabel=_("output $o$"), ylabel=_("mean loss (bits)"), xlim=(0, 1), ylim=(0, 3))
    legend_above(ax)


def plot_bootstrap(resampled: pd.DataFrame) -> None:
    """Draw a histogram of each column, with the interval that holds the central 95%."""
    figure = plt.figure(figsize=(10, 4))
    axes = figure.subplots(1, resampled.shape[1], sharey=True, gridspec_kw={"wspace": 0.08})
    edges = np.arange(-0.0025, 1.005, 0.005)  # no accuracy on 1,000 mails falls on an edge
    reach = 0.6 * (resampled.max() - resampled.min()).max() + 0.005
    for ax, (name, values) in zip(axes, resampled.items(), strict=True):
        ax.stairs(np.histogram(values, edges)[0], edges, fill=True, color=pale("C0", 0.6))
        low, high = values.quantile([0.025, 0.975])
        ax.axvline(low, label=_("95% interval"), **GUIDE | {"color": "ink"})
        ax.axvline(high, **GUIDE | {"color": "ink"})
        right = min(values.median() + reach, edges[-1])  # all panels are equally wide
        ax.set(xlabel=name, xlim=(right - 2 * reach, right))
    axes[0].set_ylabel(_("resamples"))
    legend_above(axes[0])
