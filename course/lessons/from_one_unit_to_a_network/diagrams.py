"""A network as circles and arrows (lesson 14)."""

from functools import partial
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from course.common.diagram import Node, arrow, canvas, circle, note, tall_box
from helpers.language import _

_note = partial(note, fontsize=18)


def plot_layers() -> Axes:
    """Draw two features, three hidden units, two scores and their softmax."""
    ax = canvas(10, 4.6)
    inputs = _column(ax, 0.8, {2.9: "$x_1$", 1.7: "$x_2$"}, "muted")
    hidden = _column(ax, 3.6, {3.5: "$h_1$", 2.3: "$h_2$", 1.1: "$h_3$"}, "C0")
    scores = _column(ax, 6.4, {2.9: "$z_0$", 1.7: "$z_1$"}, "muted")
    for start, end in [*product(inputs, hidden), *product(hidden, scores)]:
        arrow(ax, start, end, color="muted")
    tall_box(ax, (7.3, 9.0), (1.3, 3.3), "muted")
    note(ax, (8.15, 2.3), _("softmax"))  # smaller, to fit its box in Japanese
    for k, score in enumerate(scores):
        height = score.centre[1]
        arrow(ax, score, Node((7.3, height)), color="muted")
        arrow(ax, Node((9.0, height)), _note(ax, (9.75, height), f"$o_{k}$"), color="muted")
    for across, name in (0.8, _("features")), (3.6, _("hidden layer")), (7.4, _("output layer")):
        _note(ax, (across, 4.3), name)
    _note(ax, (2.0, 3.65), r"$W,\ \mathbf{b}$")
    _note(ax, (5.2, 3.65), r"$V,\ \mathbf{c}$")
    _note(ax, (3.6, 0.3), r"$\mathbf{h} = f(W\mathbf{x} + \mathbf{b})$", color="C0")
    _note(ax, (7.4, 0.3), r"$\mathbf{z} = V\mathbf{h} + \mathbf{c}$")
    return ax


def plot_backward(
    h: np.ndarray, V: np.ndarray, dz: np.ndarray, dh: np.ndarray, du: np.ndarray
) -> Axes:
    """Draw the errors of two scores on their way back through two hidden units."""
    ax = canvas(10, 4.4)
    heights = 3.2, 1.2
    sums, hidden, scores = (
        _column(ax, across, {up: f"${letter}_{n}$" for n, up in enumerate(heights, first)}, color)
        for across, letter, first, color in [
            (1, "u", 1, "muted"),
            (4.7, "h", 1, "C0"),
            (9, "z", 0, "muted"),
        ]
    )
    for k, m in product(range(2), repeat=2):
        side = 0.25 if k else -0.25
        factor = f"({V[k, m]:g})" if V[k, m] < 0 else f"{V[k, m]:g}"
        label, along = rf"$\times\,{factor}$", 0.5
        if k != m:
            side, along = -1.4 * side, 0.2
        arrow(ax, scores[k], hidden[m], label, along=along, offset=side)
    for n, beside in enumerate((4.0, 0.4)):
        slope = rf"$\times\,(1 - {h[n]:g}^2)$"
        arrow(ax, hidden[n], sums[n], slope, offset=0.28 if n else -0.28)
        _note(ax, (1, beside), f"$du_{n + 1} = {du[n]:g}$", color="accent")
        _note(ax, (4.7, beside), f"$dh_{n + 1} = {dh[n]:g}$", color="accent")
        _note(ax, (9, beside), f"$dz_{n} = {dz[n]:g}$", color="accent")
    return ax


def _column(ax: Axes, across: float, texts: dict[float, str], color: str) -> list[Node]:
    return [
        circle(ax, (across, up), text, radius=0.42, color=color, fontsize=18)
        for up, text in texts.items()
    ]
