"""Paint the plane by any function that gives each point a label."""

from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from helpers.plots.tracing import FINE, Effort, Labeller, trace
from helpers.plots.view import ViewArtist

OUTLINE: dict = {"edgecolor": "muted", "linewidth": 1.3, "joinstyle": "round"}


class Areas(ViewArtist):
    """The regions of `label(points)`, a whole number from 0, traced afresh for each view.

    `looks[number]` holds the options of that region's patch, such as its facecolor.
    A region under one of the points in the attribute `landmarks` is found however small it is.
    """

    def __init__(
        self, ax: Axes, label: Labeller, looks: Mapping[int, dict], *, effort: Effort = FINE
    ) -> None:
        super().__init__(ax, zorder=0)
        self.label, self.looks, self.effort = label, looks, effort
        self.landmarks: np.ndarray | None = None
        self._outlines: dict[int, Path] = {}

    @property
    def outlines(self) -> dict[int, Path]:
        """The path around each region in view, in data coordinates."""
        self.refresh()
        return self._outlines

    def build(self) -> list[Artist]:
        to_data = self.square_to_data()
        landmarks = None if self.landmarks is None else to_data.inverted().transform(self.landmarks)
        found = trace(lambda points: self.label(to_data.transform(points)), self.effort, landmarks)
        self._outlines = {code: to_data.transform_path(path) for code, path in found.items()}
        return [
            PathPatch(path, **OUTLINE | self.looks[code]) for code, path in self._outlines.items()
        ]
