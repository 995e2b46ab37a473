"""Fit a bell curve by hand, and move the priors of naive Bayes."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from math import floor, log10

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.stats import norm

from course.lessons.gaussian_naive_bayes.figures import (
    log_likelihood,
    plausible_ranges,
    plot_likelihood_contours,
)
from helpers.labs.lab import Checkbox, Lab, Slider
from helpers.language import _
from helpers.models.naive_bayes import GaussianNB
from helpers.plots.classes import class_styles, legend_above, plot_points
from helpers.plots.regions import Regions
from helpers.plots.theme import plain
from helpers.plots.view import mesh


def likelihood_lab(sample: pd.Series) -> Lab:
    """Move the mean and the standard deviation of a normal density over the values of `sample`."""
    x = sample.to_numpy(dtype=float)
    mean_range, spread_range = plausible_ranges(x)
    caption = _("A normal density over some measurements, and a map of its log-likelihood.")
    lab = Lab("likelihood-lab", caption)
    bell, plan = lab.figure.subplots(1, 2, width_ratios=[4, 3])

    grid = np.linspace(x.min() - 1.5 * x.std(), x.max() + 1.5 * x.std(), 300)
    (curve,) = bell.plot([], [], "-", color="ink")
    (stems,) = bell.plot([], [], "o-", color="accent", linewidth=1.6, markevery=(1, 3))
    bell.plot(x, np.zeros_like(x), "^", color="ink", clip_on=False)
    bell.set(xlabel=plain(sample.name or "x"), ylabel=_("density"), xlim=grid[[0, -1]])
    bell.set_ylim(0, 1.04 * norm.pdf(0, scale=spread_range[0]))

    plot_likelihood_contours(x, ax=plan).set_title(_("Log-likelihood"))
    (peak,) = plan.plot(x.mean(), x.std(), "*", color="ink", markersize=20)
    (marker,) = plan.plot([], [], "o", color="accent", markersize=11, clip_on=False)
    marker.set_markeredgecolor("paper")

    @lab.handle(bell, _("Top of the bell"))
    def top_of_bell(mean: float, height: float) -> dict:
        return {"mean": mean, "spread": norm.pdf(0) / max(height, 1e-9 / x.std())}

    spot = lab.handle(plan, _("μ and σ"))(lambda mean, spread: {"mean": mean, "spread": spread})

    @lab.controlled_by(
        mean=_slider("μ", *mean_range, start=0.25),
        spread=_slider("σ", *spread_range, start=0.5),
        reveal=Checkbox(_("Show the peak")),
    )
    def update(mean: float, spread: float, reveal: bool) -> str:
        curve.set_data(grid, norm.pdf(grid, mean, spread))
        heights = np.outer(norm.pdf(x, mean, spread), [0, 1, np.nan])  # NaN parts the stems
        stems.set_data(x.repeat(3), heights.ravel())
        marker.set_data([mean], [spread])
        top_of_bell.place, spot.place = (mean, norm.pdf(0, scale=spread)), (mean, spread)
        peak.set_visible(reveal)
        total = float(log_likelihood(x, mean, spread))
        yours = _("The {count} heights multiply to {likelihood:.3g}. Its logarithm is {total:.2f}.")
        readout = yours.format(count=len(x), likelihood=np.exp(total), total=total)
        if reveal:
            best = _(
                "At the peak, μ = {mean:.3f} and σ = {spread:.3f}, the logarithm is {top:.2f}."
            )
            top = float(log_likelihood(x, x.mean(), x.std()))
            readout += "\n" + best.format(mean=x.mean(), spread=x.std(), top=top)
        return readout

    return lab


def _slider(label: str, low: float, high: float, *, start: float) -> Slider:
    """Make a slider with round numbers inside the range, starting a share `start` of the way up."""
    decimals = -floor(log10((high - low) / 40))
    step = 10.0**-decimals
    ends = (low + step / 2, high - step / 2, low + start * (high - low))
    low, high, value = (round(float(number), decimals) for number in ends)
    return Slider(label, low, high, value, step=step)


def priors_lab(X: pd.DataFrame, y: ArrayLike, class_names: Mapping | None = None) -> Lab:
    """Make each class more or less common, and watch the regions in the two columns of `X`."""
    if X.shape[1] != 2:
        message = _("This lab draws regions in a plane: give two columns, not {count}.")
        raise ValueError(message.format(count=X.shape[1]))
    points, labels, classes = X.to_numpy(dtype=float), np.asarray(y), np.unique(y)
    styles = class_styles(classes, class_names).values()
    shown = [str((class_names or {}).get(label, label)) for label in classes]
    lab = Lab("priors-lab", _("Naive Bayes regions, and a bar for each prior."), height=4.6)
    plane, chart = lab.figure.subplots(1, 2, width_ratios=[3, 1])
    plot_points(X, y, ax=plane, class_names=class_names, legend=False)
    plane.plot([], [], "--", color="ink", linewidth=1.4, label=_("equal priors"))
    legend_above(plane)
    equal = np.full(len(classes), 1 / len(classes))
    _dash_boundaries(GaussianNB(priors=equal).fit(points, labels), plane)
    regions = Regions(plane, class_names=class_names)

    names, colors = [style.name for style in styles], [style.color for style in styles]
    bars = chart.bar(names, equal, color=colors, edgecolor="ink")
    chart.set(ylim=(0, 1), ylabel=_("prior"))
    chart.set_xticks(names, names, rotation=30, ha="right", rotation_mode="anchor")

    sliders = {
        f"weight{k}": Slider(name, 0.01, 100.0, 1.0, log=True) for k, name in enumerate(shown)
    }

    def pull(name: str, _across: float, prior: float) -> dict:
        others = sum(lab.values.values()) - lab.values[name]
        return {name: others * prior / max(1 - prior, 1e-9)}

    tops = [lab.handle(chart, slider.label)(partial(pull, key)) for key, slider in sliders.items()]

    @lab.controlled_by(**sliders)
    def update(**weights: float) -> str:
        priors = np.array(list(weights.values())) / sum(weights.values())
        model = GaussianNB(priors=priors).fit(points, labels)
        regions.set_model(model)
        for k, (bar, top, prior) in enumerate(zip(bars, tops, priors, strict=True)):
            bar.set_height(prior)
            top.place = k, prior
        counts = (model.predict(points) == classes[:, None]).sum(axis=1)
        return _("Priors: {priors}\nSamples given to each class: {counts}").format(
            priors=_listed(shown, priors, ".3g"), counts=_listed(shown, counts, "d")
        )

    return lab


def _dash_boundaries(model: GaussianNB, ax: Axes) -> None:
    xs, ys = np.linspace(*ax.get_xlim(), 200), np.linspace(*ax.get_ylim(), 200)
    scores = model.predict_joint_log_proba(mesh(xs, ys)).T.reshape(-1, len(ys), len(xs))
    winner = scores.argmax(axis=0)
    for a, b in combinations(range(len(scores)), 2):
        lead = np.ma.masked_where((winner != a) & (winner != b), scores[a] - scores[b])
        ax.contour(xs, ys, lead, [0], colors="ink", linestyles="--", linewidths=1.4)


def _listed(classes: list[str], numbers: np.ndarray, style: str) -> str:
    return ", ".join(f"{label} {n:{style}}" for label, n in zip(classes, numbers, strict=True))
