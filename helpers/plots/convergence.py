"""The course of a perceptron run that was fitted with `record="steps"`, and of many runs."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.models.margin import Margin
from helpers.models.perceptron import Perceptron
from helpers.plots.classes import legend_above
from helpers.plots.theme import DASHES
from helpers.plots.view import axes_or_new

CROWDED = 100  # more updates than this are drawn with thin, solid lines


def path_of(model: Perceptron) -> np.ndarray:
    """Return a row (b, w_1, ..., w_d) for the start and for each step."""
    if model.record != "steps":
        raise ValueError('Single steps were not kept. Fit the perceptron with record="steps".')
    return np.column_stack([model.history_.bias, model.history_.weights])


def updates_of(model: Perceptron) -> tuple[np.ndarray, np.ndarray]:
    """Return step 0 and the step of each update, and the row (b, w_1, ..., w_d) that each left."""
    path = path_of(model)
    steps = np.flatnonzero(np.append(True, np.diff(path, axis=0).any(axis=1)))
    return steps, path[steps]


def count_correct(path: np.ndarray, X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Count the samples with y (w·x + b) > 0, for each row (b, w) of `path`; `y` is +1 or -1."""
    # Summed in the order of the training loop, so that a score near 0 is rounded the same way.
    scores = (path[:, None, 1:] * np.asarray(X)).sum(axis=2) + path[:, :1]
    return (np.asarray(y) * scores > 0).sum(axis=1)


def plot_correct(
    model: Perceptron, X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None, best: bool = False
) -> Axes:
    """Draw how many samples are right at each step and, with `best`, the record so far."""
    ax = axes_or_new(ax)
    steps, path = updates_of(model)
    correct, n_samples = count_correct(path, X, y), np.size(y)
    _hold(ax, model, steps, correct, color="muted" if best else "C0", label=_("latest weights"))
    if best:
        record = np.maximum.accumulate(correct)
        _hold(ax, model, steps, record, color="accent", linewidth=3, label=_("pocket"))
    ax.axhline(n_samples, color="muted", linestyle=":", linewidth=1.2)
    if model.converged_:
        ax.plot(steps[-1], correct[-1], marker="*", markersize=18, color="accent")
    ax.set(ylabel=_("samples right"), ylim=(0, 1.05 * n_samples))
    return ax


def plot_weights(model: Perceptron, *, ax: Axes | None = None) -> Axes:
    """Draw the bias and each weight against the step, each named at its end."""
    ax = axes_or_new(ax)
    steps, path = updates_of(model)
    for j, values in enumerate(path.T):
        name = f"$w_{j}$" if j else "$b$"
        dashes = "-" if len(steps) > CROWDED else DASHES[j % len(DASHES)]
        _hold(ax, model, steps, values, color=f"C{j}", label=name, linestyle=dashes)
        end = (model.n_steps_, values[-1])
        ax.annotate(name, end, (4, 0), textcoords="offset points", va="center", color=f"C{j}")
    ax.set_ylabel(_("weight"))
    return ax


def plot_ratio(model: Perceptron, *, skip: int = 0, ax: Axes | None = None) -> Axes:
    """Draw w_2 / w_1 from step `skip` on, or all of a shorter run, with gaps where w_1 is 0."""
    ax = axes_or_new(ax)
    steps, path = updates_of(model)
    w_1, w_2 = path[:, 1], path[:, 2]
    defined = np.abs(w_1) > 1e-9 * np.abs(w_2)  # a sum of decimals misses 0 by a rounding error
    ratio = np.divide(w_2, w_1, out=np.full(len(path), np.nan), where=defined)
    skip = skip if skip < model.n_steps_ else 0
    first = np.searchsorted(steps, skip, side="right") - 1  # the update in force at step `skip`
    _hold(ax, model, steps[first:].clip(min=skip), ratio[first:], color="C0")
    ax.set_ylabel("$w_2 / w_1$")
    return ax


def plot_squeeze(model: Perceptron, margin: Margin) -> Axes:
    """Draw the length of the weights between the two limits of the convergence proof.

    The model must have started from zero, with a learning rate of 1.
    """
    ax = axes_or_new(None)
    path = updates_of(model)[1][1:]
    k = np.geomspace(1, 3 * margin.bound)
    ceiling, floor = margin.radius * np.sqrt(k), margin.gamma * k
    ax.fill_between(
        k, floor, ceiling, where=list(floor <= ceiling), interpolate=True, color="faint"
    )
    ax.loglog(k, ceiling, color="C1", linestyle="--", label=_("ceiling $R\\sqrt{k}$"))
    ax.loglog(k, floor, color="C2", linestyle="-.", label=_("floor $k\\gamma$"))
    lengths = np.linalg.norm(path, axis=1)
    ax.plot(np.arange(len(path)) + 1, lengths, "-", color="ink", lw=1.4, label=_("this run"))
    meeting = margin.bound, margin.gamma * margin.bound
    ax.plot(*meeting, "o", color="accent", markersize=11, label="$k = (R/\\gamma)^2$")
    ax.set(xlabel=_("number of updates $k$"), ylabel=_("length of the weight vector"))
    legend_above(ax)
    return ax


def plot_update_counts(
    runs: Mapping[str, Sequence[Perceptron]], bounds: Mapping[str, float]
) -> Figure:
    """Draw a histogram of the update counts of each group of `runs`, beside the group's bound."""
    figure, axes = plt.subplots(len(runs), sharex=True, squeeze=False)
    for index, (ax, (name, models)) in enumerate(zip(axes.flat, runs.items(), strict=True)):
        counts = [model.n_updates_ for model in models]
        # Whole-number edges, or the narrow bins on the left would fall between the counts.
        edges = np.unique(np.geomspace(1, 2 * max(*counts, *bounds.values()), 110).round()) - 0.5
        ax.stairs(np.histogram(counts, edges)[0], edges, fill=True, color=f"C{index}")
        ax.axvline(bounds[name], color="accent", linestyle="--")
        label = _("bound {bound:,.0f}").format(bound=bounds[name])
        place: dict = {"xycoords": ax.get_xaxis_transform(), "textcoords": "offset points"}
        ax.annotate(label, (bounds[name], 0.8), (-8, 0), ha="right", color="accent", **place)
        if unfinished := sum(not model.converged_ for model in models):
            name = _("{name} ({count} stopped unfinished)").format(name=name, count=unfinished)
        ax.set(xscale="log", ylabel=_("runs"), title=name)
        ax.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    ax.set_xlabel(_("number of updates"))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    return figure


def _hold(
    ax: Axes, model: Perceptron, steps: np.ndarray, values: np.ndarray, **look: object
) -> None:
    """Draw a value that stays as it is from each of `steps` to the next, and to the run's end."""
    options: dict = {"linestyle": "-", "linewidth": 0.8 if len(steps) > CROWDED else 2.4} | look
    ax.step(
        np.append(steps, model.n_steps_), np.append(values, values[-1]), where="post", **options
    )
    ax.set_xlabel(_("step"))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
