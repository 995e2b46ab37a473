"""Pictures of gradient descent for lesson 05: step sizes, and the three methods compared."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.classes import legend_above
from helpers.plots.paths import LossMap, Trail, loss_of
from helpers.plots.training import RUNAWAY, loss_curve, plot_loss, run_label

STROKES = (("-", 2.8), ("--", 1.8), ("-", 1.0))  # for ever noisier curves, which dashes would blot
SMALLEST_EXCESS = 1e-7  # a loss this near the minimum has arrived
MOST_INK = 40  # a path longer than this many widths of the view would be a blot


def plot_step_sizes(walks: Mapping[float, np.ndarray]) -> list[Axes]:
    """Draw walks on the parabola u² / 2, a panel each. `walks` maps ηh to the positions u."""
    _figure, axes = plt.subplots(1, len(walks), figsize=(10, 4), sharey=True, squeeze=False)
    u = 1.1 * max(np.abs(walk).max() for walk in walks.values()) * np.linspace(-1, 1, 101)
    for ax, (size, walk) in zip(axes.flat, walks.items(), strict=True):
        ax.plot(u, u**2 / 2, "-", color="muted")
        points = np.column_stack([walk, walk**2 / 2])
        arrow = {"arrowstyle": "-|>", "color": "accent", "linewidth": 1.6}
        for here, there in zip(points[:-1], points[1:], strict=True):
            ax.annotate("", there, here, arrowprops=arrow).set_in_layout(False)
        ax.plot(*points.T, "o", color="accent", markersize=6)
        ax.plot(*points[0], "s", color="paper", markeredgecolor="ink")
        title = _("$\\eta h$ = {size:g}\nfactor ${factor:g}$").format(size=size, factor=1 - size)
        ax.set(title=title, xlabel=_("distance $u$"), yticks=[])
    axes[0, 0].set_ylabel(_("loss"))
    return list(axes.flat)


def plot_learning_rates(models: Mapping[str, Any]) -> Axes:
    """Draw the loss of each model on a logarithmic scale."""
    ax = plot_loss(models, log=True)
    ax.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    ax.minorticks_off()
    return ax


def plot_descents(
    models: Mapping[str, Any], X: ArrayLike, y: ArrayLike, minimum: np.ndarray
) -> list[Axes]:
    """Draw the path of each ADALINE in a panel of its own, all with the same view.

    The models have two features, targets of ±1 and `record="steps"`. `minimum` holds the best
    weights and then the best bias, at which the contours are drawn.
    """
    _figure, axes = plt.subplots(1, len(models), figsize=(10, 4.5), sharey=True, squeeze=False)
    keys: list[Line2D] = []
    for index, (ax, (name, model)) in enumerate(zip(axes.flat, models.items(), strict=True)):
        chart = _loss_map(ax, models, X, y, minimum)
        keys = _draw_path(ax, model, f"C{index}") or keys
        count = len(model.history_.weights) - 1
        steps = _("steps: {count}").format(count=count) if count else _("overflowed at once")
        ax.set_title(f"{run_label(name, model)}\nη = {model.learning_rate:g}, {steps}", size=15)
        ax.label_outer()
    legend_above(ax, handles=[chart.start, chart.minimum, *keys], borderaxespad=0)
    return list(axes.flat)


def plot_race(
    models: Mapping[str, Any], X: ArrayLike, y: ArrayLike, minimum: np.ndarray, samples_read: int
) -> list[Axes]:
    """Draw paths and losses up to the moment when each model has read `samples_read` samples.

    The other arguments are those of `plot_descents`. The axes do not depend on the moment.
    """
    figure, (plane, curves) = plt.subplots(1, 2)
    first = next(iter(models.values()))
    _loss_map(plane, models, X, y, minimum)
    lowest = first.loss_at(X, y, minimum[:-1], minimum[-1])
    excesses = []
    for index, (name, model) in enumerate(models.items()):
        history, work = model.history_, _work(model, np.size(y))
        excesses.append(_excess(model.loss_at(X, y, history.weights, history.bias), lowest))
        done = np.searchsorted(work, samples_read, side="right")
        layer = 4.5 - index / len(models)  # the first and smoothest path lies on top
        _draw_path(plane, model, f"C{index}", int(done), layer)
        curves.plot(
            np.append(work[:done], min(samples_read, work[-1])).clip(min=1),
            np.append(excesses[-1][:done], excesses[-1][done - 1]),
            drawstyle="steps-post",
            label=run_label(name, model),
            **_style(index),
        )
    _frame_excess(curves, excesses)
    total = max(model.epochs for model in models.values()) * np.size(y)
    curves.set(xscale="log", xlim=(1, total), xlabel=_("samples read"))
    curves.xaxis.set_major_formatter("{x:,.0f}")
    curves.yaxis.get_major_locator().set_params(numticks=5)
    curves.minorticks_off()  # they would take half of each frame's time
    legend_above(curves, borderaxespad=0)
    read = _("samples read: {count}").format(count=samples_read)
    plane.set_title(f"η = {first.learning_rate:g}, {read}")
    return [plane, curves]


def plot_noise_floor(models: Mapping[str, Any], lowest_loss: float) -> Axes:
    """Draw how far each model's loss is above `lowest_loss`, epoch by epoch."""
    ax = plt.subplots(figsize=(10, 4.8))[1]
    excesses = []
    for index, (name, model) in enumerate(models.items()):
        epochs, losses = loss_curve(model)
        excesses.append(_excess(losses, lowest_loss))
        ax.plot(epochs, excesses[-1], label=run_label(name, model), **_style(index))
    _frame_excess(ax, excesses)
    ax.set(xlabel=_("epoch"), xlim=(0, max(model.epochs for model in models.values())))
    legend_above(ax)
    return ax


