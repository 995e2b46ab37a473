"""The course of one perceptron run and of many, and the radius and margin that bound them."""

from collections.abc import Mapping, Sequence
from typing import Literal

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from course.common.diagram import ORIGIN, Node, arrow, note
from course.common.perceptron_runs import (
    CROWDED,
    SIGNS,
    plot_held,
    signed_samples,
    updates_of,
    updates_to_draw,
)
from course.lessons.perceptron_convergence.margin import Margin
from helpers.language import _
from helpers.models.perceptron import Perceptron
from helpers.plots.boundary import Boundary
from helpers.plots.classes import legend_above, plot_points
from helpers.plots.theme import DASHES
from helpers.plots.view import axes_or_new


def plot_weight_steps(model: Perceptron, *, ax: Axes | None = None) -> Axes:
    """Draw each weight and the bias against the step, each named at its end."""
    ax = axes_or_new(ax)
    steps, path = updates_to_draw(model)
    for j, values in enumerate(path.T):
        name = f"$w_{j + 1}$" if j < model.n_features_in_ else "$b$"
        dashes = "-" if len(steps) > CROWDED else DASHES[j % len(DASHES)]
        plot_held(ax, model, steps, values, color=f"C{j}", label=name, linestyle=dashes)
        end = (model.n_steps_, values[-1])
        ax.annotate(name, end, (4, 0), textcoords="offset points", va="center", color=f"C{j}")
    ax.margins(x=0.1)  # room for the names
    ax.set(ylabel=_("weight"), title=f"$\\eta$ = {model.learning_rate:g}")
    return ax


def plot_ratio(model: Perceptron, *, skip: int = 0, ax: Axes | None = None) -> Axes:
    """Draw w_2 / w_1 from step `skip` on, or all of a shorter run, with gaps where w_1 is 0."""
    ax = axes_or_new(ax)
    steps, path = updates_to_draw(model)
    w_1, w_2 = path[:, 0], path[:, 1]
    defined = np.abs(w_1) > 1e-9 * np.abs(w_2)  # a sum of decimals misses 0 by a rounding error
    ratio = np.divide(w_2, w_1, out=np.full(len(path), np.nan), where=defined)
    skip = skip if skip < model.n_steps_ else 0
    first = np.searchsorted(steps, skip, side="right") - 1  # the update in force at step `skip`
    plot_held(ax, model, steps[first:].clip(min=skip), ratio[first:], color="C0")
    ax.set_ylabel("$w_2 / w_1$")
    return ax


def plot_squeeze(model: Perceptron, margin: Margin) -> Axes:
    """Draw the length of the weights between the two bounds of the convergence proof.

    The model must have started from zero, with a learning rate of 1. Without a margin there is
    only the upper bound.
    """
    ax = axes_or_new(None)
    lengths = np.linalg.norm(updates_of(model)[1][1:], axis=1)
    k = np.geomspace(1, 3 * (margin.bound if margin.gamma else len(lengths)))
    upper, lower = margin.radius * np.sqrt(k), margin.gamma * k
    ax.loglog(k, upper, color="C1", linestyle="--", label=_("upper bound $R\\sqrt{k}$"))
    ax.plot(np.arange(len(lengths)) + 1, lengths, "-", color="ink", lw=1.4, label=_("this run"))
    if margin.gamma:
        ax.fill_between(
            k, lower, upper, where=list(lower <= upper), interpolate=True, color="faint"
        )
        ax.plot(k, lower, color="C2", linestyle="-.", label=_("lower bound $k\\gamma$"))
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
    finite = {name: bound for name, bound in bounds.items() if np.isfinite(bound)}
    for index, (ax, (name, models)) in enumerate(zip(axes.flat, runs.items(), strict=True)):
        counts = [model.n_updates_ for model in models]
        # Whole-number edges, or the narrow bins on the left would fall between the counts.
        edges = np.unique(np.geomspace(1, 2 * max(1, *counts, *finite.values()), 110).round()) - 0.5
        ax.stairs(np.histogram(counts, edges)[0], edges, fill=True, color=f"C{index}")
        if name in finite:
            ax.axvline(bounds[name], color="accent", linestyle="--")
            label = _("bound {bound:,.0f}").format(bound=bounds[name])
            place: dict = {"xycoords": ax.get_xaxis_transform(), "textcoords": "offset points"}
            top = bounds[name], 1
            ax.annotate(label, top, (-8, -2), ha="right", va="top", color="accent", **place)
            ax.margins(y=0.3)  # so that the label is above the bars, however narrow the figure
        if unfinished := sum(not model.converged_ for model in models):
            name = _("{name} ({count} stopped unfinished)").format(name=name, count=unfinished)
        ax.set(xscale="log", ylabel=_("runs"), title=name)
        ax.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    ax.set_xlabel(_("number of updates"))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    return figure


