"""The line w·x + b = 0."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.theme import pale
from helpers.plots.view import ViewArtist


class Boundary(Line2D):
    """The line w·x + b = 0 across the whole of `ax`, whatever the limits become.

    It never moves the limits. With all weights zero there is no line, and none is drawn.

    Parameters
    ----------
    ax : Axes
    weights, bias : array-like
        Two weights and a number. A binary model's `coef_` and `intercept_` will do.
    sides : (color, color), optional
        Shade the negative and the positive side in pale versions of these colours.
    **line_options
        As for `ax.plot`: color, linestyle, linewidth, label and so on.

    Attributes
    ----------
    sides : HalfPlanes or None
        The shading, an artist of its own because it lies under everything else.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> line = Boundary(Figure().add_subplot(), [1, 0], -0.5)
    >>> line.set_weights([4, 0], -1)
    >>> line.ends()[:, 0].tolist()
    [0.25, 0.25]
    """

    def __init__(
        self,
        ax: Axes,
        weights: ArrayLike = (0, 0),
        bias: ArrayLike = 0,
        *,
        sides: Sequence[str] | None = None,
        **line_options: Any,
    ) -> None:
        super().__init__([], [], color="ink", linestyle="-")
        self.set(**line_options)
        self.ax = ax
        self.sides = HalfPlanes(self, sides) if sides else None
        self.set_weights(weights, bias)
        ax.add_line(self)

    def set_weights(self, weights: ArrayLike, bias: ArrayLike) -> None:
        """Move the line."""
        if np.size(weights) != 2 or np.size(bias) != 1:
            message = _(
                "A line in the plane has 2 weights and 1 bias, not {weights} and {biases}. For "
                "other models, use plot_regions."
            )
            raise ValueError(message.format(weights=np.size(weights), biases=np.size(bias)))
        numbers = np.append(weights, bias).astype(float)
        if not np.isfinite(numbers).all():
            numbers[:] = 0
        numbers /= np.abs(numbers).max() or 1  # the same line, and diverged weights cannot overflow
        self._weights, self._bias, self.stale = numbers[:2], numbers[2], True
        if self.sides:
            self.sides.changed()

    def ends(self) -> np.ndarray:
        """Return the two points at which the line leaves the view, or none if it is not in view."""
        corners, scores = self._corners()
        crossed = (scores > 0) != (np.roll(scores, -1) > 0)
        ahead = np.roll(corners, -1, axis=0)[crossed] - corners[crossed]
        share = scores[crossed] / (scores - np.roll(scores, -1))[crossed]
        return corners[crossed] + share[:, None] * ahead

    def side(self, sign: int) -> np.ndarray:
        """Return the corners of the part of the view where the score has `sign`, in order."""
        corners, scores = self._corners()
        points = np.concatenate([corners[sign * scores > 0], self.ends()])
        if not (sign * scores > 0).any():
            return points[:0]
        offsets = (points - points.mean(axis=0)) / np.ptp(corners, axis=0)
        return points[np.argsort(np.arctan2(*offsets.T))]

    def _corners(self) -> tuple[np.ndarray, np.ndarray]:
        corners = self.ax.viewLim.corners()[[0, 1, 3, 2]]  # in order around the view
        return corners, corners @ self._weights + self._bias

    def draw(self, renderer: Any) -> None:
        # The line has data only while it is drawn, or `relim` would take its ends for samples.
        notify, self.stale_callback = self.stale_callback, None  # this is no reason to redraw
        self.set_data(*self.ends().T)
        super().draw(renderer)
        self.set_data([], [])
        self.stale, self.stale_callback = False, notify

    def remove(self) -> None:
        if self.sides:
            self.sides.remove()
        super().remove()


class HalfPlanes(ViewArtist):
    """The two sides of a `Boundary`."""

    def __init__(self, line: Boundary, colors: Sequence[str]) -> None:
        super().__init__(line.ax, zorder=0)
        self.line, self.colors = line, colors

    def remove(self) -> None:
        if self.axes:  # it goes with its line, and may have been removed by itself as well
            super().remove()

    def build(self) -> list[Artist]:
        return [
            Polygon(corners, facecolor=pale(color), linewidth=0)
            for sign, color in zip((-1, 1), self.colors, strict=True)
            if len(corners := self.line.side(sign))
        ]
