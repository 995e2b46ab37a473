"""The course of a perceptron run that was fitted with `record="steps"`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import ArrayLike
from sklearn.utils import check_X_y

from helpers.language import _
from helpers.models.learner import Learner
from helpers.models.perceptron import Perceptron
from helpers.plots.view import axes_or_new

SIGNS = {-1: "y = −1", 1: "y = +1"}
CROWDED = 100  # more updates than this are drawn with thin, solid lines
MOST_DRAWN = 5000  # updates in one curve, which is several to a pixel


def path_of(model: Perceptron | Learner) -> np.ndarray:
    """Return a row (w_1, ..., w_d, b) for the start and for each step."""
    if model.record != "steps":
        raise ValueError(_('Single steps were not kept. Fit the perceptron with record="steps".'))
    return np.column_stack([model.history_.weights, model.history_.bias])


def updates_of(model: Perceptron) -> tuple[np.ndarray, np.ndarray]:
    """Return step 0 and the step of each update, and the row (w_1, ..., w_d, b) that each left."""
    path = path_of(model)
    steps = np.flatnonzero(np.append(True, np.diff(path, axis=0).any(axis=1)))
    return steps, path[steps]


def updates_to_draw(model: Perceptron) -> tuple[np.ndarray, np.ndarray]:
    """Return `updates_of(model)`, thinned evenly if there are more than a picture can show."""
    steps, path = updates_of(model)
    kept = np.linspace(0, len(steps) - 1, min(len(steps), MOST_DRAWN)).round().astype(int)
    return steps[kept], path[kept]


def count_correct(path: np.ndarray, X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Count the samples with y (w·x + b) > 0, for each row (w, b) of `path`; `y` is +1 or -1."""
    # Summed in the order of the training loop, so that a score near 0 is rounded the same way.
    scores = (path[:, None, :-1] * np.asarray(X)).sum(axis=2) + path[:, -1:]
    return (np.asarray(y) * scores > 0).sum(axis=1)


def plot_correct(
    model: Perceptron, X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None, best: bool = False
) -> Axes:
    """Draw how many samples are right at each step and, with `best`, the record so far."""
    ax = axes_or_new(ax)
    steps, path = updates_of(model) if best else updates_to_draw(model)
    correct, n_samples = count_correct(path, X, y), np.size(y)
    plot_held(ax, model, steps, correct, color="muted" if best else "C0", label=_("latest weights"))
    if best:
        record = np.maximum.accumulate(correct)
        plot_held(ax, model, steps, record, color="accent", linewidth=3, label=_("pocket"))
    ax.axhline(n_samples, color="muted", linestyle=":", linewidth=1.2)
    end: dict = {"linestyle": "none", "color": "accent"}
    if model.converged_:
        ax.plot(steps[-1], correct[-1], marker="*", ms=18, label=_("all samples right"), **end)
    elif not best:
        ax.plot(model.n_steps_, correct[-1], marker="X", ms=14, label=_("out of epochs"), **end)
    ax.set(ylabel=_("samples right"), ylim=(0, 1.05 * n_samples))
    return ax


def plot_held(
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


def signed_samples(X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Return the rows y (x, 1), with y = +1 for the label that sorts last and -1 for the other."""
    features, labels = check_X_y(X, y, dtype=float)
    classes = np.unique(labels)
    if len(classes) != 2:
        message = _("A margin lies between two classes, but y has {count}.")
        raise ValueError(message.format(count=len(classes)))
    signs = np.where(labels == classes[1], 1.0, -1.0)
    return signs[:, None] * np.column_stack([features, np.ones(len(features))])
