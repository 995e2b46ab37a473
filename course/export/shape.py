"""A finished figure, laid out again for a page of another size.

The figure is laid out on a canvas of the page's shape. Panels are restacked, and legends and titles
wrapped. While any text is cut off or overlaps, the canvas grows, and so all shrinks on the page.
"""

import warnings
from math import ceil, sqrt
from statistics import fmean

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from course.export import panels as grid
from course.export.lettering import Fault, faults, smallest_size, wrap
from course.export.page import UNHINTED, Page
from course.export.panels import TOP

Size = tuple[float, float]  # inches

# In square inches. A larger or a smaller page is a canvas of this area, scaled with its text.
CANVAS_AREA = (32, 10 * 5.625)
GROWTH = 1.12
MOST_STRETCH = 1.5  # how much taller, for its width, a figure may be made without being restacked
NARROW = 1.35  # a canvas no wider than this many heights has no room for a legend at the side
SMALLEST_PANEL = 0.9  # inches, unless the panels were smaller still
SMALLEST_TEXT = 7  # points on the page


@UNHINTED
def reshape(figure: Figure, size: Size, zoom: float | None = None) -> Page:
    """Fit `figure` to a page of `size`. The frames of an animation share one `zoom`."""
    page = np.array(size, dtype=float)
    figure.set_dpi(150)  # at which no text has been measured yet
    if _is_drawing(figure):
        _lay_out(figure)
        box = figure.get_tightbbox().padded(0.05)
        if not all(ax.get_subplotspec() for ax in figure.axes):  # its margins are meant
            box = Bbox.union([box, figure.bbox_inches])
        return _page(figure, box, page, max(box.size / page), set())
    layout = Layout(figure, page)
    first = sqrt(np.clip(page.prod(), *CANVAS_AREA) / page.prod())
    last = max(*(layout.designed / page), first)
    zooms = np.geomspace(first, last, 1 + ceil(np.log(last / first) / np.log(GROWTH)))
    for tried in [zoom] if zoom else [*zooms, last * GROWTH, last * GROWTH**2]:
        if not (left := layout.fit(page * tried)):
            break
    return _page(figure, figure.bbox_inches, page, tried, left)


class Layout:
    """The parts of a figure that move when it is fitted to a canvas in the shape of `page`."""

    def __init__(self, figure: Figure, page: np.ndarray) -> None:
        self.figure, self.designed = figure, figure.get_size_inches()
        _lay_out(figure)
        self.intended = {fault for fault in faults(figure) if fault[0] != "cut off"}
        self.least = min(SMALLEST_PANEL, 0.7 * self._smallest_panel())
        # A lab hangs its readout beneath the figure.
        self.footer = next((text for text in figure.texts if text.get_position()[1] < 0), None)
        panels = grid.panels_of(figure)
        self.axes: list = [ax for panel in panels for ax in panel]
        alike = page[0] / page[1] / np.divide(*self.designed)  # 1 for a page of the same shape
        columns = None if 0.75 < alike < 1.33 else _columns(panels, page)
        if columns:
            grid.deal(figure, panels, columns)
        self.tallest = np.inf
        if not columns and len(panels) > 1 and not _in_rows(panels):
            self.tallest = MOST_STRETCH * self.designed[1] / self.designed[0]
        self._gather_legends(columns, narrow=page[0] < NARROW * page[1])
        self.fixed = all(ax.get_aspect() != "auto" for ax in self.axes)
        self.compress = self.fixed and (columns or 1) > 1 and len(self.axes) == len(panels)
        if figure.get_supylabel():  # if it was placed by hand, the engine would leave it no room
            label = next(text for text in figure.texts if text.get_text() == figure.get_supylabel())
            figure.supylabel(label.get_text(), size=label.get_fontsize())
        titles = [child for ax in self.axes for child in (ax.title, ax.xaxis.label, ax.yaxis.label)]
        self.wording = {text: text.get_text() for text in titles + figure.texts}

    def fit(self, canvas: np.ndarray) -> set[Fault]:
        """Lay the figure out on `canvas`, and return what is wrong with it there."""
        width, height = canvas[0], min(canvas[1], self.tallest * canvas[0])
        has_room = self._place(width, height)
        if has_room and self.fixed and (spare := self._spare_height()) > 0.3:
            has_room = self._place(width, height - spare)  # brings the legend near
        if not has_room or self._smallest_panel() < self.least:
            return {("too small", "a panel")}
        return faults(self.figure) - self.intended

    def _place(self, width: float, height: float) -> bool:
        figure = self.figure
        figure.set_size_inches(width, height)
        for text, words in self.wording.items():
            text.set_text(words)
        for text in figure.texts:
            wrap(text, 0.97 * figure.bbox.size[int(text.get_rotation() == 90)])
        self._wrap_legend()
        share = 0.0
        if self.footer:
            self.footer.set(y=0.01, va="bottom")
            share = self.footer.get_window_extent().y1 / figure.bbox.height + 0.01
        room = {"rect": (0, share, 1, 1 - share), "h_pad": 0.06, "w_pad": 0.06}
        figure.set_layout_engine("constrained", compress=self.compress, **room)
        for ax in self.axes:  # the engine starts from where the axes are
            ax.set_subplotspec(ax.get_subplotspec())
        has_room = _lay_out(figure)
        if self._wrap_titles() or self.fixed:  # either needs a second look
            has_room = _lay_out(figure)
        return has_room

    def _gather_legends(self, columns: int | None, narrow: bool) -> None:
        """Move a lone legend from the side to the top, and those of stacked panels beside them."""
        figure = self.figure
        beside = [one for ax in self.axes if (one := ax.get_legend()) and grid.is_beside(one)]
        if columns == 1 and len(figure.legends) > 1:
            for legend in figure.legends[:]:
                if ax := grid.owner(legend, self.axes):
                    place = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
                    grid.legend_at(ax, legend, grid.entries_of(legend), **place)
                    legend.remove()
        elif narrow and len(everything := beside + figure.legends) == 1:
            entries = grid.entries_of(everything[0])
            grid.legend_at(figure, everything[0], entries, loc=TOP)
            everything[0].remove()

    def _wrap_legend(self) -> None:
        """Give a lone legend above the figure as few rows as it can have."""
        figure = self.figure
        if [getattr(legend, "_outside_loc", None) for legend in figure.legends] == ["upper"]:
            entries = grid.entries_of(figure.legends[0])
            for count in sorted({ceil(len(entries) / (r + 1)) for r in range(len(entries))})[::-1]:
                new = grid.legend_at(figure, figure.legends.pop(), entries, loc=TOP, ncols=count)
                if new.get_window_extent().width < 0.98 * figure.bbox.width:
                    break

    def _spare_height(self) -> float:
        """Return the inches that panels of a fixed shape leave empty above and below them."""
        box = Bbox.union([box for ax in self.figure.axes if (box := ax.get_tightbbox())])
        others = [*self.figure.legends, *(t for t in self.figure.texts if not t.get_rotation())]
        used = box.height + sum(other.get_window_extent().height for other in others)
        return (self.figure.bbox.height - used) / self.figure.dpi - 0.4

    def _wrap_titles(self) -> bool:
        wrapped = []
        for ax in (ax for ax in self.axes if ax.name == "rectilinear"):
            place = ax.get_position(original=True).transformed(self.figure.transFigure)
            middle = place.min + place.size / 2
            to_edges = 2 * np.minimum(middle, self.figure.bbox.max - middle)
            width, height = np.minimum(place.size + 0.3 * self.figure.dpi, to_edges)
            wrapped += [wrap(ax.title, width), wrap(ax.xaxis.label, width)]
            wrapped += [wrap(ax.yaxis.label, height + 0.2 * self.figure.dpi)]
        return any(wrapped)

    def _smallest_panel(self) -> float:
        sides = (min(ax.bbox.size) for ax in self.figure.axes if ax.get_label() != "<colorbar>")
        return min(sides, default=np.inf) / self.figure.dpi


