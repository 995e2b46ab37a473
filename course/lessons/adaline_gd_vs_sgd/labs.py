"""The lab of lesson 05: ADALINE's boundary, path and loss as its training settings change."""

import warnings
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.labs.lab import Checkbox, Lab, Slider
from helpers.language import _
from helpers.models.adaline import Adaline
from helpers.models.descent import DivergenceWarning
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_colors, legend_above, plot_points
from helpers.plots.paths import LossMap, Trail
from helpers.plots.quick_text import QuickText
from helpers.plots.theme import pale
from helpers.plots.training import loss_curve

START = np.array([0.6, -0.8, 0.0])
RATES = (0.001, 3.0)
MOST_EPOCHS = 1000
ON_TOP = 4  # moving artists above all still ones leave the fewest layers of pixels to combine
MOST_STEPS = 1200  # of a longer path, only some of the later steps are drawn


def descent_lab(X: pd.DataFrame, y: ArrayLike, *, class_names: Mapping | None = None) -> Lab:
    """Train ADALINE on two features and labels of ±1, and show the run in three ways."""
    raw, y = X.to_numpy(dtype=float), np.asarray(y)
    units = {False: (np.zeros(2), np.ones(2)), True: (raw.mean(axis=0), raw.std(axis=0))}
    versions = {key: (raw - mean) / spread for key, (mean, spread) in units.items()}
    best = {key: Adaline().fit(features, y) for key, features in versions.items()}
    minima = {key: np.append(model.coef_, model.intercept_) for key, model in best.items()}
    lowest = best[True].loss(versions[True], y)

    caption = _("ADALINE's boundary, its path on the loss contours, its loss and the stable limit.")
    lab = Lab("adaline-descent-lab", caption, height=4.7)
    axes = lab.figure.subplot_mosaic("dpl;ggg", height_ratios=[9, 1])
    plot_points(X, y, ax=axes["d"], class_names=class_names, legend=False, markersize=5.5)
    axes["d"].locator_params(nbins=4)
    sides = class_colors([-1, 1], class_names)
    boundary = Boundary(axes["d"], sides=sides, zorder=ON_TOP)
    chart = LossMap(axes["p"], [START, *minima.values()], grid_lines=45)
    chart.set_marks(START, minima[True])
    trail = Trail(axes["p"], "accent")
    legend_above(axes["d"], handles=[*axes["d"].lines[:2], chart.start, chart.minimum])
    curve, gauge = LossPanel(axes["l"], lowest), RateGauge(axes["g"])

    @lru_cache(maxsize=1)  # the contours stay as they are while the bias does
    def show_contours(standardise: bool, bias: float) -> None:
        features = versions[standardise]
        bottom = np.append(np.linalg.lstsq(features, y - bias)[0], bias)
        chart.set_loss(best[standardise], features, y, bottom)
        chart.set_marks(START, minima[standardise])

    @lab.controlled_by(
        learning_rate=Slider(_("Learning rate"), *RATES, 0.2, log=True),
        batch_size=Slider(_("Batch size"), 1, len(y), len(y), log=True),
        epochs=Slider(_("Epochs"), 1, MOST_EPOCHS, 30, log=True),
        standardise=Checkbox(_("Standardise"), True),
    )
    def update(learning_rate: float, batch_size: int, epochs: int, standardise: bool) -> str:
        features, (mean, spread) = versions[standardise], units[standardise]
        model = Adaline(learning_rate, epochs, batch_size, init=START, tol=None, record="steps")
        with warnings.catch_warnings(action="ignore", category=DivergenceWarning):
            model.fit(features, y)  # the picture explains divergence
        limit, weights = model.stable_learning_rate(features), model.coef_[0] / spread
        boundary.set_weights(weights, model.intercept_ - weights @ mean)
        show_contours(standardise, START[-1] if model.diverged_ else model.intercept_[0].round(2))
        trail.set_path(_thinned(model.history_.weights), model.diverged_)
        curve.set_run(model)
        gauge.set_rate(learning_rate, limit)
        if model.diverged_:
            return _explain_divergence()
        accuracy = np.mean((features @ model.coef_[0] + model.intercept_ > 0) == (y > 0))
        result = _("Loss {loss:.3f} (the lowest is {lowest:.3f}), accuracy {accuracy:.2f}.").format(
            loss=model.history_.loss[-1], lowest=lowest, accuracy=accuracy
        )
        return f"{result}\n{_verdict(learning_rate < limit, batch_size == len(y))}"

    return lab


