"""Move the data about, and watch R, γ and the perceptron's work."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.ticker import NullLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from course.lessons.perceptron_convergence.figures import Reach
from course.lessons.perceptron_convergence.margin import best_margin
from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.perceptron import Perceptron
from helpers.plots.classes import legend_above

ACROSS, UP = 6.0, 4.0  # how far the mean can go from the origin
EPOCHS = 5000


def shift_lab(X: pd.DataFrame, y: ArrayLike, class_names: Mapping) -> Lab:
    """Put the mean of `X` anywhere, and compare the perceptron's updates with their bound.

    `X` has two columns and a mean within the reach of the sliders, and `y` is +1 or -1.
    """
    caption = _("The samples and the origin, beside the number of updates and its bound.")
    lab = Lab("convergence-shift-lab", caption, height=4.8)
    plane, bars = lab.figure.subplots(1, 2, width_ratios=(2.2, 1))
    mean = X.to_numpy().mean(axis=0)
    centred = X.to_numpy() - mean
    reach = Reach(plane, X, y, best_margin(X, y), class_names)
    legend_above(plane, handles=reach.handles)
    width, height = (ACROSS, UP) + 1.2 * np.abs(centred).max(axis=0)
    plane.set(xlim=(-width, width), ylim=(-height, height), aspect="equal")
    columns = bars.bar([_("updates"), _("bound")], 1, width=0.6, color=["C0", "accent"])
    bars.set(yscale="log", ylim=(0.7, 1e6))
    bars.yaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
    bars.grid(axis="y")

    @lab.controlled_by(
        across=Slider(_("Mean across"), -ACROSS, ACROSS, round(mean[0], 1), step=0.1),
        up=Slider(_("Mean up"), -UP, UP, round(mean[1], 1), step=0.1),
        seed=Slider(_("Seed"), 0, 20, 0),
    )
    def update(across: float, up: float, seed: int) -> str:
        moved = centred + (across, up)
        margin = best_margin(moved, y)
        model = Perceptron(1.0, EPOCHS, order="random", random_state=seed).fit(moved, y)
        reach.move(moved, margin)
        for column, count in zip(columns, (model.n_updates_, margin.bound), strict=True):
            column.set_height(min(count, bars.get_ylim()[1]))
        theory = _("R = {m.radius:.2f}, γ = {m.gamma:.4f}, so the bound is {m.bound:,.0f} updates.")
        finished = _("This run made {updates:,} updates in {steps:,} steps.")
        stopped = _("This run was stopped unfinished after {updates:,} updates in {steps:,} steps.")
        run = finished if model.converged_ else stopped
        counts = run.format(updates=model.n_updates_, steps=model.n_steps_)
        return f"{theory.format(m=margin)}\n{counts}"

    return lab