def _columns(panels: list[grid.Panel], page: np.ndarray) -> int | None:
    """Return the number of columns that makes the panels largest, or None to leave them be."""
    specs = [grid.place_of(panel[0]) for panel in panels]
    if len(panels) < 2 or any(spec.num1 != spec.num2 for spec in specs):
        return None
    rows, present = specs[0].get_gridspec().get_geometry()
    axes = [panel[0] for panel in panels]
    shape = 1.3  # what a graph would like to be; a map, or a row of a tall grid, has its own shape
    if rows > 1 or all(ax.get_aspect() != "auto" for ax in axes):
        shape = min(1.6, fmean(ax.bbox.width / ax.bbox.height for ax in axes))

    def height_of_panel(columns: int) -> float:
        rows = ceil(len(panels) / columns)
        filled = len(panels) / (rows * columns)
        height = min(page[0] / columns / shape, page[1] / rows) * filled**0.3
        return height * (1.1 if columns == present else 1)

    best = max(range(1, len(panels) + 1), key=height_of_panel)
    return None if best == present else best


def _in_rows(panels: list[grid.Panel]) -> bool:
    specs = [grid.place_of(panel[0]) for panel in panels]
    return specs[-1].rowspan.start > 0 and all(spec.num1 == spec.num2 for spec in specs)


def _is_drawing(figure: Figure) -> bool:
    """Tell whether `figure` is a diagram, or was laid out by hand: those only scale as a whole."""
    axes = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    diagram = all(not ax.axison and ax.get_aspect() != "auto" and ax.texts for ax in axes)
    return diagram or not all(ax.get_subplotspec() for ax in axes)


def _lay_out(figure: Figure) -> bool:
    """Place the axes, and tell whether there was room for them."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if engine := figure.get_layout_engine():
            engine.execute(figure)
    for ax in figure.axes:
        ax.apply_aspect()
    return not any("collapsed" in str(warning.message) for warning in caught)


def _page(figure: Figure, content: Bbox, page: np.ndarray, zoom: float, left: set[Fault]) -> Page:
    for legend in figure.legends:  # or it would follow the edge of the page
        anchor = legend.get_bbox_to_anchor().transformed(figure.transFigure.inverted())
        legend.set_bbox_to_anchor(anchor, figure.transFigure)
    corner = content.min + (content.size - page * zoom) / 2
    complaints = [f"{' and '.join(map(repr, texts))} {kind}" for kind, *texts in sorted(left)[:1]]
    if (points := smallest_size(figure) / zoom) < SMALLEST_TEXT:
        complaints.append(f"text of only {points:.1f} points")
    return Page(Bbox([corner, corner + page * zoom]), float(zoom), ", and ".join(complaints))
