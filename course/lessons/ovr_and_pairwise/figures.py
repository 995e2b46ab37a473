"""Pictures of one-vs-rest and pairwise classifiers in the plane (lesson 09)."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from scipy.ndimage import distance_transform_edt

from helpers.language import _
from helpers.plots.areas import OUTLINE, Areas
from helpers.plots.boundary import Boundary
from helpers.plots.classes import ClassStyle, class_styles, legend_above, legend_beside, plot_points
from helpers.plots.plane import Plane
from helpers.plots.regions import AMBIGUITIES, Regions, plot_regions, swatch
from helpers.plots.theme import DASHES, pale
from helpers.plots.view import mesh, use_few_ticks

CELLS = 90  # a side of the grid on which the regions' names are placed
NAME_ROOM = 0.03 * CELLS  # a name in less room would cover samples, so it gets an arrow
NAME_BOX = {"boxstyle": "round,pad=0.2", "facecolor": "paper", "edgecolor": "none"}


def plot_binary_classifiers(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Draw each classifier of a linear `OneVsRest` in a panel, shading the side that it claims."""
    axes = _panels(len(model.classes_), X, y)
    for ax, style, w, b in zip(axes, _styles(model), model.coef_, model.intercept_, strict=True):
        Boundary(ax, w, b, sides=("paper", style.color))
        ax.set_title(_("{name} against the rest").format(name=style.name))
    legend_above(axes[0])
    return axes


def plot_claims(model: Any, X: np.ndarray, y: np.ndarray) -> Axes:
    """Draw the regions of a linear `OneVsRest`, each named after the classes that claim it."""
    ax = _figure(5.6).subplots()
    _frame(plot_regions(model, X, y, ax=ax, ambiguous=True, legend=False))
    styles = _styles(model)
    _draw_lines(ax, model, [_("{name} or the rest").format(name=style.name) for style in styles])

    def name(claims: np.ndarray) -> str:
        names = [style.name for style, claimed in zip(styles, claims, strict=True) if claimed]
        if len(names) == 1:
            return _("{name} only").format(name=names[0])
        return " + ".join(names) or _("none")

    _name_regions(ax, model.claims, name, X)
    legend_beside(ax)
    return ax


