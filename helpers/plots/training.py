"""How training went: the loss at each epoch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogFormatter, MaxNLocator
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from helpers.language import _
from helpers.plots.classes import legend_beside
from helpers.plots.plain import plain_run
from helpers.plots.theme import DASHES, plain
from helpers.plots.view import axes_or_new

RUNAWAY = 30  # a diverged run is followed until its loss is this many times its first
CROSS: dict = {"marker": "X", "markersize": 13, "markeredgecolor": "ink", "clip_on": False}


def plot_loss(
    models: Any, *, ax: Axes | None = None, log: bool | None = None, legend: bool = True
) -> Axes:
    """Draw the loss against the epoch. A run that diverged ends in a cross.

    Parameters
    ----------
    models : fitted model or list of losses, or a dict of them by name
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
    runs = runs_by_name(models)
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
            curve = scale.inverted().transform(until_outside(scale.transform(curve), -np.inf, top))
        if _diverged(run):
            ax.plot(*curve[-1], color=f"C{index}", zorder=5, **CROSS)
        dots = "o" if len(curve) <= 25 else ""
        ax.plot(*curve.T, marker=dots, markersize=4.5, **run_look(index, name, run))
    counts_mistakes = all(model.history_.counts_mistakes for model in runs.values())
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


def runs_by_name(models: Any) -> dict[str, Any]:
    """Turn a model, a pipeline, some losses or a dict of them into runs with a history."""
    return {name: _as_run(model) for name, model in by_name(models).items()}


def by_name(things: Any) -> dict[str, Any]:
    """Return a dict of things to draw, with the name "" for a single one."""
    if isinstance(things, Mapping) and not things:
        raise ValueError(_("There is no model to draw: the dict is empty."))
    return {str(k): v for k, v in things.items()} if isinstance(things, Mapping) else {"": things}


def _as_run(model: Any) -> Any:
    model = model[-1] if isinstance(model, Pipeline) else model
    if hasattr(model, "history_"):
        return model
    if hasattr(model, "fit"):
        message = _(
            "This {model} has no history_. Pass a fitted Perceptron, Adaline, LogisticRegression, "
            "SoftmaxRegression or Learner, a list of losses, or a dict of them."
        )
        raise ValueError(message.format(model=type(model).__name__))
    return plain_run(model)


def run_label(name: str, model: Any) -> str:
    """Return `name`, and add that the run diverged if it did."""
    label = name if name.count("$") % 2 == 0 else plain(name)  # a name may hold mathematics
    if _diverged(model):
        return _("{name} (diverged)").format(name=label) if name else _("diverged")
    return label


def run_look(index: int, name: str, model: Any) -> dict[str, Any]:
    """Return the colour, dashes and label of the line of run number `index`."""
    return {"color": f"C{index}", "linestyle": dashes_of(index), "label": run_label(name, model)}


def dashes_of(index: int) -> Any:
    """Return the dashes of curve number `index`. When a colour returns, it has other dashes."""
    return DASHES[(index + index // len(DASHES)) % len(DASHES)]


def until_outside(points: np.ndarray, low: ArrayLike, high: ArrayLike) -> np.ndarray:
    """Cut a path off where it first leaves the box from `low` to `high`."""
    nearest = points.clip(low, high)
    outside = np.flatnonzero((nearest != points).any(axis=1))
    if not len(outside):
        return points
    i = outside[0]
    step, over = points[i] - points[i - 1], nearest[i] != points[i]
    share = ((nearest[i] - points[i - 1])[over] / step[over]).min()
    return np.vstack([points[:i], points[i - 1] + share * step])


def _diverged(model: Any) -> bool:
    return getattr(model, "diverged_", False)
