"""The lab of lesson 05: ADALINE's boundary, path and loss as its training settings change."""

import warnings
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike
from sklearn.base import clone

from helpers import DivergenceWarning, Learner
from helpers.labs.lab import Checkbox, Lab, Point, Slider
from helpers.language import _
from helpers.models.adaline import Adaline
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_colors, legend_above, plot_points
from helpers.plots.paths import LossMap, Trail, loss_of
from helpers.plots.quick_text import QuickText
from helpers.plots.theme import pale
from helpers.plots.training import loss_curve

START = np.array([0.6, -0.8, 0.0])
RATES = (0.001, 3.0)  # the slider reaches lower where raw features need it
MOST_EPOCHS = 1000
MOST_OWN_EPOCHS = 100  # a step in plain Python takes a hundred times as long
ON_TOP = 4  # moving artists above all still ones leave the fewest layers of pixels to combine
MOST_STEPS = 1200  # a longer path is drawn this far in full, and then by a step here and there


def descent_lab(
    X: pd.DataFrame,
    y: ArrayLike,
    *,
    class_names: Mapping | None = None,
    model: Learner | None = None,
) -> Lab:
    """Train ADALINE, or your own `model`, on two features, and show the run in three ways."""
    raw, (classes, positive) = np.asarray(X, dtype=float), np.unique(y, return_inverse=True)
    if raw.shape[1] != 2 or len(classes) != 2:
        raise ValueError(_("This lab needs two features and two classes."))
    signs, own = 2 * positive - 1, model is not None
    trainer = clone(model) if model else Adaline(tol=None)
    trainer.set_params(record="steps")
    units = {False: (np.zeros(2), np.ones(2)), True: (raw.mean(axis=0), raw.std(axis=0))}
    versions = {key: (raw - mean) / spread for key, (mean, spread) in units.items()}
    best = {key: _best_fit(model, features, signs) for key, features in versions.items()}
    minima = {key: np.append(fit.coef_, fit.intercept_) for key, fit in best.items()}
    lowest = float(loss_of(best[True], versions[True], signs)(minima[True][None])[0])
    strictest = min(Adaline(batch_size=1).stable_learning_rate(rows) for rows in versions.values())
    rates = min(RATES[0], float(10 ** np.floor(np.log10(strictest / 10)))), RATES[1]

    caption = _("ADALINE's boundary, its path on the loss contours, its loss and the stable limit.")
    if own:
        caption = _("Your rule's boundary, its path on the loss contours and its loss.")
    lab = Lab("adaline-own-rule-lab" if own else "adaline-descent-lab", caption, height=4.7)
    axes = lab.figure.subplot_mosaic("dpl;ggg", height_ratios=[9, 1])
    plot_points(X, y, ax=axes["d"], class_names=class_names, legend=False, markersize=5.5)
    axes["d"].locator_params(nbins=4)
    boundary = Boundary(axes["d"], sides=class_colors(classes, class_names), zorder=ON_TOP)
    chart = LossMap(axes["p"], [START, minima[True]], grid_lines=45)
    shape = np.array([axes["p"].viewLim.width / axes["p"].viewLim.height, 1])
    chart.set_marks(START, minima[True])
    if own:
        chart.minimum.set_label(_("end of a long run"))
    trail = Trail(axes["p"], "accent")
    legend_above(axes["d"], handles=[*axes["d"].lines[:2], chart.start, chart.minimum])
    curve, gauge = LossPanel(axes["l"], lowest), RateGauge(axes["g"], rates, own)
    if best[True].history_.counts_mistakes:
        axes["l"].set_ylabel(_("share of mistakes"))

    @lru_cache(maxsize=1)  # raw weights and losses can be of quite another size
    def frame(standardise: bool) -> None:
        ends = np.array([START, minima[standardise]])[:, :2]
        half = 0.9 * shape * max((np.ptp(ends, axis=0) / shape).max(), 1)
        xlim, ylim = np.column_stack([ends.mean(axis=0) - half, ends.mean(axis=0) + half])
        axes["p"].set(xlim=xlim, ylim=ylim)
        curve.make_room(loss_of(best[standardise], versions[standardise], signs)(START[None])[0])

    @lru_cache(maxsize=1)  # the contours stay as they are while the bias does
    def show_contours(standardise: bool, bias: float) -> None:
        features = versions[standardise]
        bottom = minima[standardise][:2] if own else np.linalg.lstsq(features, signs - bias)[0]
        loss = loss_of(best[standardise], features, signs)
        chart.set_loss(loss, np.append(bottom, bias), features)
        chart.minimum.set_data(minima[standardise][:2, None])

    pointer = lab.handle(axes["g"], _("Learning rate"))(lambda x, _y: {"learning_rate": x})

    @lab.controlled_by(
        learning_rate=Slider(_("Learning rate"), *rates, 0.2, log=True),
        batch_size=Slider(_("Batch size"), 1, len(raw), len(raw), log=True),
        epochs=Slider(_("Epochs"), 1, MOST_OWN_EPOCHS if own else MOST_EPOCHS, 30, log=True),
        standardise=Checkbox(_("Standardise"), True),
        start=Point(_("Start"), axes["p"], (START[0], START[1])),
    )
    def update(
        learning_rate: float, batch_size: int, epochs: int, standardise: bool, start: tuple
    ) -> str:
        features, (mean, spread) = versions[standardise], units[standardise]
        trainer.set_params(learning_rate=learning_rate, epochs=epochs, batch_size=batch_size)
        trainer.set_params(init=np.append(start, START[-1]))
        chart.set_marks(start, None)
        with warnings.catch_warnings(action="ignore", category=DivergenceWarning):
            run = trainer.fit(features, signs)  # the picture explains divergence
        limit = Adaline(batch_size=batch_size).stable_learning_rate(features)
        weights = run.coef_[0] / spread
        boundary.set_weights(weights, run.intercept_ - weights @ mean)
        frame(standardise)
        show_contours(standardise, START[-1] if run.diverged_ else run.intercept_[0].round(2))
        trail.set_path(
            run.history_.weights[_steps_to_draw(len(run.history_.weights))], run.diverged_
        )
        curve.set_run(run)
        gauge.set_rate(learning_rate, limit)
        pointer.place = learning_rate, 0.5
        if run.diverged_:
            return _("Diverged: the weights run away.") if own else _explain_divergence()
        accuracy = np.mean((features @ run.coef_[0] + run.intercept_ > 0) == positive)
        result = (
            _("Loss {loss:.3f} (after a long run {lowest:.3f}), accuracy {accuracy:.2f}.")
            if own
            else _("Loss {loss:.3f} (the lowest is {lowest:.3f}), accuracy {accuracy:.2f}.")
        ).format(loss=run.history_.loss[-1], lowest=lowest, accuracy=accuracy)
        verdict = _verdict(learning_rate < limit, batch_size == len(raw))
        return result if own else f"{result}\n{verdict}"

    return lab