class LossPanel:
    """One run's loss against the epoch, on axes that suit every setting."""

    def __init__(self, ax: Axes, lowest: float) -> None:
        ax.axhline(lowest, color="muted", linestyle=":", linewidth=1.5)
        (self.line,) = ax.plot([], [], "-", color="accent", zorder=ON_TOP)
        self.alarm = ax.text(
            0.5,
            0.97,
            _("Diverged: the steps\novershoot and grow"),
            transform=ax.transAxes,
            ha="center",
            va="top",
            size=13,
            color="bad",
            zorder=ON_TOP,
            bbox={"facecolor": "paper", "edgecolor": "bad", "boxstyle": "round"},
        )
        ax.set_xscale("symlog", linthresh=1, linscale=0.4)
        ax.set(yscale="log", xlim=(0, MOST_EPOCHS), ylim=(0.7 * lowest, 30))
        ax.set(xlabel=_("epoch"), ylabel=_("mean loss"))
        ax.xaxis.set_major_formatter("{x:g}")
        ax.yaxis.set_major_formatter("{x:g}")
        ax.set_yticks([0.1, 0.3, 1, 3, 10])
        ax.minorticks_off()

    def set_run(self, model: Adaline) -> None:
        """Show the losses of a fitted model, and say if it diverged."""
        epochs, losses = loss_curve(model)
        if model.diverged_ and len(losses) == 1:  # the first epoch overflowed
            epochs, losses = np.arange(2), np.append(losses, np.inf)
        self.line.set_data(epochs, losses.clip(max=1e6))
        self.alarm.set_visible(model.diverged_)


class RateGauge:
    """A ruler of learning rates, with the stable ones on the left and a pointer at ours."""

    def __init__(self, ax: Axes) -> None:
        self.left, right = RATES[0] / 1.2, RATES[1] * 1.2
        ax.axvspan(self.left, right, color=pale("bad", 0.3), linewidth=0)
        self.stable = ax.axvspan(self.left, right, color=pale("good", 0.12), linewidth=0)
        self.edge = ax.axvline(1, color="ink", linestyle="-")
        (self.pointer,) = ax.plot([], [], "v", color="accent", markersize=15)
        self.label = QuickText(1, 1.5, ha="center", va="center", size=14, clip_on=False)
        ax.add_artist(self.label)
        for artist in (self.stable, self.edge, self.pointer, self.label):
            artist.set_zorder(ON_TOP)
        ax.set(xscale="log", xlim=(self.left, right), ylim=(0, 1), yticks=[])
        ax.set_xlabel(_("learning rate"), labelpad=0)
        ax.xaxis.set_major_formatter("{x:g}")
        ax.spines["left"].set_visible(False)
        ax.minorticks_off()

    def set_rate(self, rate: float, limit: float) -> None:
        """Move the pointer and the stable limit."""
        self.pointer.set_data([rate], [0.5])
        self.stable.set_width(limit - self.left)
        self.edge.set_xdata([limit, limit])
        self.label.set(x=limit, text=_("stable limit {limit:.3g}").format(limit=limit))


def _thinned(path: np.ndarray) -> np.ndarray:
    later = np.linspace(MOST_STEPS, len(path) - 1, MOST_STEPS // 4).astype(int)
    return path if len(path) <= MOST_STEPS + len(later) else path[np.r_[:MOST_STEPS, later]]


def _explain_divergence() -> str:
    return _(
        "Diverged: the rate is over the stable limit. A step lands higher up the far side\n"
        "of the bowl, where the slope is steeper, so the next step is longer still."
    )


def _verdict(under_limit: bool, whole_batch: bool) -> str:
    if under_limit:
        return _("The rate is under the limit. The contours are for the bias that the run reached.")
    if whole_batch:
        return _("The rate is over the limit. With more epochs the loss will rise.")
    return _("The rate is over the limit, which is cautious for small batches. Expect noise.")