def _loss_map(
    ax: Axes, models: Mapping[str, Any], X: ArrayLike, y: ArrayLike, minimum: np.ndarray
) -> LossMap:
    """Draw the contours, in a view that holds most of every path that did not diverge."""
    model = next(iter(models.values()))
    start = np.append(model.history_.weights[0], model.history_.bias[0])
    bulk = [
        np.quantile(np.column_stack([run.history_.weights, run.history_.bias]), [0.1, 0.9], axis=0)
        for run in models.values()
        if not run.diverged_
    ]
    chart = LossMap(ax, np.vstack([start, minimum, *bulk]))
    chart.set_loss(loss_of(model, X, y), minimum, X)
    chart.set_marks(start, minimum)
    return chart


def _draw_path(
    ax: Axes, model: Any, color: str, done: int | None = None, layer: float = 4
) -> list[Line2D]:
    """Draw the first `done` points of a path, as dots if it is very noisy. Return any dots."""
    path, trail = model.history_.weights[:done], Trail(ax, color, zorder=layer)
    if model.diverged_ or np.hypot(*np.diff(path, axis=0).T).sum() < MOST_INK * ax.viewLim.width:
        trail.set_path(path, model.diverged_)
        return []
    trail.set_path(path[-1:])
    look: dict = {"color": color, "markersize": 4, "alpha": 0.45, "markeredgewidth": 0}
    return ax.plot(*path.T, "o", label=_("after each step"), **look)


def _work(model: Any, n_samples: int) -> np.ndarray:
    """Return the number of samples read by each row of the history. A last batch may be short."""
    size = model.batch_size or n_samples
    batches = np.diff([*range(0, n_samples, size), n_samples])
    return np.append(0, np.resize(batches, len(model.history_.weights) - 1).cumsum())


def _excess(losses: np.ndarray, lowest: float) -> np.ndarray:
    return np.maximum(losses - lowest, SMALLEST_EXCESS / 100)  # below the view, and never zero


def _frame_excess(ax: Axes, excesses: list[np.ndarray]) -> None:
    values = np.concatenate(excesses)
    low, high = max(values.min(), SMALLEST_EXCESS), min(values.max(), RUNAWAY * values[0])
    ax.set_ylim(min(low / 2, high / 20), 2 * high)
    ax.set(yscale="log", ylabel=_("loss above the minimum"))
    ax.minorticks_off()


def _style(index: int) -> dict[str, Any]:
    dashes, width = STROKES[index % len(STROKES)]
    return {"color": f"C{index}", "linestyle": dashes, "linewidth": width}
