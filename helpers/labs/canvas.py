"""Redraw a figure quickly, by keeping the pixels of whatever has not changed.

Matplotlib marks an artist as stale when it is changed. Such artists are drawn afresh from then on.
The still ones between them, in drawing order, are kept as transparent layers.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any
from weakref import WeakSet

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

Layer = tuple[int, int, np.ndarray]  # left, bottom, and pixels from the bottom row up


class Canvas:
    """The pixels of one figure."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._agg = FigureCanvasAgg(figure)
        self._moving: WeakSet[Artist] = WeakSet()
        self._layers: dict[tuple, Layer] = {}

    def artists(self) -> list[Artist]:
        """Return the artists of the figure and of its axes, in drawing order."""
        return [artist for _owner, artist in self._in_order()]

    def settle(self) -> None:
        """Take every artist as unchanged."""
        for artist in self.artists():
            artist.stale = False

    def note_changes(self) -> None:
        """Take the artists that changed since `settle` as moving ones."""
        # An Axis goes stale even when given the limits that it has, so `_view` watches it instead.
        self._moving.update(a for a in self.artists() if a.stale and not isinstance(a, Axis))

    def forget(self) -> None:
        """Draw the still artists again next time."""
        self._layers = {}

    def draw(self) -> np.ndarray:
        """Bring the pixels up to date and return them, as rows of RGBA."""
        renderer: Any = self._agg.get_renderer()
        for ax in self.figure.axes:
            locator: Any = ax.get_axes_locator()
            ax.apply_aspect(locator(ax, renderer) if locator else None)
        renderer.clear()
        layers, context = {}, renderer.new_gc()
        runs = groupby(self._in_order(), lambda pair: (pair[0], pair[1] in self._moving))
        for (owner, moving), pairs in runs:
            artists = [artist for _owner, artist in pairs if artist.get_visible()]
            if moving or artists == [self.figure.patch]:
                for artist in artists:
                    artist.draw(renderer)
            elif artists:
                key = (*artists, _view(owner))
                layers[key] = self._layers.get(key) or _layer(artists, renderer)
                renderer.draw_image(context, *layers[key])
        self._layers = layers
        self.settle()
        return np.asarray(renderer.buffer_rgba())

    def _in_order(self) -> Iterator[tuple[Axes | None, Artist]]:
        for child in _stacked(self.figure, []):
            if not (isinstance(child, Axes) and child.name == "rectilinear"):
                yield None, child
            elif child.get_visible():
                hidden: list = [] if child.axison else [child.xaxis, child.yaxis]
                if not (child.axison and child.get_frame_on()):
                    hidden += [child.patch, *child.spines.values()]
                yield from ((child, artist) for artist in _stacked(child, hidden))


def encode(pixels: np.ndarray) -> bytes:
    """Return RGBA `pixels` as a JPEG, which takes a fraction of the time of the quickest PNG."""
    height, width = pixels.shape[:2]
    image = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
    jpeg = BytesIO()
    image.save(jpeg, format="jpeg", quality=92, subsampling=0)
    return jpeg.getvalue()


def _stacked(parent: Figure | Axes, hidden: list[Artist]) -> list[Artist]:
    children = [child for child in parent.get_children() if child not in hidden]
    return sorted(children, key=lambda child: (child is not parent.patch, child.get_zorder()))


def _view(ax: Axes | None) -> tuple:
    if ax is None:
        return ()
    scales, labels = (ax.get_xscale(), ax.get_yscale()), (ax.get_xlabel(), ax.get_ylabel())
    return ax.viewLim.bounds, ax.bbox.bounds, scales, labels


def _layer(artists: list[Artist], like: RendererAgg) -> Layer:
    renderer = RendererAgg(like.width, like.height, like.dpi)
    renderer.clear()
    for artist in artists:
        artist.draw(renderer)
    pixels = np.asarray(renderer.buffer_rgba())[::-1]
    left, bottom, right, top = Image.fromarray(pixels[..., 3]).getbbox() or (0, 0, 1, 1)
    return left, bottom, pixels[bottom:top, left:right].copy()
