"""The panels of a finished figure, dealt out afresh on a grid, and the legends that serve them."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from course.errors import CourseError

TOP = "outside upper center"
Panel = list[Axes]  # axes in one place of the grid: usually one, but there are twins and clusters


def panels_of(figure: Figure) -> list[Panel]:
    """Return the panels in reading order. Colour bars, and axes placed by hand, are not panels."""
    places: dict[tuple, Panel] = {}
    for ax in figure.axes:
        if ax.get_subplotspec() and ax.get_label() != "<colorbar>":
            top = place_of(ax)
            places.setdefault((top.rowspan.start, top.colspan.start), []).append(ax)
    return [places[place] for place in sorted(places)]


def place_of(ax: Any) -> SubplotSpec:
    """Return the place of `ax`, or of its cluster, in the grid of the whole figure."""
    return ax.get_subplotspec().get_topmost_subplotspec()


def label_every(panels: Sequence[Panel]) -> None:
    """Give each panel the tick labels and the axis names that it left to its neighbours."""
    axes: list = [
        panel[0] for panel in panels if len(panel) == 1 and panel[0].name == "rectilinear"
    ]
    for side, every in (
        ("labelleft", [ax.yaxis for ax in axes]),
        ("labelbottom", [ax.xaxis for ax in axes]),
    ):
        for axis in every:
            alike = [other for other in every if _view(other) == _view(axis)]
            if not _numbered(axis) and any(map(_numbered, alike)):
                axis.set_visible(True)
                axis.set_tick_params(**{side: True})
            names = [other.get_label_text() for other in (axis, *alike)]
            axis.label.set_text(next(filter(None, names), ""))


def deal(figure: Figure, panels: Sequence[Panel], columns: int) -> None:
    """Put `panels` in rows of `columns`. Labels that a neighbour repeats are left out."""
    label_every(panels)
    solid = any(panel[0].name == "3d" for panel in panels)  # whose labels the layout overlooks
    grid = figure.add_gridspec(ceil(len(panels) / columns), columns, hspace=0.14 if solid else None)
    for index, panel in enumerate(panels):
        clusters: dict = {}
        for ax in panel:
            spec: Any = ax.get_subplotspec()
            place, inner = grid[index], spec.get_gridspec()
            if place_of(ax) != spec:
                cluster = clusters.setdefault(inner, place.subgridspec(*inner.get_geometry()))
                place = cluster[spec.num1 : spec.num2 + 1]
            ax.set_subplotspec(place)
    firsts = [panel[0] for panel in panels]
    for above, below in zip(firsts, firsts[columns:], strict=False):
        _spare(above.xaxis, below.xaxis, "labelbottom")
    for index in reversed(range(len(firsts))):
        if index % columns:
            _spare(firsts[index].yaxis, firsts[index - 1].yaxis, "labelleft")


def keep_panel(figure: Figure, number: int) -> None:
    """Remove every panel but one, counted from 1, and what the legends say of the others alone."""
    panels = panels_of(figure)
    if number > max(len(panels), 1):
        raise CourseError(f"there is no panel {number}: it has {max(len(panels), 1)}.")
    if len(panels) < 2:
        return
    label_every(panels)
    kept = panels.pop(number - 1)
    others = [ax for panel in panels for ax in panel]
    lent = [legend for ax in others if (legend := ax.get_legend()) and is_beside(legend)]
    for legend in [*figure.legends, *([] if kept[0].get_legend() else lent[:1])]:
        if entries := [entry for entry in entries_of(legend) if _serves(entry, kept, others)]:
            legend_at(figure, legend, entries, loc=TOP, ncols=4)
        legend.remove()
    for ax in others:
        for bar in filter(None, (getattr(a, "colorbar", None) for a in ax.get_children())):
            parents = bar.ax._colorbar_info["parents"]
            parents[:] = [parent for parent in parents if parent in kept]
            if not parents:
                figure.delaxes(bar.ax)
        figure.delaxes(ax)
    deal(figure, [kept], 1)


def is_beside(legend: Legend) -> bool:
    """Tell whether a panel's legend stands to the right of it, as `legend_beside` puts it."""
    return legend.get_bbox_to_anchor().x0 >= legend.parent.bbox.x1 - 1


def entries_of(legend: Legend) -> list[tuple[Any, str]]:
    """Return each sample of `legend` with its label."""
    return list(zip(legend.legend_handles, (t.get_text() for t in legend.texts), strict=True))


def owner(legend: Legend, axes: Sequence[Axes]) -> Axes | None:
    """Return the one of `axes` that has every label of `legend`, if there is just one."""
    labels = {label for _, label in entries_of(legend)}
    owners = [ax for ax in axes if labels <= _labels([ax])]
    return owners[0] if len(owners) == 1 else None


def legend_at(parent: Figure | Axes, like: Legend, entries: list, **options: Any) -> Legend:
    """Make a legend of `entries` in the style of another."""
    handles, labels = zip(*entries, strict=True)
    look: dict = {"prop": like.prop, "handlelength": like.handlelength}
    return parent.legend(handles, labels, title=like.get_title().get_text(), **look | options)


def _serves(entry: tuple[Any, str], kept: Panel, others: Panel) -> bool:
    """A label on one panel's line may stand for the unlabelled lines of its colour in the rest."""
    handle, label = entry
    drawn = {line.get_label() for ax in others for line in ax.lines if np.size(line.get_xdata())}
    if label in _labels(kept) or label not in drawn or not isinstance(handle, Line2D):
        return True
    lines = [line for ax in kept for line in ax.lines if str(line.get_label()).startswith("_")]
    return to_hex(handle.get_color()) in {to_hex(line.get_color()) for line in lines}


def _view(axis: Any) -> tuple:
    return tuple(axis.get_view_interval())


def _numbered(axis: Any) -> bool:
    return axis.get_visible() and bool(axis.get_ticklabels())


def _labels(axes: Sequence[Axes]) -> set[str]:
    return {label for ax in axes for label in ax.get_legend_handles_labels()[1]}


def _spare(axis: Any, neighbour: Any, side: str) -> None:
    def reading(axis: Any) -> tuple:
        names = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())
        return axis.get_label_text(), _view(axis), names

    if axis.axes.name == "rectilinear" and reading(axis) == reading(neighbour):
        axis.set_tick_params(**{side: False})
        axis.label.set_text("")
