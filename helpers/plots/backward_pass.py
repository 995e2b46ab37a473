"""The pictures of lesson 07 besides its graphs: array shapes, a gradient check and a fit."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.classes import legend_above, legend_beside
from helpers.plots.diagram import canvas, note
from helpers.plots.theme import pale, plain
from helpers.plots.training import dashes_of

CELL = 0.33  # the side of one entry of an array, in inches


def plot_shapes(n_samples: int = 5, n_features: int = 3) -> Axes:
    """Draw the forward product X w and the backward product Xᵀ dz as blocks of cells."""
    N, d = n_samples, n_features
    ax = canvas(10, 5.2)
    for y, title in ((3.95, _("Forward")), (1.35, _("Backward"))):
        note(ax, (0, y), title, ha="left", fontsize=18)
    _array(ax, (2.8, 3.95), (N, 1), "z", "N", (0, 0))
    _array(ax, (5.2, 3.95), (N, d), "X", "N × d", (0, slice(None)))
    _array(ax, (7.2, 3.95), (d, 1), "w", "d", (slice(None), 0))
    _array(ax, (2.8, 1.35), (d, 1), "dw", "d", (0, 0))
    _array(ax, (5.2, 1.35), (d, N), "X.T", "d × N", (0, slice(None)))
    _array(ax, (7.2, 1.35), (N, 1), "dz", "N", (slice(None), 0))
    for y, rest in ((3.95, "+ b"), (1.35, "/ N")):
        for x, sign in ((3.7, "="), (6.5, "@"), (8.1, rest)):
            note(ax, (x, y), sign, fontsize=20)
    note(ax, (9.3, 3.95), _("sums over\nfeatures"), color="accent")
    note(ax, (9.3, 1.35), _("sums over\nsamples"), color="accent")
    return ax


def _array(ax: Axes, at: tuple, shape: tuple, name: str, size: str, marked: tuple) -> None:
    colors = np.full((*shape, 3), pale("muted", 0.08))
    colors[marked] = pale("accent", 0.45)
    down, across = (CELL * (np.arange(count + 1) - count / 2) for count in shape)
    ax.pcolormesh(at[0] + across, at[1] - down, colors, edgecolors="muted", linewidth=1)
    note(ax, (at[0], at[1] + down[-1] + 0.2), name, fontsize=17)
    note(ax, (at[0], at[1] - down[-1] - 0.2), size, color="muted")


def plot_check_errors(steps: ArrayLike, errors: Mapping[str, ArrayLike]) -> Axes:
    """Draw how far finite differences are from some named gradients, against the step h."""
    ax = plt.subplots(figsize=(10, 4.6))[1]
    for name, error in errors.items():
        ax.loglog(steps, np.maximum(error, np.finfo(float).eps), marker="o", label=name)
    ax.set(xlabel=_("step h"), ylabel=_("largest disagreement"))
    ax.locator_params(numticks=6)
    ax.minorticks_off()
    ax.grid()
    legend_above(ax)
    return ax


def plot_fit(
    losses: ArrayLike, path: pd.DataFrame, best_loss: float, best: ArrayLike
) -> list[Axes]:
    """Draw the loss and each column of `path` by iteration, and mark where a longer run ends."""
    left, right = plt.subplots(1, 2, width_ratios=(2, 3))[1]
    left.plot(losses, color="ink", marker="o" if len(path) <= 25 else "")
    left.axhline(best_loss, color="muted", linestyle=":", label=_("long run"))
    left.set(xlabel=_("iteration"), ylabel=_("mean loss L"), ylim=(0, None))
    left.legend(loc="lower right")
    if broken := np.sum(~np.isfinite(losses)):
        left.set_title(_("Not finite: {count} times").format(count=broken), color="bad")
    last = len(path) - 1
    beyond = 1.4 * last
    for j, (name, end) in enumerate(zip(path, np.asarray(best), strict=True)):
        (line,) = right.plot(path[name].to_numpy(), linestyle=dashes_of(j), label=plain(name))
        look: dict = {"color": line.get_color(), "linestyle": "-", "linewidth": 0.8}
        right.plot([last, beyond], [path[name].iloc[-1], end], marker="o", markevery=[1], **look)
    right.axvspan(last, beyond, color=pale("muted", 0.1), zorder=0)
    right.set_xticks([0, last, beyond], ["0", str(last), _("long\nrun")])
    right.set(xlabel=_("iteration"), ylabel=_("value of the parameter"))
    left.set_xticks([0, last])
    legend_beside(right)
    return [left, right]


def plot_saturation(z: np.ndarray, naive: np.ndarray, stable: np.ndarray) -> Axes:
    """Draw one loss computed in two ways, and shade the scores at which `naive` is not finite."""
    ax = plt.subplots(figsize=(10, 4.6))[1]
    ax.plot(z, stable, color="C0", linestyle="--", label=_("from z: ln(1 + exp(z))"))
    ax.plot(z, naive, color="C1", linestyle="-", label=_("from o: −ln(1 − o)"))
    broken = z[~np.isfinite(naive)]
    if len(broken):
        ax.axvspan(broken.min(), broken.max(), color=pale("bad", 0.12), zorder=0)
        words = _("o is exactly 1:\nln 0")
        ax.text(broken.mean(), 0.2, words, ha="center", transform=ax.get_xaxis_transform())
    ax.set(xlabel=_("score z of a sample with y = 0"), ylabel=_("loss ℓ"), xmargin=0)
    ax.legend(loc="upper left")
    return ax
