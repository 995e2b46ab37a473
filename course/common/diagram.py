"""The parts of a diagram: a blank canvas, labelled boxes and circles, and arrows between them."""

from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch, Patch

from helpers.plots.theme import pale

Point = tuple[float, float]


class Node(NamedTuple):
    """Something that an arrow can join: its centre, and the outline at which the arrow stops."""

    centre: Point
    outline: Patch | None = None


ORIGIN = Node((0, 0))


def canvas(width: float = 10, height: float = 5.2, *, ax: Axes | None = None) -> Axes:
    """Make blank axes from (0, 0) to (width, height). In a new figure, a unit is about an inch."""
    ax = ax or plt.subplots(figsize=(width, height))[1]
    ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
    ax.set_axis_off()
    return ax


def note(ax: Axes, at: Point, text: str, **text_options: Any) -> Node:
    """Write `text`, centred on `at`, with no visible outline."""
    return _framed(ax, at, text, {"boxstyle": "round,pad=0.15", "color": "none"}, text_options)


def box(ax: Axes, at: Point, text: str, *, color: str = "muted", **text_options: Any) -> Node:
    """Draw a rounded box that fits round `text`, in a pale shade of the theme colour `color`."""
    return _framed(ax, at, text, {"boxstyle": "round,pad=0.4", **_paint(color)}, text_options)


def tall_box(ax: Axes, across: tuple, up: tuple, color: str, *, filled: bool = True) -> None:
    """Draw a box between the given sides, so that several level arrows can meet it."""
    (left, right), (bottom, top) = across, up
    outline = FancyBboxPatch(
        (left, bottom),
        right - left,
        top - bottom,
        boxstyle="round,pad=0,rounding_size=0.12",
        facecolor=pale(color, 0.1 if filled else 0),
        edgecolor=color,
        linewidth=1.8,
    )
    ax.add_patch(outline)


def circle(
    ax: Axes,
    at: Point,
    text: str = "",
    *,
    radius: float = 0.35,
    color: str = "muted",
    **text_options: Any,
) -> Node:
    """Draw a circle with `text` in it, in a pale shade of the theme colour `color`."""
    outline = ax.add_patch(Circle(at, radius, clip_on=False, **_paint(color)))
    note(ax, at, text, **text_options)
    return Node(at, outline)


def arrow(
    ax: Axes,
    start: Node,
    end: Node,
    label: str = "",
    *,
    color: str = "ink",
    along: float = 0.5,
    offset: float = 0.22,
    **arrow_options: Any,
) -> FancyArrowPatch:
    """Draw an arrow from the outline of `start` to that of `end`; `Node((x, y))` is a bare point.

    Parameters
    ----------
    along, offset : float
        Where `label` stands: the share of the way from centre to centre, and the distance to the
        left of the direction of travel (negative for the right).
    **arrow_options
        Passed to Matplotlib's FancyArrowPatch, such as `linestyle` or `connectionstyle`.
    """
    options: dict = {"arrowstyle": "-|>", "mutation_scale": 18, "linewidth": 1.8} | arrow_options
    # A box learns its size when its text is drawn, so arrows must be drawn after text.
    patch = FancyArrowPatch(
        start.centre,
        end.centre,
        patchA=start.outline,
        patchB=end.outline,
        color=color,
        zorder=4,
        **options,
    )
    patch.set_in_layout(False)
    ax.add_artist(patch)
    if label:
        run, rise = way = np.subtract(end.centre, start.centre)
        x, y = start.centre + along * way + offset * np.array([-rise, run]) / np.hypot(run, rise)
        note(ax, (x, y), label, color=color)
    return patch


def _paint(color: str) -> dict[str, Any]:
    return {"facecolor": pale(color, 0.14), "edgecolor": color, "linewidth": 1.8}


def _framed(ax: Axes, at: Point, text: str, frame: dict, text_options: dict) -> Node:
    options: dict[str, Any] = {"ha": "center", "va": "center"} | text_options
    return Node(at, ax.text(*at, text, bbox=frame, **options).get_bbox_patch())
