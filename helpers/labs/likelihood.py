"""Lesson 02's first lab: fit a normal density by hand, and watch its likelihood."""

from math import floor, log10

import numpy as np
import pandas as pd
from scipy.stats import norm

from helpers.labs.lab import Checkbox, Lab, Slider
from helpers.language import _
from helpers.plots.likelihood import log_likelihood, plausible_ranges, plot_likelihood_contours
from helpers.plots.theme import plain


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
