"""Sliders on the hyperparameters of any classifier."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from helpers.labs.controls import Checkbox, Choice, Control, Slider
from helpers.labs.handles import Samples
from helpers.labs.lab import Lab
from helpers.language import _
from helpers.plots.best_view import agreement
from helpers.plots.classes import legend_above, legend_beside
from helpers.plots.plane import Plane
from helpers.plots.regions import Regions, agreement_note, final_step, plot_regions
from helpers.plots.tracing import QUICK
from helpers.plots.training import loss_curve

LOG_SPAN = 100  # a range this wide, as a factor, gets a logarithmic slider


def explore(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    features: Sequence | None = None,
    class_names: Mapping | None = None,
    **parameters: Any,
) -> Lab:
    """Put controls on a classifier's hyperparameters, and fit it again whenever one moves.

    It shows the regions, the accuracy on `X, y`, and the loss curve if the model keeps one.
    You can also drag, add and remove samples in the picture. `X` and `y` stay as they are.

    Parameters
    ----------
    model : scikit-learn classifier or pipeline
        It is copied, so yours stays as it is.
    X, y : array-like or pandas
    features, class_names
        As for `plot_regions`.
    **parameters
        `(low, high)` or `(low, high, start)` gives a slider, a list gives a menu, and True or False
        a checkbox. In a pipeline, `C` will do for `svc__C` if no other step has a `C`.

    Examples
    --------
    >>> from helpers import Adaline, load_dataset
    >>> X, y = load_dataset("iris")
    >>> lab = explore(Adaline(), X[:100], y[:100], learning_rate=(1e-4, 1), epochs=(1, 50))
    >>> lab.values
    {'learning_rate': 0.01, 'epochs': 26}
    """
    model = clone(model)
    known = model.get_params()
    if not parameters:
        message = _(
            "Say what to explore, as name=(low, high) or name=[one, another]. {model} has {names}."
        )
        raise ValueError(message.format(model=type(model).__name__, names=", ".join(known)))
    full_names = {name: _full_name(name, known) for name in parameters}
    controls = {
        name: _control(name, wanted, known[full_names[name]], _default(model, full_names[name]))
        for name, wanted in parameters.items()
    }

    given = _bare(X, model), np.ravel(y)

    def fit(values: Mapping, data: tuple = given) -> Any:
        settings = {full_names[name]: value for name, value in values.items()}
        return clone(model).set_params(**clone(settings, safe=False)).fit(*data)

    first = _first_fit(fit, controls)
    caption = _("The samples and the regions of {model}.")
    lab = Lab("explore-lab", caption.format(model=type(final_step(model)).__name__), lines=4)
    has_loss = _losses(first) is not None
    ax, *others = lab.figure.subplots(1, 1 + has_loss, squeeze=False)[0]
    plot_regions(first, X, y, ax=ax, features=features, class_names=class_names, legend=False)
    (legend_above if has_loss else legend_beside)(ax)
    regions = next(artist for artist in ax.artists if isinstance(artist, Regions))
    regions.effort = QUICK
    for verdict in ax.findobj(lambda artist: artist.get_gid() == "agreement"):
        verdict.remove()  # it changes with the model, so the readout has it
    curves = [LossCurve(other) for other in others]
    plane, classes = regions.plane, list(first.classes_)
    samples = lab.editable(ax.lines[: len(classes)], plane.points, given[1], classes=classes)

    @lab.controlled_by(**controls)
    def update(**values: Any) -> str:
        regions.set_model(None)  # if the fit fails, the last one's picture must not stay
        for curve in curves:
            curve.show(None)
        rows, labels = (_whole_rows(samples, plane, first), samples.y) if samples.edited else given
        fitted = fit(values, (rows, labels))
        right = int((fitted.predict(rows) == labels).sum())
        regions.set_model(fitted)
        accuracy = _("Accuracy on the training data: {share:.3f} ({right} of {total}).").format(
            share=right / len(labels), right=right, total=len(labels)
        )
        shown = copy(plane)
        if samples.edited:
            shown.table = pd.DataFrame(rows).set_axis(plane.table.columns, axis=1).infer_objects()
        agrees = agreement_note(agreement(fitted, shown))
        losses = [curve.show(fitted) for curve in curves]
        return " ".join([accuracy, *losses]) + f"\n{agrees}" * bool(agrees)

    return lab


def _whole_rows(samples: Samples, plane: Plane, model: Any) -> Any:
    """Give the edited samples their other features: their own, or for a new one those held."""
    added = len(samples.present) - len(plane.table)
    columns = {
        j: np.append(plane.table.iloc[:, j], np.repeat(held, added))[samples.present]
        for j, held in plane.held.items()
    }
    return plane.rows(columns | dict(zip(plane.shown, samples.X.T, strict=True)), model)


def _first_fit(fit: Callable[[Mapping], Any], controls: Mapping[str, Control]) -> Any:
    """Fit a model to lay the picture out with: at the start or, if that is refused, elsewhere."""
    start = {name: control.value for name, control in controls.items()}
    ends = [{name: control.ends()[end] for name, control in controls.items()} for end in (0, -1)]
    refusals = []
    for values in (start, {}, *ends):
        try:
            with warnings.catch_warnings(action="ignore"):  # the lab's first update shows them
                return fit(values)
        except ValueError as refusal:
            refusals.append(refusal)
    raise refusals[0]


class LossCurve:
    """The loss of the latest fit. Its axes change only when the curve no longer suits them."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        ax.set(xlabel=_("epoch"), ylabel=_("loss"), xlim=(0, 1e9), ylim=(0, 1e9))  # suits no curve
        ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(lambda value, _position: f"{value:5g}".replace(" ", "\u2007"))
        (self.line,) = ax.plot([], [], marker="o", markevery=[-1])

    def show(self, model: Any) -> str:
        """Draw the losses of `model`, and return a sentence on the last."""
        curve = _losses(model)
        self.line.set_visible(curve is not None)
        if curve is None:
            return ""
        epochs, losses = curve
        diverged = getattr(final_step(model), "diverged_", False)
        top = _limit(4 * losses[0] if diverged else np.nanmax(losses), self.ax.get_ylim()[1])
        self.ax.set(xlim=(0, _limit(epochs[-1], self.ax.get_xlim()[1])), ylim=(0, top))
        self.line.set_data(epochs, losses.clip(max=1000 * top))
        return _("Loss after epoch {epoch}: {loss:.3g}.").format(epoch=epochs[-1], loss=losses[-1])


