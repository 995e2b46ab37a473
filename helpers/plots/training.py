"""How training went: the loss at each epoch, and the path of the weights over the loss surface."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogFormatter, MaxNLocator
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from helpers.language import _
from helpers.plots.classes import legend_beside
from helpers.plots.theme import DASHES, plain
from helpers.plots.view import axes_or_new, mesh, use_few_ticks

RUNAWAY = 30  # a diverged run is followed until its loss is this many times its first
GRID_LINES = 70


def plot_loss(
    models: Any, *, ax: Axes | None = None, log: bool | None = None, legend: bool = True
) -> Axes:
    """Draw the loss against the epoch. A run that diverged ends in a cross.

    Parameters
    ----------
    models : fitted model, or dict of fitted models by name
    ax : Axes, optional
        Where to draw. The default is a new figure.
    log : bool, optional
        Use a logarithmic loss axis. By default it is used if the losses span a factor of 30.
    legend : bool

    Examples
    --------
    >>> from helpers import Adaline
    >>> X, y = [[0], [1], [3], [4]], [0, 0, 1, 1]
    >>> ax = plot_loss({rate: Adaline(learning_rate=rate).fit(X, y) for rate in (0.01, 0.1)})
    """
    runs = _runs(models)
    ax = axes_or_new(ax)
    curves = [np.column_stack(loss_curve(model)) for model in runs.values()]
    losses = np.concatenate(curves)[:, 1]
    # A diverged run is cut short if it would flatten the others.
    calm = [curve for curve, run in zip(curves, runs.values(), strict=True) if not _diverged(run)]
    ceiling = losses.max()
    if calm:
        ceiling = max(RUNAWAY * max(curve[0, 1] for curve in curves), np.vstack(calm)[:, 1].max())
    if log or (log is None and 0 < RUNAWAY * losses.min() <= min(ceiling, losses.max())):
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:g}")
        ax.yaxis.set_minor_formatter(PlainLogFormatter(minor_thresholds=(1, 0.4)))
    else:
        ax.update_datalim([(1, 0)])
    scale = ax.transScale  # a curve is straight between epochs as drawn, so cut it there
    top = scale.transform([len(losses), ceiling])
    for index, ((name, run), curve) in enumerate(zip(runs.items(), curves, strict=True)):
        if curve[:, 1].max() > ceiling:
            curve = scale.inverted().transform(_until_outside(scale.transform(curve), -np.inf, top))
        _draw_run(ax, curve, index, name, run, marker="o" if len(curve) <= 25 else "")
    counts_mistakes = not any(hasattr(model, "loss_at") for model in runs.values())
    ax.set(xlabel=_("epoch"), ylabel=_("share of mistakes") if counts_mistakes else _("mean loss"))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if legend and ax.get_legend_handles_labels()[0]:
        legend_beside(ax)
    return ax


class PlainLogFormatter(LogFormatter):
    """Labels the ticks that Matplotlib would, as 0.2 instead of 2e-01."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos) and f"{x:g}"


