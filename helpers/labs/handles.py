"""What a reader drags in a lab's picture: handles that move controls, and the samples."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.labs.controls import on_grid
from helpers.language import _

Drag = Callable[[float, float], Mapping[str, Any]]


@dataclass
class Handle:
    """A ring at `place` in `ax`. `drag(x, y)` says what controls become when it is pulled there."""

    label: str
    ax: Axes
    drag: Drag
    place: Any = (np.nan, np.nan)


class Samples:
    """Labelled points that a reader can move, add and remove. `Lab.editable` makes them.

    A sample keeps its number when another is removed, and new ones are numbered from the end.

    Attributes
    ----------
    X, y : ndarray
        The samples that are there now.
    edits : int
        Grows with every change, so that a cache can tell when to fit again.
    edited : bool
        Whether they have been changed since the start.
    """

    points: np.ndarray  # these have a row for each number, whether or not it is `present`
    labels: np.ndarray
    present: np.ndarray
    _codes: np.ndarray

    def __init__(
        self,
        markers: Sequence[Line2D],
        X: ArrayLike,
        y: ArrayLike,
        classes: Sequence | None = None,
        step: float | None = None,
        most: float = np.inf,
    ) -> None:
        self.markers, self.step, self.most = list(markers), step, most
        self.ax: Any = markers[0].axes
        self.classes = pd.Index(np.unique(y) if classes is None else classes)
        self.edits = 0
        self.start = np.array(X, dtype=float), np.array(y)
        self._begin()

    @property
    def X(self) -> np.ndarray:
        return self.points[self.present]

    @property
    def y(self) -> np.ndarray:
        return self.labels[self.present]

    def places(self) -> np.ndarray:
        """Return where each sample is drawn, or NaN. With one feature, each class has a row."""
        places = np.column_stack([self.points, self._codes])[:, :2]
        return np.where(self.present[:, None], places, np.nan)

    def move(self, number: int, x: float, y: float) -> None:
        """Put a sample at (x, y)."""
        self.points[number] = self._point(x, y)
        self._changed()

    def add(self, label: Any, x: float, y: float) -> None:
        """Add a sample of the class `label` at (x, y)."""
        if self.present.sum() >= self.most:
            raise ValueError(_("There is room for {count} samples only.").format(count=self.most))
        self.points = np.append(self.points, [self._point(x, y)], axis=0)
        self.labels = np.append(self.labels, np.array(label, self.labels.dtype))
        self._codes = np.append(self._codes, self.classes.get_loc(label))
        self.present = np.append(self.present, True)
        self._changed()

    def remove(self, number: int) -> None:
        """Take a sample away."""
        if (self.y == self.labels[number]).sum() == 1:
            raise ValueError(_("Each class must keep one sample."))
        self.present[number] = False
        self._changed()

    def replace(self, X: ArrayLike, y: ArrayLike) -> None:
        """Start again with other samples of the same classes."""
        self.start = np.array(X, dtype=float), np.array(y)
        self._begin()
        self._changed(edited=False)

    def reset(self) -> None:
        """Undo every change."""
        if self.edited:
            self.replace(*self.start)

    def _begin(self) -> None:
        self.points, self.labels = (array.copy() for array in self.start)
        self.present, self.edited = np.ones(len(self.labels), dtype=bool), False
        self._codes = self.classes.get_indexer(pd.Index(self.labels))

    def _point(self, x: float, y: float) -> tuple[float, ...]:
        return on_grid(self.ax, (x, y), step=self.step)[: self.points.shape[1]]

    def _changed(self, edited: bool = True) -> None:
        self.edits, self.edited, places = self.edits + 1, edited, self.places()
        for code, markers in enumerate(self.markers):
            markers.set_data(*places[self.present & (self._codes == code)].T)
