"""Move the data about, and watch R, γ and the perceptron's work."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.ticker import NullLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.margin import best_margin
from helpers.models.perceptron import Perceptron
from helpers.plots.classes import legend_above
from helpers.plots.margin import draw_reach
from helpers.plots.theme import plain

FARTHEST = 6.0
EPOCHS = 5000


def shift_lab(X: pd.DataFrame, y: ArrayLike, class_names: Mapping) -> Lab:
    """Put the mean of `X` anywhere, and compare the perceptron's updates with their bound.

    `X` has two columns and a mean within 6 of the origin on each, and `y` is +1 or -1.
    """
    caption = _("The samples and the origin, beside the number of updates and its bound.")
    lab = Lab("convergence-shift-lab", caption, height=4.6)
    plane, bars = lab.figure.subplots(1, 2)
    mean = X.to_numpy().mean(axis=0)
    centred = X.to_numpy() - mean
    view = np.array([-1, 1]) * (FARTHEST + 1.2 * np.abs(centred).max())
    plane.set(xlim=view, ylim=view, aspect="equal")
    plane.set(xlabel=plain(X.columns[0]), ylabel=plain(X.columns[1]))
    columns = bars.bar([_("updates made"), _("bound")], 1, width=0.6, color=["C0", "accent"])
    bars.set(yscale="log", ylim=(0.7, 1e6))
    bars.yaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
    bars.grid(axis="y")
    with lab.temporary():
        handles = draw_reach(plane, X, y, best_margin(X, y), class_names)
    legend_above(plane, handles=handles)

    @lab.controlled_by(
        across=Slider(_("Mean across"), -FARTHEST, FARTHEST, round(mean[0], 1), step=0.1),
        up=Slider(_("Mean up"), -FARTHEST, FARTHEST, round(mean[1], 1), step=0.1),
        seed=Slider(_("Seed"), 0, 20, 0),
    )
    def update(across: float, up: float, seed: int) -> str:
        moved = centred + (across, up)
        margin = best_margin(moved, y)
        model = Perceptron(epochs=EPOCHS, order="random", random_state=seed).fit(moved, y)
        with lab.temporary():
            draw_reach(plane, moved, y, margin, class_names)
        for column, height in zip(columns, (model.n_updates_, margin.bound), strict=True):
            column.set_height(min(height, bars.get_ylim()[1]))
        theory = _("R = {m.radius:.2f}, γ = {m.gamma:.4f}, so the bound is {m.bound:,.0f} updates.")
        finished = _("This run made {updates:,} updates in {steps:,} steps.")
        stopped = _("This run was stopped unfinished after {updates:,} updates in {steps:,} steps.")
        run = finished if model.converged_ else stopped
        counts = run.format(updates=model.n_updates_, steps=model.n_steps_)
        return f"{theory.format(m=margin)}\n{counts}"

    return lab