def loss_curve(model: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the epochs and their losses, from epoch 0 if the model knows its initial loss."""
    losses, initial = model.history_.loss, getattr(model.history_, "initial_loss", None)
    if initial is None or np.isnan(initial):
        return np.arange(1, len(losses) + 1), np.asarray(losses)
    return np.arange(len(losses) + 1), np.append(initial, losses)


def plot_paths(
    models: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    weights: Sequence[int | str] | None = None,
    equal: bool = True,
    legend: bool = True,
) -> Axes:
    """Draw the path of two weights over the contours of the loss.

    The contours are a slice through the best point that any path reached. A path ends in a dot,
    or in a cross if it diverged. Fit with `record="steps"` to see every update.

    Parameters
    ----------
    models : fitted Adaline or LogisticRegression, or dict of them by name
    X, y : array-like
        The data that the models were fitted on.
    ax : Axes, optional
        Where to draw. The default is a new figure.
    weights : pair, optional
        Each a feature's position or name, or "bias". By default the first two, the bias last.
    equal : bool
        Give both axes one scale, so that the contours keep their true shape.
    legend : bool
    """
    runs = _runs(models)
    first = next(iter(runs.values()))
    if _has_pipeline(models):
        raise ValueError("Pass the pipeline's last step, and X as that step sees it.")
    if not all(hasattr(run, "loss_at") and run.history_.weights.ndim == 2 for run in runs.values()):
        raise ValueError("plot_paths is for two-class descent: Adaline or LogisticRegression.")
    paths = [np.column_stack([run.history_.weights, run.history_.bias]) for run in runs.values()]
    pair = _positions(weights or (0, 1), first, paths[0].shape[1])
    ax = axes_or_new(ax)

    def loss(parameters: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore", invalid="ignore"):
            return first.loss_at(X, y, parameters[:, :-1], parameters[:, -1])

    calm = [
        _before_runaway(path, loss) if _diverged(run) else path
        for run, path in zip(runs.values(), paths, strict=True)
    ]
    visited = np.concatenate([path[:: -(len(path) // 200 + 1)] for path in calm])
    best = visited[np.argmin(loss(visited))]
    low, high = _frame(np.concatenate(calm)[:, pair], ax if equal else None)

    xs, ys = np.linspace(low, high, GRID_LINES).T
    parameters = np.tile(best, (GRID_LINES**2, 1))
    parameters[:, pair] = mesh(xs, ys)
    surface = loss(parameters).reshape(GRID_LINES, -1)
    # The rings of a bowl are evenly spaced when its levels grow as squares.
    levels = surface.min() + np.ptp(surface) * np.linspace(0.05, 1, 13) ** 2
    if np.ptp(levels) > 0:
        ax.contour(xs, ys, surface, levels, colors="muted", linewidths=0.8, alpha=0.6, zorder=1)

    for index, (name, run) in enumerate(runs.items()):
        points = _until_outside(paths[index][:, pair], low, high)
        dots = "o" if len(points) <= 60 else ""
        width = 2.2 if len(points) <= 60 or run.batch_size is None else 1.2
        _draw_run(ax, points, index, name, run, marker=dots, linewidth=width)
        if not _diverged(run):
            ax.plot(*points[-1], "o", color=f"C{index}", markeredgecolor="ink", zorder=4)
    starts = np.array([path[0, pair] for path in paths])
    ax.plot(*starts.T, "s", color="paper", markeredgecolor="ink", zorder=4, label=_("start"))
    names = ["$b$" if j == len(best) - 1 else f"$w_{{{j + 1}}}$" for j in pair]
    ax.set(xlim=xs[[0, -1]], ylim=ys[[0, -1]], xlabel=names[0], ylabel=names[1])
    use_few_ticks(ax)
    if equal:
        ax.set_aspect("equal")
    if legend:
        legend_beside(ax)
    return ax


def _named(models: Any) -> Mapping:
    return models if isinstance(models, Mapping) else {"": models}


def _has_pipeline(models: Any) -> bool:
    return any(isinstance(model, Pipeline) for model in _named(models).values())


def _runs(models: Any) -> dict[str, Any]:
    runs = {
        str(name): model[-1] if isinstance(model, Pipeline) else model
        for name, model in _named(models).items()
    }
    if not runs:
        raise ValueError("There is no model to draw: the dict is empty.")
    for model in runs.values():
        if not hasattr(model, "history_"):
            raise ValueError(
                f"This {type(model).__name__} has no history_. Pass a fitted Perceptron, Adaline, "
                "LogisticRegression or SoftmaxRegression from helpers, or a dict of them."
            )
    return runs


def _diverged(model: Any) -> bool:
    return getattr(model, "diverged_", False)


def _draw_run(
    ax: Axes, points: np.ndarray, index: int, name: str, model: Any, **options: Any
) -> None:
    label = name if name.count("$") % 2 == 0 else plain(name)  # a name may hold mathematics
    if _diverged(model):
        label = _("{name} (diverged)").format(name=label) if name else _("diverged")
        cross: dict = {"markersize": 13, "markeredgecolor": "ink", "clip_on": False, "zorder": 5}
        ax.plot(*points[-1], "X", color=f"C{index}", **cross)
    dashes = DASHES[(index + index // len(DASHES)) % len(DASHES)]
    ax.plot(*points.T, color=f"C{index}", linestyle=dashes, markersize=4.5, label=label, **options)


def _until_outside(points: np.ndarray, low: ArrayLike, high: ArrayLike) -> np.ndarray:
    """Cut a path off where it first leaves the box from `low` to `high`."""
    nearest = points.clip(low, high)
    outside = np.flatnonzero((nearest != points).any(axis=1))
    if not len(outside):
        return points
    i = outside[0]
    step, over = points[i] - points[i - 1], nearest[i] != points[i]
    share = ((nearest[i] - points[i - 1])[over] / step[over]).min()
    return np.vstack([points[:i], points[i - 1] + share * step])


def _before_runaway(path: np.ndarray, loss: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Return as much of a diverged path as keeps the loss near its first value."""
    if len(path) > 1:  # even the first step may be far too long, so shorter ones are put before it
        shares = 0.5 ** np.arange(120, 0, -1)[:, None]
        path = np.vstack([path[0], path[0] + shares * (path[1] - path[0]), path[1:]])
    losses = loss(path)
    return path[np.cumprod(losses <= RUNAWAY**0.5 * losses[0]).astype(bool)]


def _positions(weights: Sequence[int | str], model: Any, n_parameters: int) -> list[int]:
    known: dict = {j: j for j in range(n_parameters)} | {"bias": n_parameters - 1}
    known |= {name: j for j, name in enumerate(getattr(model, "feature_names_in_", []))}
    pair = [known.get(weight, -1) for weight in weights]
    if len(pair) != 2 or -1 in pair or pair[0] == pair[1]:
        raise ValueError(f"`weights` must be two different ones of {list(known)}, not {weights}.")
    return pair


def _frame(points: np.ndarray, ax: Axes | None) -> tuple[np.ndarray, np.ndarray]:
    """Return the corners of a view around `points`, in the proportions of `ax` if it is given."""
    middle, span = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)
    span = np.where(span > 0, span, span.max() or 1)
    if ax:
        shape = np.array([np.clip(ax.bbox.width / ax.bbox.height, 1, 1.5), 1])
        span = shape * (span / shape).max()
    return middle - 0.75 * span, middle + 0.75 * span
