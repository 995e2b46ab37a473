"""The path of two weights over the contours of the loss."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from helpers.language import _
from helpers.plots.classes import legend_beside
from helpers.plots.training import CROSS, RUNAWAY, run_look, runs_by_name, until_outside
from helpers.plots.view import axes_or_new, mesh, use_few_ticks

# Levels that grow as squares would space a bowl's rings evenly. These crowd towards the bottom,
# where the paths end, and stay apart on the steep walls of a valley.
LEVELS = np.linspace(0.22, 0.98, 14) ** 6  # as shares of the range of the loss


def plot_paths(
    models: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    weights: Sequence[int | str] | None = None,
    minimum: ArrayLike | None = None,
    legend: bool = True,
) -> Axes:
    """Draw the path of two weights over the contours of the loss.

    A path ends in a dot, or in a cross if it diverged. Fit with `record="steps"` to see every
    update.

    Parameters
    ----------
    models : fitted Adaline or LogisticRegression, or dict of them by name
    X, y : array-like
        The data that the models were fitted on.
    ax : Axes, optional
        Where to draw. The default is a new figure.
    weights : pair, optional
        Each a feature's position or name, or "bias". By default the first two, the bias last.
    minimum : array-like, optional
        The best weights and then the best bias, to be marked with a star. The contours are a slice
        through this point, or else through the best point that any path reached.
    legend : bool
    """
    runs = runs_by_name(models)
    first = next(iter(runs.values()))
    given = models.values() if isinstance(models, Mapping) else [models]
    if any(isinstance(model, Pipeline) for model in given):
        raise ValueError("Pass the pipeline's last step, and X as that step sees it.")
    if not all(hasattr(run, "loss_at") and run.history_.weights.ndim == 2 for run in runs.values()):
        raise ValueError("plot_paths is for two-class descent: Adaline or LogisticRegression.")
    paths = [np.column_stack([run.history_.weights, run.history_.bias]) for run in runs.values()]
    pair = _positions(weights or (0, 1), first)
    if minimum is not None and np.shape(minimum) != paths[0][0].shape:
        raise ValueError(f"`minimum` must be {paths[0].shape[1]} numbers: the weights, the bias.")

    def loss(points: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore", invalid="ignore"):
            return first.loss_at(X, y, points[:, :-1], points[:, -1])

    calm = [
        _before_runaway(path, loss) if run.diverged_ else path
        for run, path in zip(runs.values(), paths, strict=True)
    ]
    visited = np.concatenate([path[:: -(len(path) // 200 + 1)] for path in calm])
    best = visited[np.argmin(loss(visited))] if minimum is None else np.asarray(minimum, float)
    ax = axes_or_new(ax)
    chart = LossMap(ax, np.vstack([*calm, best]), pair)
    chart.set_loss(first, X, y, best)
    for index, ((name, run), path) in enumerate(zip(runs.items(), paths, strict=True)):
        Trail(ax, **run_look(index, name, run)).set_path(path[:, pair], run.diverged_)
    chart.set_marks([path[0] for path in paths], None if minimum is None else best)
    if legend:
        legend_beside(ax)
    return ax


class LossMap:
    """The contours of a loss in the plane of two parameters. They can change; the view stays put.

    A point is all the weights of a model, followed by its bias.

    Parameters
    ----------
    ax : Axes
    keep_in_view : array of points
    pair : two positions in a point
        The parameters on the axes.
    grid_lines : int
        The loss is worked out on a grid with this many lines each way.
    """

    def __init__(
        self,
        ax: Axes,
        keep_in_view: ArrayLike,
        pair: Sequence[int] = (0, 1),
        *,
        grid_lines: int = 120,
    ) -> None:
        self.ax, self.pair, self.grid_lines = ax, list(pair), grid_lines
        (self.contours,) = ax.plot([], [], "-", color="muted", linewidth=0.8, alpha=0.6, zorder=3.1)
        marks: dict = {"markeredgecolor": "ink", "color": "paper", "zorder": 5}
        (self.start,) = ax.plot([], [], "s", label=_("start"), **marks)
        (self.minimum,) = ax.plot([], [], "*", markersize=19, **marks)

        points = np.asarray(keep_in_view)
        low, high = points.min(axis=0)[self.pair], points.max(axis=0)[self.pair]
        span = np.where(high > low, high - low, (high - low).max() or 1)
        shape = np.array([np.clip(ax.bbox.width / ax.bbox.height, 1, 1.5), 1])
        span = shape * (span / shape).max()
        ax.set_aspect("equal")  # so that the contours keep their true shape
        xlim, ylim = ((low + high) / 2)[:, None] + np.outer(span, [-0.72, 0.72])
        d = points.shape[1] - 1
        names = ["$b$" if j == d else "$w$" if d == 1 else f"$w_{{{j + 1}}}$" for j in pair]
        ax.set(xlim=xlim, ylim=ylim, xlabel=names[0], ylabel=names[1])
        use_few_ticks(ax)

    def set_loss(self, model: Any, X: ArrayLike, y: ArrayLike, centre: np.ndarray) -> None:
        """Draw the slice of the loss of `model` through the point `centre`, finest around it."""
        # An upright grid would break a narrow valley into beads, so this one is turned along it.
        inputs = np.column_stack([X, np.ones(np.size(y))]).astype(float)[:, self.pair]
        directions = np.linalg.eigh(inputs.T @ inputs)[1]
        corners = (self.ax.viewLim.corners() - centre[self.pair]) @ directions
        roots = np.sign(corners) * np.sqrt(np.abs(corners))
        lines = np.linspace(roots.min(axis=0), roots.max(axis=0), self.grid_lines)
        grid = np.tile(centre, (self.grid_lines**2, 1))
        grid[:, self.pair] += mesh(*(lines * np.abs(lines)).T) @ directions.T
        losses = model.loss_at(X, y, grid[:, :-1], grid[:, -1])
        surface = np.vstack([grid[:, self.pair].T, losses]).reshape(3, self.grid_lines, -1)
        tracer = contour_generator(*surface, line_type="ChunkCombinedNan")
        rings: list = tracer.multi_lines(losses.min() + np.ptp(losses) * LEVELS)
        lift = np.full((1, 2), np.nan)  # the pen lifts between rings
        drawn = [np.vstack([ring, lift]) for ((ring,),) in rings if ring is not None]
        self.contours.set_data(*np.vstack([*drawn, lift]).T)

    def set_marks(self, starts: ArrayLike, minimum: np.ndarray | None) -> None:
        """Mark the point or points at which descent starts, and that of least loss if known."""
        self.start.set_data(*np.atleast_2d(starts)[:, self.pair].T)
        if minimum is not None:
            self.minimum.set(data=minimum[self.pair, None], label=_("minimum"))


class Trail:
    """A path on a `LossMap`. The options are those of `ax.plot`."""

    def __init__(self, ax: Axes, color: str, **line_options: Any) -> None:
        options: dict = {"linestyle": "-", "markersize": 4.5, "zorder": 4} | line_options
        self.ax = ax
        (self.line,) = ax.plot([], [], color=color, **options)
        (self.end,) = ax.plot([], [], "o", color=color, markeredgecolor="ink", zorder=6)

    def set_path(self, points: np.ndarray, diverged: bool = False) -> None:
        """Join pairs of weights. A diverged path is cut where it leaves the view, with a cross."""
        if diverged:
            points = until_outside(points, self.ax.viewLim.min, self.ax.viewLim.max)
        self.line.set(data=points.T, marker="o" if len(points) <= 40 else "")
        self.line.set_linewidth(2 if len(points) <= 300 else 1)
        dot = {"marker": "o", "markersize": 7.5, "clip_on": True}
        self.end.set(data=points[-1:].T, **CROSS if diverged else dot)


def _before_runaway(path: np.ndarray, loss: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Return as much of a diverged path as keeps the loss near its first value."""
    if len(path) > 1:  # even the first step may be far too long, so shorter ones are put before it
        shares = 0.5 ** np.arange(120, 0, -1)[:, None]
        path = np.vstack([path[0], path[0] + shares * (path[1] - path[0]), path[1:]])
    losses = loss(path)
    return path[np.cumprod(losses <= RUNAWAY**0.5 * losses[0]).astype(bool)]


def _positions(weights: Sequence[int | str], model: Any) -> list[int]:
    known: dict = {j: j for j in range(model.coef_.size + 1)} | {"bias": model.coef_.size}
    known |= {name: j for j, name in enumerate(getattr(model, "feature_names_in_", []))}
    pair = [known.get(weight, -1) for weight in weights]
    if len(pair) != 2 or -1 in pair or pair[0] == pair[1]:
        raise ValueError(f"`weights` must be two different ones of {list(known)}, not {weights}.")
    return pair
