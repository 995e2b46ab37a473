"""Trace the outlines of labelled regions in the unit square, given only a function that labels.

1. Label a coarse grid, and let contourpy outline each label. Its vertices lie on grid edges.
2. Search along each of those edges for the place where the label really changes.
3. Wherever a straight chord between two such places misses the border, add grid lines and repeat.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from contourpy import LineType, contour_generator
from matplotlib.path import Path

Labeller = Callable[[np.ndarray], np.ndarray]  # points (N, 2) -> whole numbers (N,), from 0


class Effort(NamedTuple):
    """How hard to look. `tolerance` is the error allowed, as a share of the square's side."""

    first_lines: int
    most_lines: int
    most_rounds: int
    tolerance: float


FINE = Effort(first_lines=57, most_lines=190, most_rounds=8, tolerance=4e-4)
QUICK = Effort(first_lines=37, most_lines=110, most_rounds=2, tolerance=2e-3)
POINTS_PER_CALL = 1500  # about as costly to label as the overhead of one call to a model


def trace(
    label: Labeller, effort: Effort = FINE, landmarks: np.ndarray | None = None
) -> dict[int, Path]:
    """Return the outline of each label's region. No island under a point of `landmarks` is missed.

    Examples
    --------
    >>> outlines = trace(lambda points: (points[:, 0] > 0.3).astype(int))
    >>> outlines[1].get_extents().extents.round(3).tolist()
    [0.3, 0.0, 1.0, 1.0]
    """
    grid = Grid(label, effort.first_lines)
    if landmarks is not None:
        grid.add_lines(*grid.overlooked(landmarks)[: effort.most_lines // 2].T)
    borders = Borders(grid, effort.tolerance)
    for _round in range(effort.most_rounds - 1):
        room = effort.most_lines - max(grid.labels.shape)
        if room <= 0 or not grid.add_lines(*borders.lines_wanted(room)):
            break
        borders = Borders(grid, effort.tolerance)
    return borders.outlines()


class Grid:
    """Unevenly spaced lines across the unit square, and the label wherever two of them meet."""

    def __init__(self, label: Labeller, n_lines: int) -> None:
        self.label = label
        self.xs = self.ys = np.empty(0)
        self.labels = np.empty((0, 0), dtype=int)  # indexed [column, row], like a point
        self.add_lines(np.linspace(0, 1, n_lines), np.linspace(0, 1, n_lines))

    def add_lines(self, xs: np.ndarray, ys: np.ndarray) -> bool:
        """Add lines, label only the new meeting points, and say whether there were any."""
        xs, ys = np.union1d(self.xs, xs), np.union1d(self.ys, ys)
        if (len(xs), len(ys)) == self.labels.shape:
            return False
        labels = np.full((len(xs), len(ys)), -1)
        labels[np.ix_(xs.searchsorted(self.xs), ys.searchsorted(self.ys))] = self.labels
        self.xs, self.ys, self.labels = xs, ys, labels
        new = labels < 0
        labels[new] = self.label(self.points(np.argwhere(new)))
        return True

    def points(self, nodes: np.ndarray) -> np.ndarray:
        """Turn (column, row) pairs into coordinates."""
        return np.column_stack([self.xs[nodes[:, 0]], self.ys[nodes[:, 1]]])

    def rings(self) -> tuple[list[int], list[np.ndarray]]:
        """Return labels and closed rings around them, in columns and rows, halfway along edges."""
        # One sheet a label, each with an empty rim to close its rings, side by side for one call.
        codes = np.unique(self.labels)
        sheets = np.zeros((len(codes), len(self.xs) + 2, len(self.ys) + 2))
        sheets[:, 1:-1, 1:-1] = self.labels == codes[:, None, None]
        contours = contour_generator(z=np.vstack(list(sheets)).T, line_type=LineType.Separate)
        rings: list = list(contours.lines(0.5))
        width = sheets.shape[1]
        return (
            [int(codes[int(ring[0, 0] // width)]) for ring in rings],
            [np.round(2 * ring) / 2 % [width, np.inf] - 1 for ring in rings],
        )

    def overlooked(self, points: np.ndarray) -> np.ndarray:
        """Return those of `points` in the square whose label is on no corner of their cell."""
        points = points[((points > 0) & (points < 1)).all(axis=1)]
        if not len(points):
            return points
        right, top = self.xs.searchsorted(points[:, 0]), self.ys.searchsorted(points[:, 1])
        corners = self.labels[[right - 1, right - 1, right, right], [top - 1, top, top - 1, top]]
        return points[(corners != self.label(points)).all(axis=0)]


class Borders:
    """Closed rings around each label of a grid, with their vertices on the true borders."""

    def __init__(self, grid: Grid, tolerance: float) -> None:
        self.grid, self.tolerance = grid, tolerance
        self.ring_codes, rings = grid.rings()
        sizes = [len(ring) for ring in rings]
        self.ring_ends = np.cumsum(sizes)
        self.codes = np.repeat(self.ring_codes, sizes)
        steps = np.concatenate(rings)
        self._place_vertices(steps)

        # Chord i joins vertices i and i + 1. Those along the frame need no checking.
        cells = np.floor((steps[:-1] + steps[1:]) / 2).astype(int)
        is_chord = self.on_border[:-1] & self.on_border[1:]
        is_chord[self.ring_ends[:-1] - 1] = False
        self.chords, self.cells = np.flatnonzero(is_chord), cells[is_chord]

    def _place_vertices(self, steps: np.ndarray) -> None:
        grid, shape = self.grid, self.grid.labels.shape
        steps = steps.clip(0, np.subtract(shape, 1))
        low, high = np.floor(steps).astype(int), np.ceil(steps).astype(int)
        self.vertices = grid.points(low)
        self.on_border = (low != high).any(axis=1)
        # Two regions share each edge: search it once, and give both the same vertex.
        low, high = low[self.on_border], high[self.on_border]
        keys = (low + high) @ [2 * shape[1], 1]
        _keys, first, edge = np.unique(keys, return_index=True, return_inverse=True)
        low, high = low[first], high[first]
        crossings, beyond = find_changes(
            grid.label, grid.points(low), grid.points(high), grid.labels[*low.T], self.tolerance / 8
        )
        self.vertices[self.on_border] = crossings[edge]
        self.hides_a_label = np.zeros(len(steps), dtype=bool)
        self.hides_a_label[self.on_border] = ((beyond >= 0) & (beyond != grid.labels[*high.T]))[
            edge
        ]

    def lines_wanted(self, room: int) -> tuple[np.ndarray, np.ndarray]:
        """Return up to `room` lines each way, to cut the cells where a chord misses the border."""
        doubtful = self._chords_astray() | self.hides_a_label[self.chords]
        columns, rows = self.cells[doubtful].T
        return self._cuts(self.grid.xs, columns, room), self._cuts(self.grid.ys, rows, room)

    def _chords_astray(self) -> np.ndarray:
        """A true chord has its own label just to one side of its middle, and not on the other."""
        if not len(self.chords):
            return np.zeros(0, dtype=bool)
        start, end = self.vertices[self.chords], self.vertices[self.chords + 1]
        length = np.hypot(*(end - start).T)
        aside = (end - start)[:, ::-1] * [-1, 1] * (self.tolerance / length.clip(1e-12))[:, None]
        middle = (start + end) / 2
        sides = self.grid.label(np.concatenate([middle + aside, middle - aside])).reshape(2, -1)
        own = sides == self.codes[self.chords]
        return (own[0] == own[1]) & (length > self.tolerance / 8)

    def _cuts(self, lines: np.ndarray, gaps: np.ndarray, room: int) -> np.ndarray:
        gaps, widths = np.unique(gaps), np.diff(lines)
        gaps = gaps[widths[gaps] > self.tolerance]
        gaps = gaps[np.argsort(-widths[gaps], kind="stable")][:room]
        parts = int(np.clip(room // (4 * len(gaps) + 1), 2, 8))  # a few corners can be cut finely
        return (lines[gaps, None] + widths[gaps, None] * np.arange(1, parts) / parts).ravel()

    def outlines(self) -> dict[int, Path]:
        """Return one path a label, without the vertices that lie on straight stretches."""
        # Three chords in one cell would leave a hole between them, so they meet in its middle.
        keys = self.cells @ [len(self.grid.ys), 1]
        _keys, cell, counts = np.unique(keys, return_inverse=True, return_counts=True)
        sums = np.zeros((len(counts), 2))
        np.add.at(sums, cell, self.vertices[self.chords] + self.vertices[self.chords + 1])
        meeting = counts[cell] == 3
        places = self.chords[meeting] + 1
        vertices = np.insert(self.vertices, places, sums[cell[meeting]] / 6, axis=0)
        rings = np.split(vertices, (self.ring_ends + places.searchsorted(self.ring_ends))[:-1])

        paths: dict[int, list[Path]] = {}
        for code, ring in zip(self.ring_codes, rings, strict=True):
            paths.setdefault(code, []).append(simplified(ring, self.tolerance / 4))
        return {code: Path.make_compound_path(*parts) for code, parts in paths.items()}


def find_changes(
    label: Labeller, start: np.ndarray, end: np.ndarray, own: np.ndarray, precision: float
) -> tuple[np.ndarray, np.ndarray]:
    """Find where the label stops being `own` on each segment, by bisection with many cuts at once.

    Also returns the label just beyond each place, or -1 if no other than the end's was met.
    """
    start, span, beyond = start.copy(), end - start, np.full(len(start), -1)
    while len(active := np.flatnonzero(span.sum(axis=1) > 2 * precision)):
        needed = np.ceil(span[active].sum(axis=1).max() / (2 * precision))
        parts = int(np.clip(POINTS_PER_CALL // len(active), 2, min(needed, 32)))
        span[active] /= parts
        cuts = start[active, None] + span[active, None] * np.arange(1, parts)[:, None]
        labels = label(cuts.reshape(-1, 2)).reshape(len(active), -1)
        passed = np.cumprod(labels == own[active, None], axis=1).sum(axis=1)
        start[active] += span[active] * passed[:, None]
        beyond[active] = np.column_stack([labels, beyond[active]])[np.arange(len(active)), passed]
    return start + span / 2, beyond


def simplified(ring: np.ndarray, tolerance: float) -> Path:
    """Return the closed path through `ring`, less the vertices that it passes anyway."""
    path = Path(ring)
    path.simplify_threshold, path.should_simplify = tolerance, True
    kept = np.asarray(path.cleaned(simplify=True).vertices)[:-1]  # the last one only says STOP
    return Path(kept, closed=True)