def plot_rules(panels: Mapping[str, tuple[Any, Any]], X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each titled pair of models, draw the regions by score under the borders by distance."""
    axes = _panels(len(panels), X, y)
    borders = {"facecolor": "none", "edgecolor": "accent", "linewidth": 2.4}
    for ax, (title, (by_score, by_distance)) in zip(axes, panels.items(), strict=True):
        Regions(ax, by_score, quick=False)
        _draw_lines(ax, by_score, color="muted", linestyle=":", linewidth=1.3)
        looks = dict.fromkeys(range(len(by_distance.classes_)), borders)
        Areas(ax, partial(_winners, by_distance), looks).set_zorder(2)
        ax.set_title(title)
    handles = [
        *axes[0].lines[:3],
        Patch(facecolor=pale("class0"), label=_("regions by score"), **OUTLINE),
        Line2D([], [], color="accent", linestyle="-", label=_("borders by distance")),
        Line2D([], [], color="muted", linestyle=":", linewidth=1.3, label="$z_k = 0$"),
    ]
    legend_above(axes[0], handles=handles, ncols=len(handles), columnspacing=0.8)
    return axes


def plot_left_out(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Drop each classifier of a `OneVsRest` in turn, and give its class whatever is unclaimed."""
    styles = _styles(model)
    contested = len(styles)
    looks = [*({"facecolor": pale(style.color)} for style in styles), AMBIGUITIES["contested"]]
    axes = _panels(len(styles), X, y)
    for left_out, ax in enumerate(axes):

        def label(points: np.ndarray, left_out: int = left_out) -> np.ndarray:
            claims = model.claims(points)
            claims[:, left_out] = False
            return np.choose(
                claims.sum(axis=1).clip(max=2), [left_out, claims.argmax(1), contested]
            )

        Areas(ax, label, dict(enumerate(looks)))
        ax.set_title(_("Without classifier {name}").format(name=styles[left_out].name))
    legend_above(axes[0], handles=[*axes[0].lines, swatch("contested")])
    return axes


def plot_votes(model: Any, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Draw the votes of a linear three-class `Pairwise`, and beside them its ties, settled."""
    axes = _figure(5.6).subplots(1, 2)
    whole, close = axes
    names = [style.name for style in _styles(model)]
    _frame(plot_points(X, y, ax=whole, legend=False))
    lines = np.column_stack([model.coef_, model.intercept_])[[[0, 1], [0, 2], [1, 2]]]
    corners = (np.linalg.pinv(lines[..., :2]) @ -lines[..., 2:])[..., 0]
    corners = corners.clip(whole.viewLim.min, whole.viewLim.max)
    side = max(2.2 * np.ptp(corners, axis=0).max(), 1e-3 * whole.viewLim.width)
    xlim, ylim = corners.mean(axis=0)[:, None] + [-side / 2, side / 2]
    close.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel="$x_1$")
    close.locator_params(nbins=3)
    close.yaxis.tick_right()
    # A box true to scale would be a dot, so a ring marks the place and the title has the scale.
    ring: dict = {"markersize": 20, "fillstyle": "none", "markeredgewidth": 2, "color": "accent"}
    whole.add_artist(Line2D(*corners.mean(axis=0)[:, None], marker="o", zorder=3, **ring))
    close.spines[:].set(visible=True, color="accent", linewidth=2)

    def tally(votes: np.ndarray) -> str:
        return ":".join(map(str, votes)) if votes.max() > 1 else ""

    matches = [_("{a} or {b}").format(a=names[a], b=names[b]) for a, b in model.pairs_]
    for ax in axes:
        Regions(ax, model, quick=False)
        _draw_lines(ax, model, matches)
    _name_regions(whole, model.votes, tally, X)
    hatch: dict = {"facecolor": "none", "hatch": AMBIGUITIES["tied"]["hatch"]}
    Areas(close, lambda points: model.votes(points).max(axis=1), {1: hatch, 2: {"visible": False}})
    whole.set_title(_("Votes for {names}").format(names=":".join(names)))
    close.set_title(
        _("The ring's centre, enlarged {times:.0f} times").format(times=whole.viewLim.width / side)
    )
    handles = [
        *whole.get_legend_handles_labels()[0],
        Patch(label=_("tied, 1:1:1"), **OUTLINE | hatch),
    ]
    legend_above(whole, handles=handles, ncols=len(handles), columnspacing=0.8, handlelength=1.7)
    return axes


def plot_side_by_side(models: Mapping[str, Any], X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Draw each titled model in a panel, with its ambiguous regions if it has any."""
    axes = _panels(len(models), X, y)
    handles: list = list(axes[0].lines)
    for ax, (title, model) in zip(axes, models.items(), strict=True):
        ambiguous = hasattr(model, "estimators_")
        handles += Regions(ax, model, ambiguous=ambiguous, quick=False).legend_handles()
        ax.set_title(title)
    legend_above(axes[0], handles=handles, ncols=len(handles))
    return axes


def plot_scores(models: Mapping[str, Any], x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Draw each class's score along the one feature `x`, over the colour of the winner."""
    axes = plt.subplots(1, len(models), figsize=(10, 4.8), sharex=True, squeeze=False)[1][0]
    ends = np.array([[x.min()], [x.max()]]) + 0.1 * np.ptp(x) * np.array([[-1], [1]])
    for ax, (title, model) in zip(axes, models.items(), strict=True):
        scores = model.binary_scores(ends)
        for style, line, dashes in zip(_styles(model), scores.T, DASHES, strict=False):
            label = _("score of {name}").format(name=style.name)
            ax.plot(ends, line, color=style.color, linestyle=dashes, linewidth=3, label=label)
        floor = np.full(len(x), scores.min() - 0.1 * np.ptp(scores))
        plot_points(np.column_stack([x, floor]), y, ax=ax, legend=False)
        Regions(ax, model, plane=Plane(x), quick=False)
        ax.set(title=title, xlabel="$x$", xlim=ends[:, 0])
        use_few_ticks(ax)
    axes[0].set_ylabel(_("score $z_k$"))
    legend_above(axes[0], ncols=len(axes[0].lines))
    return axes


def _winners(model: Any, points: np.ndarray) -> np.ndarray:
    return model.decision_function(points).argmax(axis=1)


def _styles(model: Any) -> list[ClassStyle]:
    return list(class_styles(model.classes_).values())


def _figure(height: float) -> Figure:
    layout = ConstrainedLayoutEngine(h_pad=0.09, compress=True)  # closes up around square panels
    return plt.figure(figsize=(10, height), layout=layout)


def _panels(count: int, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    figure = _figure(min(5.6, 10 / count + 1.2))
    axes = figure.subplots(1, count, sharex=True, sharey=True, squeeze=False)[0]
    for ax in axes:
        plot_points(X, y, ax=ax, legend=False, markersize=6)
    for ax in axes:
        _frame(ax)
        ax.label_outer()
    return axes


def _frame(ax: Axes) -> None:
    """Show a square around the samples, wide enough for the regions beyond them."""
    middle, half = ax.dataLim.get_points().mean(axis=0), 0.9 * max(ax.dataLim.size)
    xlim, ylim = middle[:, None] + [-half, half]
    ax.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    use_few_ticks(ax)


def _draw_lines(ax: Axes, model: Any, labels: list[str] | None = None, **options: Any) -> None:
    for k, (w, b) in enumerate(zip(model.coef_, model.intercept_, strict=True)):
        look: dict = {"linestyle": DASHES[k], "linewidth": 2.6, "label": labels and labels[k]}
        Boundary(ax, w, b, **look | options)


def _name_regions(
    ax: Axes,
    pattern: Callable[[np.ndarray], np.ndarray],
    name: Callable[[np.ndarray], str],
    X: np.ndarray,
) -> None:
    """Name each region of equal `pattern` that has room, far from its edges and the samples."""
    low, size = ax.viewLim.min, np.array(ax.viewLim.size)
    points = mesh(*np.linspace(low, low + size, CELLS).T)
    patterns, region = np.unique(pattern(points), axis=0, return_inverse=True)
    region = region.reshape(CELLS, CELLS)
    free = np.ones_like(region, dtype=bool)
    free[*np.round((X - low) / size * (CELLS - 1)).astype(int).T[::-1]] = False
    rooms = {name(row): _room(free & (region == k)) for k, row in enumerate(patterns) if name(row)}
    look: dict = {"ha": "center", "va": "center", "bbox": NAME_BOX, "zorder": 4}
    for text, room in sorted(rooms.items(), key=lambda item: -item[1].max()):
        inside = place = room.argmax()
        if room.max() > NAME_ROOM:
            ax.annotate(text, points[place], **look)
        elif room.max() > 1 and (clear := np.flatnonzero(_room(free) > 2 * NAME_ROOM)).size:
            place = clear[np.hypot(*(points[clear] - points[inside]).T).argmin()]
            arrow = {"arrowstyle": "->", "color": "ink", "linewidth": 1.5}
            ax.annotate(text, points[inside], points[place], arrowprops=arrow, **look)
        free &= np.hypot(*((points - points[place]) / size).T).reshape(free.shape) > 0.07


def _room(free: np.ndarray) -> np.ndarray:
    """Return how far each cell is from one that is not `free`. A name is wider than it is tall."""
    return distance_transform_edt(np.pad(free, 1), sampling=(1, 0.6))[1:-1, 1:-1]
