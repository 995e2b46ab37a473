"""Regions whose borders are known to be straight, cut out exactly instead of traced."""

from collections import defaultdict
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from helpers.plots.areas import OUTLINE
from helpers.plots.classes import class_colors
from helpers.plots.regions import AMBIGUITIES, Regions
from helpers.plots.theme import pale

Ring = list[tuple[float, float]]  # the corners of a convex cell, in order


class StraightRegions(Regions):
    """Quick `Regions` for a linear `OneVsRest`, `Pairwise` or softmax model of three classes."""

    def set_model(self, model: Any) -> None:
        """Show the regions of `model`, which is not copied: copying costs more than cutting."""
        self.model = model
        self.changed()

    def build(self) -> list[Artist]:
        if self.model is None:
            return []
        square = self.square_to_data().transform([(0, 0), (1, 0), (1, 1), (0, 1)])
        cells = [list(map(tuple, square.tolist()))]
        for line in _possible_borders(self.model, self.ambiguous).tolist():
            cells = [part for cell in cells for part in _cut(cell, *line) if part]
        codes = self._codes(np.array([np.mean(cell, axis=0) for cell in cells]))
        paths, sides = defaultdict(list), defaultdict(set)
        for code, cell in zip(codes.tolist(), cells, strict=True):
            ring = [*cell, cell[0]]
            paths[code].append(Path(ring, closed=True))
            for edge in pairwise(ring):
                sides[min(edge), max(edge)].add(code)
        self._outlines = {code: Path.make_compound_path(*rings) for code, rings in paths.items()}
        colors = class_colors(self.model.classes_)
        looks = [*({"facecolor": pale(color)} for color in colors), *AMBIGUITIES.values()]
        fill = OUTLINE | {"linewidth": 0}
        borders = [edge for edge, beside in sides.items() if len(beside) > 1]
        return [
            *(PathPatch(path, **fill | looks[code]) for code, path in self._outlines.items()),
            LineCollection(borders, capstyle="round", **OUTLINE),
        ]


def _possible_borders(model: Any, ambiguous: bool) -> np.ndarray:
    """Return a row (w1, w2, b) for each line on which the model's answer may change."""
    scores = np.column_stack([model.coef_, model.intercept_])
    if ambiguous and hasattr(model, "estimators_"):
        return scores
    if hasattr(model, "pairs_"):  # ties go by the sum of the scores in each class's favour
        favour = np.array([(-1, -1, 0), (1, 0, -1), (0, 1, 1)]) @ scores
        return np.vstack([scores, _differences(favour)])
    if getattr(model, "rule", None) == "distance":
        scores /= np.linalg.norm(model.coef_, axis=1, keepdims=True).clip(1e-100)
    return _differences(scores)


def _differences(scores: np.ndarray) -> np.ndarray:
    return np.array([first - second for first, second in combinations(scores, 2)])


def _cut(cell: Ring, w1: float, w2: float, b: float) -> tuple[Ring, Ring]:
    """Return the parts of `cell` on the negative and on the positive side of a line."""
    parts: tuple[Ring, Ring] = [], []
    corners = [(x, y, w1 * x + w2 * y + b) for x, y in [*cell, cell[0]]]
    for start, end in pairwise(corners):
        parts[start[2] > 0].append(start[:2])
        if (start[2] > 0) != (end[2] > 0):
            # Sorted, so that the two cells beside this edge find the very same point.
            (x0, y0, z0), (x1, y1, z1) = sorted([start, end])
            share = z0 / (z0 - z1)
            for part in parts:
                part.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
    return parts
