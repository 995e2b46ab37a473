"""The path of two weights over the contours of the loss."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from helpers.language import _
from helpers.plots.classes import legend_beside
from helpers.plots.training import CROSS, RUNAWAY, by_name, run_look, until_outside
from helpers.plots.view import axes_or_new, mesh, use_few_ticks

# Levels that grow as squares would space a bowl's rings evenly. These crowd towards the bottom,
# where the paths end, and stay apart on the steep walls of a valley.
LEVELS = np.linspace(0.22, 0.98, 14) ** 6  # as shares of the range of the loss

Losses = Callable[[np.ndarray], np.ndarray]  # from rows of weights to their losses


def plot_paths(
    models: Any,
    X: Any = None,
    y: ArrayLike | None = None,
    *,
    loss: Callable | None = None,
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
    models : fitted two-class model or array, or a dict of them by name
        An array has a row of weights for each step, with any bias last.
    X, y : array-like
        The data that the models were fitted on.
    loss : function
        For arrays: `loss(row)` of one row of weights or, with `X` and `y`, `loss(z, y)` of each
        sample as for `Learner`.
    ax : Axes, optional
        Where to draw. The default is a new figure.
    weights : pair, optional
        Each a feature's position or name, or "bias". By default the first two, the bias last.
    minimum : array-like, optional
        The best weights and then the best bias, to be marked with a star. The contours are a slice
        through this point, or else through the best point that any path reached.
    legend : bool

    Examples
    --------
    >>> ax = plot_paths([[2, 1], [1, -0.5], [0.5, 0.25]], loss=lambda w: w[0] ** 2 + 3 * w[1] ** 2)
    """
    if callable(X):
        X, loss = None, X
    runs = {name: _as_run(model) for name, model in by_name(models).items()}
    paths, first = [run.path for run in runs.values()], next(iter(runs.values()))
    names = _names(paths[0].shape[1], has_bias=X is not None)
    pair = _positions(weights or (0, 1), first, names)
    if minimum is not None and np.shape(minimum) != paths[0][0].shape:
        message = _("`minimum` must be {count} numbers: the weights, the bias.")
        raise ValueError(message.format(count=paths[0].shape[1]))
    if (
        loss
        and X is not None
        and (np.shape(X)[1] + 1 != len(names) or np.asarray(y).dtype.kind not in "biuf")
    ):
        message = _(
            "With X and y, each row must hold the weights and then the bias, and y the numbers "
            "that your loss expects."
        )
        raise ValueError(message)
    losses = _losses_of(loss, X, y) if loss else loss_of(first.model, X, y)

    calm = [
        _before_runaway(path, losses) if run.diverged_ else path
        for run, path in zip(runs.values(), paths, strict=True)
    ]
    visited = np.concatenate([path[:: -(len(path) // 200 + 1)] for path in calm])
    best = visited[np.argmin(losses(visited))] if minimum is None else np.asarray(minimum, float)
    ax = axes_or_new(ax)
    chart = LossMap(ax, np.vstack([*calm, best]), pair)
    ax.set(xlabel=names[pair[0]], ylabel=names[pair[1]])
    chart.set_loss(losses, best, X)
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
        names = _names(points.shape[1], has_bias=True)
        ax.set(xlim=xlim, ylim=ylim, xlabel=names[pair[0]], ylabel=names[pair[1]])
        use_few_ticks(ax)

    def set_loss(self, loss: Losses, centre: np.ndarray, X: Any = None) -> None:
        """Draw the slice of `loss` through the point `centre`, finest around it."""
        directions = np.eye(2)
        if X is not None:  # an upright grid would break a narrow valley into beads
            inputs = np.column_stack([X, np.ones(len(X))]).astype(float)[:, self.pair]
            directions = np.linalg.eigh(inputs.T @ inputs)[1]
        corners = (self.ax.viewLim.corners() - centre[self.pair]) @ directions
        roots = np.sign(corners) * np.sqrt(np.abs(corners))
        lines = np.linspace(roots.min(axis=0), roots.max(axis=0), self.grid_lines)
        grid = np.tile(centre, (self.grid_lines**2, 1))
        grid[:, self.pair] += mesh(*(lines * np.abs(lines)).T) @ directions.T
        losses = loss(grid)
        surface = np.vstack([grid[:, self.pair].T, losses]).reshape(3, self.grid_lines, -1)
        tracer = contour_generator(*surface, line_type="ChunkCombinedNan")
        low, high = (end(losses[np.isfinite(losses)]) for end in (np.min, np.max))
        rings: list = tracer.multi_lines(low + (high - low) * LEVELS)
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


def _before_runaway(path: np.ndarray, loss: Losses) -> np.ndarray:
    """Return as much of a diverged path as keeps the loss near its first value."""
    if len(path) > 1:  # even the first step may be far too long, so shorter ones are put before it
        shares = 0.5 ** np.arange(120, 0, -1)[:, None]
        path = np.vstack([path[0], path[0] + shares * (path[1] - path[0]), path[1:]])
    losses = loss(path)
    return path[np.cumprod(losses <= RUNAWAY**0.5 * losses[0]).astype(bool)]


def loss_of(model: Any, X: ArrayLike, y: ArrayLike | None) -> Losses:
    """Return the loss of `model` on `X, y`, as a function of rows of weights with the bias last."""
    if model is None or X is None or y is None:
        raise ValueError(_("plot_paths needs X and y for a model, and loss= for an array."))
    return lambda points: model.loss_at(X, y, points[:, :-1], points[:, -1])


def _losses_of(loss: Callable, X: Any, y: Any) -> Losses:
    def of_one(row: np.ndarray) -> float:
        return np.mean(loss(row) if X is None else loss(samples @ row[:-1] + row[-1], targets))

    samples, targets = np.asarray(X, dtype=float), np.asarray(y)
    return np.errstate(all="ignore")(lambda points: np.array([of_one(row) for row in points]))


def _as_run(model: Any) -> Any:
    """Return the path of a model or an array, and whether it diverged."""
    if isinstance(model, Pipeline):
        raise ValueError(_("Pass the pipeline's last step, and X as that step sees it."))
    if hasattr(model, "history_") and model.history_.weights.ndim == 2:
        path = np.column_stack([model.history_.weights, model.history_.bias])
        return SimpleNamespace(model=model, path=path, diverged_=getattr(model, "diverged_", False))
    path = np.asarray(model, dtype=object)
    if hasattr(model, "fit") or path.ndim != 2 or path.shape[1] < 2 or np.ndim(path[0, 0]):
        message = _(
            "plot_paths is for a fitted two-class model with a history, or an array with a row of "
            "two or more weights for each step. np.append(w, b) makes such a row."
        )
        raise ValueError(message)
    finite = np.isfinite(path := path.astype(float)).all(axis=1).cumprod().astype(bool)
    return SimpleNamespace(model=None, path=path[finite], diverged_=not finite.all())


def _names(count: int, has_bias: bool) -> list[str]:
    d = count - has_bias
    return ["$b$" if j == d else "$w$" if d == 1 else f"$w_{{{j + 1}}}$" for j in range(count)]


def _positions(weights: Sequence[int | str], run: Any, names: list[str]) -> list[int]:
    known: dict = {j: j for j in range(len(names))} | {"bias": len(names) - 1}
    known |= {name: j for j, name in enumerate(getattr(run.model, "feature_names_in_", []))}
    pair = [known.get(weight, -1) for weight in weights]
    if len(pair) != 2 or -1 in pair or pair[0] == pair[1]:
        message = _("`weights` must be two different ones of {known}, not {weights}.")
        raise ValueError(message.format(known=list(known), weights=weights))
    return pair
