"""Shading and labelled contours for a classifier's probabilities."""

from collections.abc import Callable, Sequence

import numpy as np
from contourpy import FillType, LineType, contour_generator
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from scipy.spatial.distance import cdist
from scipy.special import logit

from helpers.plots.theme import pale
from helpers.plots.tracing import simplified
from helpers.plots.view import ViewArtist, mesh

STRENGTHS = {0.7: 0.2, 0.9: 0.32}  # the colour wherever a class is at least this probable
UNSURE_STRENGTH = 0.08
CONTOUR: dict = {"color": "muted", "linewidth": 1.1, "linestyle": "--"}
GRID_LINES = 130
TOLERANCE = 3e-4  # as a share of the view
LABEL_SIZE = np.array([42, 20])  # in points, with some air


class ProbabilityBands(ViewArtist):
    """Deepen each class's colour where it is probable, and label the contours between the shades.

    With two classes the labels give the probability of the second; with more, of the likeliest.
    They keep clear of `points` where they can.
    """

    def __init__(
        self,
        ax: Axes,
        probabilities: Callable[[np.ndarray], np.ndarray],
        colors: Sequence[str],
        points: np.ndarray,
    ) -> None:
        super().__init__(ax, zorder=0.1)
        self.probabilities, self.colors, self.points = probabilities, colors, points

    def build(self) -> list[Artist]:
        to_data, lines = self.square_to_data(), np.linspace(0, 1, GRID_LINES)
        probabilities = self.probabilities(to_data.transform(mesh(lines, lines)))
        # Log-odds vary evenly where probabilities leap, so they interpolate far better.
        odds = logit(probabilities.astype(float).clip(1e-15, 1 - 1e-15))
        shades: list[Artist] = []
        contours: list[tuple[float, np.ndarray]] = []
        for k, color in enumerate(self.colors):
            surface = contour_generator(
                lines,
                lines,
                odds[:, k].reshape(GRID_LINES, -1),
                line_type=LineType.Separate,
                fill_type=FillType.OuterOffset,
            )
            for level, strength in STRENGTHS.items():
                for vertices, offsets in zip(*surface.filled(logit(level), np.inf), strict=True):
                    rings = np.split(vertices, offsets[1:-1])
                    shape = Path.make_compound_path(*(simplified(r, TOLERANCE) for r in rings))
                    look: dict = {"facecolor": pale(color, strength), "linewidth": 0}
                    shades.append(PathPatch(to_data.transform_path(shape), **look))
                value = 1 - level if (k, len(self.colors)) == (0, 2) else level
                pieces: list = list(surface.lines(logit(level)))
                contours += [(value, piece) for piece in pieces]
        curves = [Line2D(*to_data.transform(piece).T, **CONTOUR) for _value, piece in contours]
        return [*shades, *curves, *self._labels(contours)]

    def _labels(self, contours: list[tuple[float, np.ndarray]]) -> list[Text]:
        to_data = self.square_to_data()
        in_labels = np.array(self.ax.bbox.size) * 72 / self.ax.figure.dpi / LABEL_SIZE
        samples = to_data.inverted().transform(self.points) * in_labels
        taken, labels = np.full((1, 2), np.inf), []
        for value, piece in sorted(contours, key=lambda contour: -len(contour[1]))[:12]:
            places = piece * in_labels
            room = np.minimum(
                cdist(places, taken, "chebyshev").min(axis=1),
                np.minimum(places, in_labels - places).min(axis=1),
            )
            if len(piece) < GRID_LINES / 5 or room.max() < 0.9:
                continue
            clearance = cdist(places, samples, "chebyshev").min(axis=1, initial=1.5)
            best = np.argmax(np.where(room < 0.9, -1, clearance + 0.1 * room.clip(max=2)))
            taken = np.vstack([taken, places[best]])
            box = {"boxstyle": "round,pad=0.12", "facecolor": "paper", "linewidth": 0}
            x, y = to_data.transform(piece[best])
            labels.append(Text(x, y, f"{value:.1f}", size=13, ha="center", va="center", bbox=box))
        return labels
