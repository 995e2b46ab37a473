"""Move the data about, and watch R, γ and the perceptron's work."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from course.lessons.perceptron_convergence.figures import Reach, aspect_for
from course.lessons.perceptron_convergence.margin import best_margin
from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.perceptron import Perceptron
from helpers.plots.classes import legend_above

MOST_STEPS = 500_000  # of one run; a tenth of that where no run can end


def shift_lab(X: pd.DataFrame, y: ArrayLike, class_names: Mapping) -> Lab:
    """Put the mean of `X` anywhere, and compare the perceptron's updates with their bound.

    `X` has two columns, and `y` is +1 or -1.
    """
    caption = _("The samples and the origin, beside the number of updates and its bound.")
    lab = Lab("convergence-shift-lab", caption, height=4.8)
    plane, bars = lab.figure.subplots(1, 2, width_ratios=(2.2, 1))
    mean = X.to_numpy().mean(axis=0)
    centred = X.to_numpy() - mean
    reach = Reach(plane, X, y, best_margin(X, y), class_names)
    legend_above(plane, handles=reach.handles)
    extent = np.abs(centred).max(axis=0)
    sliders = list(map(_mean_slider, (_("Mean across"), _("Mean up")), mean, extent))
    width, height = [slider.high for slider in sliders] + 1.2 * extent
    plane.set(xlim=(-width, width), ylim=(-height, height), aspect=aspect_for(X))
    columns = bars.bar([_("updates"), _("bound")], 1, width=0.6, color=["C0", "accent"])
    corners = product(*(slider.ends() for slider in sliders))
    bounds = [best_margin(centred + corner, y).bound for corner in corners]
    bars.set(yscale="log", ylim=(0.7, max([1e6, *filter(np.isfinite, bounds)])))
    bars.yaxis.set_minor_locator(NullLocator())
    bars.grid(axis="y")

    @lab.handle(plane, _("Mean of the samples"))
    def middle(across: float, up: float) -> dict:
        return {"across": across, "up": up}

    @lab.controlled_by(
        across=sliders[0],
        up=sliders[1],
        seed=Slider(_("Seed"), 0, 20, 0),
    )
    def update(across: float, up: float, seed: int) -> str:
        moved, middle.place = centred + (across, up), (across, up)
        margin = best_margin(moved, y)
        epochs = (MOST_STEPS if margin.gamma else MOST_STEPS // 10) // len(moved)
        model = Perceptron(1.0, epochs, order="random", random_state=seed).fit(moved, y)
        reach.move(moved, margin)
        for column, count in zip(columns, (model.n_updates_, margin.bound), strict=True):
            column.set_height(min(count, bars.get_ylim()[1]) if np.isfinite(count) else 0)
        theory = _("R = {m.radius:.2f}, γ = {m.gamma:.4f}, so the bound is {m.bound:,.0f} updates.")
        if not margin.gamma:
            theory = _("R = {m.radius:.2f} and γ = 0, so there is no bound.")
        finished = _("This run made {updates:,} updates in {steps:,} steps.")
        stopped = _("This run was stopped unfinished after {updates:,} updates in {steps:,} steps.")
        run = finished if model.converged_ else stopped
        counts = run.format(updates=model.n_updates_, steps=model.n_steps_)
        return f"{theory.format(m=margin)}\n{counts}"

    return lab


def _mean_slider(label: str, mean: float, extent: float) -> Slider:
    """Start near `mean`, and reach a round number past it on both sides of the origin."""
    farthest = max(abs(mean), 2 * extent)
    power = int(np.floor(np.log10(farthest)))
    end = float(np.ceil(farthest / 10.0**power) * 10.0**power)
    return Slider(label, -end, end, round(float(mean), 1 - power), step=10.0 ** (power - 1))