def plot_signed_samples(X: ArrayLike, y: ArrayLike, margin: Margin, *, ax: Axes) -> Axes:
    """Draw the vectors y (x, 1) of one separable feature, with R, the best direction u and γ."""
    samples, u = signed_samples(X, y), margin.direction
    ax.set(xlabel=_("feature part, $yx$"), ylabel=_("constant part, $y$"), aspect="equal")
    plot_points(samples, y, ax=ax, classes=SIGNS, class_names=SIGNS, legend=False, markersize=11)
    ax.add_patch(Circle((0, 0), margin.radius, fill=False, color="muted", linestyle=":", lw=1.8))
    Boundary(ax, u, 0, linewidth=1.6, label=_("score 0"))
    Boundary(ax, u, -margin.gamma, color="accent", linestyle="--", label=_("score $\\gamma$"))
    for sample in samples:
        arrow(ax, ORIGIN, Node(tuple(sample)), color="muted", shrinkA=0, shrinkB=5)
    rim = Node(tuple(margin.radius * np.sqrt(0.5) * np.array([-1, 1])))
    arrow(ax, ORIGIN, rim, "$R$", color="muted", offset=0.35, arrowstyle="-", shrinkA=0, shrinkB=0)
    arrow(ax, ORIGIN, Node(tuple(u)), shrinkA=0, shrinkB=0)
    note(ax, tuple(1.7 * u), r"$\mathbf{u}$", size=17)
    foot = 2.1 * np.array([u[1], -u[0]])
    ends = Node(tuple(foot)), Node(tuple(foot + margin.gamma * u))
    look: dict = {"arrowstyle": "<->", "mutation_scale": 10, "shrinkA": 0, "shrinkB": 0}
    arrow(ax, *ends, color="accent", **look)
    note(ax, tuple(foot + (margin.gamma + 0.35) * u), r"$\gamma$", color="accent", size=17)
    return ax


def aspect_for(X: ArrayLike) -> Literal["equal", "auto"]:
    """Give two features one scale, unless that would squash the picture of them and the origin."""
    sizes = np.abs(np.asarray(X)).max(axis=0)
    return "equal" if sizes.max() < 3 * sizes.min() else "auto"


class Reach:
    """Samples of two features, their best boundary, and the way from the origin to the farthest.

    `handles` holds the entries for a legend.
    """

    def __init__(
        self, ax: Axes, X: ArrayLike, y: ArrayLike, margin: Margin, class_names: Mapping
    ) -> None:
        plot_points(X, y, ax=ax, classes=SIGNS, class_names=class_names, legend=False, markersize=5)
        self.labels, self.markers = np.asarray(y), ax.lines[-2:]
        self.line = Boundary(ax, linewidth=1.2, label=_("line of $\\mathbf{u}$"))
        look: dict = {"color": "accent", "markersize": 12, "markevery": [0], "zorder": 4}
        (self.way,) = ax.plot(0, 0, "P--", label=_("origin to farthest"), **look)
        self.handles = [*self.markers, *([self.line] if margin.gamma else []), self.way]
        self.move(np.asarray(X), margin)

    def move(self, points: np.ndarray, margin: Margin) -> None:
        """Put the samples at `points`, whose margin is `margin`."""
        for label, markers in zip(SIGNS, self.markers, strict=True):
            markers.set_data(points[self.labels == label].T)
        self.line.set_weights(margin.direction[:-1], margin.direction[-1])
        farthest = points[np.linalg.norm(points, axis=1).argmax()]
        self.way.set_data(np.column_stack([(0, 0), farthest]))
