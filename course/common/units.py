"""The perceptron, ADALINE and the logistic unit: one circuit, whose error is taken in two ways."""

from collections.abc import Callable
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from course.common.diagram import Node, Point, arrow, box, canvas, circle, note
from helpers.language import N_, _

WIDTH, HEIGHT = 10, 2.7
WIRE, FEEDBACK = 1.6, 0.3  # the heights of the forward path and of the error's way back


class Unit(NamedTuple):
    """What tells one unit from another. Without an activation, the error follows the threshold."""

    title: str
    activation_name: str = ""
    activation: Callable[[np.ndarray], np.ndarray] | None = None


UNITS = {
    "perceptron": Unit(N_("Perceptron")),
    "adaline": Unit(N_("ADALINE"), N_("identity"), lambda z: z),
    "logistic": Unit(N_("Logistic unit"), N_("sigmoid"), lambda z: 2 * expit(6 * z) - 1),
}


def plot_units(*names: str) -> list[Axes]:
    """Draw units one above the other in a new figure, which has room for two.

    Parameters
    ----------
    *names : {"perceptron", "adaline", "logistic"}

    Examples
    --------
    >>> len(plot_units("perceptron", "adaline"))
    2
    """
    if not names or not set(names) <= set(UNITS):
        raise ValueError(f"Name one or more of the units {', '.join(UNITS)}; got {names}.")
    size = (WIDTH, (HEIGHT + 0.1) * len(names))
    axes = list(plt.subplots(len(names), figsize=size, squeeze=False)[1].flat)
    for name, ax in zip(names, axes, strict=True):
        _draw_unit(canvas(WIDTH, HEIGHT, ax=ax), UNITS[name])
    return axes


def _draw_unit(ax: Axes, unit: Unit) -> None:
    note(ax, (WIDTH, HEIGHT - 0.2), _(unit.title), ha="right", fontsize=18)
    last, signal = _weighted_sum(ax), "$z$"
    if unit.activation:
        activation = _stage(ax, (4.5, WIRE), _(unit.activation_name), unit.activation)
        arrow(ax, last, activation, signal)
        last, signal = activation, "$o$"
    threshold = _stage(ax, (6.6, WIRE), _("threshold"), np.sign)
    arrow(ax, last, threshold, signal)
    arrow(ax, threshold, note(ax, (9.2, WIRE), _("class $\\hat{y}$")))
    if unit.activation:
        _feedback(ax, 5.55, _("error $o - y$"))
    else:
        _feedback(ax, 7.5, _("wrong class?"))


def _weighted_sum(ax: Axes) -> Node:
    total = circle(ax, (2.7, WIRE), r"$\Sigma$", radius=0.42, fontsize=22)
    note(ax, (total.centre[0], WIRE + 0.62), _("sum"), color="muted")
    for height, feature, weight in ((2.4, "x_1", "w_1"), (1.3, "x_d", "w_d"), (0.55, "1", "b")):
        source = circle(ax, (0.4, height), f"${feature}$", radius=0.28)
        arrow(ax, source, total, f"${weight}$", along=0.38, offset=0.17)
    note(ax, (0.4, 1.82), r"$\vdots$")
    return total


def _stage(ax: Axes, at: Point, name: str, curve: Callable[[np.ndarray], np.ndarray]) -> Node:
    """Draw a circle that holds a small graph of `curve`, which maps [-1, 1] to [-1, 1]."""
    node = circle(ax, at, radius=0.42)
    z = np.linspace(-1, 1, 100)
    ax.plot(at[0] + 0.27 * z, at[1] + 0.2 * curve(z), color="ink", linestyle="-")
    note(ax, (at[0], at[1] + 0.62), name, color="muted")
    return node


def _feedback(ax: Axes, tap: float, question: str) -> None:
    """Take the signal off the wire at `tap`, compare it with the label, and send the error back."""
    ax.plot(tap, WIRE, marker="o", color="accent", zorder=5)
    error = box(ax, (tap, FEEDBACK), question, color="accent")
    arrow(ax, Node((tap, WIRE)), error, color="accent")
    arrow(ax, note(ax, (9.4, FEEDBACK), _("label $y$")), error)
    corner = Node((1.75, FEEDBACK))
    arrow(ax, error, corner, color="accent", arrowstyle="-", shrinkB=0)
    arrow(ax, corner, Node((1.75, 1.08)), color="accent", shrinkA=0)
    note(ax, (3.3, FEEDBACK + 0.22), _("update the weights"), color="accent")
