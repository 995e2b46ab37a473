"""The base of drawings that have no edge, such as a boundary: they fill whatever is in view."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import Affine2D, Transform

from helpers.plots.theme import ensure_theme

OVERHANG = 0.01  # outlines close just outside the axes, where they are clipped away


class ViewArtist(Artist):
    """An artist that is worked out when it is drawn, and again only if the view or it has changed.

    It never moves the axis limits. A subclass writes `build`, and calls `changed` from its setters.
    """

    def __init__(self, ax: Axes, zorder: float) -> None:
        super().__init__()
        ensure_theme()
        self.ax = ax
        self._parts: list[Artist] = []
        self._view: tuple | None = None
        self.set(zorder=zorder, in_layout=False)
        ax.add_artist(self)

    def build(self) -> list[Artist]:
        """Return the lines, patches and texts for the present view, in data coordinates."""
        raise NotImplementedError

    def changed(self) -> None:
        """Have the parts built again before they are next drawn."""
        self._view, self.stale = None, True

    def refresh(self) -> list[Any]:
        """Bring the parts up to date with the view, and return them."""
        view = (self.ax.viewLim.bounds, self.ax.get_xscale(), self.ax.get_yscale())
        if view != self._view:
            self._parts, self._view = self.build(), view
            for part in self._parts:
                part.set_figure(self.ax.figure)
                part.set_transform(self.ax.transData)
                part.set_clip_box(self.ax.bbox)
        return self._parts

    def square_to_data(self) -> Transform:
        """Return the transform that lays the unit square over the view."""
        widen = Affine2D().scale(1 + 2 * OVERHANG).translate(-OVERHANG, -OVERHANG)
        return widen + (self.ax.transScale + self.ax.transLimits).inverted()

    @allow_rasterization
    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            for part in self.refresh():
                part.draw(renderer)
        self.stale = False


def axes_or_new(ax: Axes | None) -> Axes:
    """Return `ax`, or the axes of a new figure."""
    ensure_theme()
    return ax or plt.subplots()[1]


def use_few_ticks(ax: Axes) -> None:
    """Keep to about five ticks an axis: enough to read a position, and ticks are slow to draw."""
    for axis in (ax.xaxis, ax.yaxis):
        locator = axis.get_major_locator()
        if isinstance(locator, AutoLocator) and axis.get_tick_space() > 5:
            locator.set_params(nbins=5)


def keep_in_figure(ax: Axes, artist: Artist) -> None:
    """Shrink `ax` until `artist`, beside or below it, fits. A layout engine does so by itself."""
    figure = ax.get_figure(root=True)
    if figure and figure.get_layout_engine() is None:
        extent = artist.get_window_extent().transformed(figure.transFigure.inverted())
        box = ax.get_position(original=True).frozen()
        box.x1 -= np.clip(extent.x1 - 0.99, 0, box.width / 2)
        box.y0 += np.clip(0.01 - extent.y0, 0, box.height / 2)
        ax.set_position(box)
        ax.set_in_layout(True)  # set_position has opted out of any later layout


def mesh(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Return every (x, y) pair, in the order that reshapes to one row of values for each y."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