def _limit(largest: float, present: float) -> float:
    if not 0 < largest < np.inf or present / 8 < largest <= present / 1.02:
        return present
    rounded = 10 ** np.floor(np.log10(largest)) * np.array([1.1, 2.2, 5.5, 11])
    return float(rounded[rounded >= 1.02 * largest][0])


def _losses(model: Any) -> tuple[np.ndarray, np.ndarray] | None:
    final = final_step(model)
    if hasattr(getattr(final, "history_", None), "loss"):
        return loss_curve(final)
    if len(losses := getattr(final, "loss_curve_", [])):  # scikit-learn's neural network
        return np.arange(1, len(losses) + 1), np.asarray(losses)
    return None


def _bare(X: Any, model: Any) -> Any:
    """Drop column names that `model` cannot need: checking them takes a third of an update."""
    parts = [model, *model.get_params().values()]
    if any(isinstance(part, Pipeline | Mapping | list) for part in parts):
        return X
    return X.to_numpy() if isinstance(X, pd.DataFrame) and (X.dtypes == "float64").all() else X


def _full_name(name: str, known: Mapping) -> str:
    matches = [name] if name in known else [full for full in known if full.endswith(f"__{name}")]
    if len(matches) > 1:
        message = _("{name!r} could be {names}. Write the one that you mean.")
        raise ValueError(message.format(name=name, names=" or ".join(matches)))
    if not matches:
        short_names = sorted({full.rpartition("__")[2] for full in known})
        same_letters = [short for short in short_names if short.lower() == name.lower()]
        nearest = same_letters or get_close_matches(name, [*short_names, *known], n=1)
        hint = _(" Did you mean {name!r}?").format(name=nearest[0]) if nearest else ""
        message = _("The model has no parameter {name!r}.{hint} It has {names}.")
        raise ValueError(message.format(name=name, hint=hint, names=", ".join(short_names)))
    return matches[0]


def _default(model: Any, full_name: str) -> Any:
    owner, _separator, name = full_name.rpartition("__")
    signature = inspect.signature(type(model.get_params()[owner] if owner else model))
    return getattr(signature.parameters.get(name), "default", None)


def _control(name: str, wanted: Any, present: Any, default: Any) -> Control:
    """Make the control that `wanted` describes. If it can, it starts at the model's own value."""
    if isinstance(wanted, Slider | Choice):
        return wanted
    if isinstance(wanted, bool):
        return Checkbox(name, wanted)
    if isinstance(wanted, tuple) and len(wanted) in (2, 3) and all(map(_is_number, wanted)):
        return _slider(name, present, _counts(present, default, wanted), *wanted)
    if isinstance(wanted, str) or not np.iterable(wanted):
        message = _(
            "{name}={wanted!r} gives nothing to explore. Write a range such as {name}=(1, 100) "
            "or a list of choices. To fix a value, give it to the model itself."
        )
        raise ValueError(message.format(name=name, wanted=wanted))
    choice = Choice(name, wanted)
    choice.value = choice.values[choice.index(present) or 0]
    return choice


def _counts(present: Any, default: Any, numbers: tuple) -> bool:
    """Tell whether a slider gives integers: epochs=(1, 1e3) does, and C=(1, 100) does not."""
    integers = [isinstance(number, Integral) for number in numbers]
    if isinstance(default, float) or any(number % 1 for number in numbers):
        return False
    return isinstance(present, Integral) or (present is None and all(integers))


def _slider(
    name: str, present: Any, counts: bool, low: Any, high: Any, start: Any = None
) -> Slider:
    if not -np.inf < low < high < np.inf:
        message = _("The range of {name} must go from low to high, not {low} to {high}.")
        raise ValueError(message.format(name=name, low=low, high=high))
    log = low > 0 and high / low >= LOG_SPAN
    kind = int if counts else float
    if start is None and _is_number(present) and low <= present <= high:
        start = present
    elif start is None:
        start = float(f"{np.sqrt(low * high):.2g}") if log else (low + high) / 2
    return Slider(name, kind(low), kind(high), round(start) if kind is int else start, log=log)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