def _best_fit(model: Learner | None, X: np.ndarray, y: np.ndarray) -> Adaline | Learner:
    if model is None:
        return Adaline().fit(X, y)
    patient = clone(model).set_params(learning_rate="auto", epochs=1000, batch_size=None, init=0.0)
    with warnings.catch_warnings(action="ignore"):
        fit = patient.set_params(record="epochs").fit(X, y)
    if fit.diverged_:  # there is no end to show, so the view stays round the start
        fit.coef_, fit.intercept_ = np.zeros((1, 2)), np.zeros(1)
    return fit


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
        ax.set(yscale="log", xlim=(0, MOST_EPOCHS), ylim=(0.7 * np.clip(lowest, 0.01, 1), 30))
        ax.set(xlabel=_("epoch"), ylabel=_("mean loss"))
        ax.xaxis.set_major_formatter("{x:g}")
        ax.yaxis.set_major_formatter(lambda x, _at: f"{x:g}" if x < 1e3 else f"1e{np.log10(x):.0f}")
        ax.minorticks_off()
        self.ax = ax

    def make_room(self, first_loss: float) -> None:
        """Fit the loss axis to runs that start at `first_loss`."""
        top = max(30, 10 * first_loss)
        self.ax.yaxis.set_major_locator(LogLocator(subs=(1, 3) if top < 100 else (1,), numticks=6))
        self.ax.set_ylim(top=top)

    def set_run(self, model: Adaline | Learner) -> None:
        """Show the losses of a fitted model, and say if it diverged."""
        epochs, losses = loss_curve(model)
        if model.diverged_ and len(losses) == 1:  # the first epoch overflowed
            epochs, losses = np.arange(2), np.append(losses, np.inf)
        self.line.set_data(epochs, losses.clip(max=1e4 * self.ax.get_ylim()[1]))
        self.alarm.set_visible(model.diverged_)


class RateGauge:
    """A ruler of learning rates, with the stable ones on the left and a pointer at ours."""

    def __init__(self, ax: Axes, rates: tuple[float, float], for_comparison: bool) -> None:
        self.words = (
            _("ADALINE's limit {limit:.3g}") if for_comparison else _("stable limit {limit:.3g}")
        )
        self.left, right = rates[0] / 1.2, rates[1] * 1.2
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
        side = "right" if limit > 0.5 else "center"  # or it would run off the figure
        self.label.set(x=limit, text=self.words.format(limit=limit), ha=side)


def _steps_to_draw(count: int) -> np.ndarray:
    later = np.linspace(MOST_STEPS, count - 1, MOST_STEPS // 4).astype(int)
    return np.arange(count) if count <= MOST_STEPS + len(later) else np.r_[:MOST_STEPS, later]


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
