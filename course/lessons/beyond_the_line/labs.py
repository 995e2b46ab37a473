"""The labs of lesson 13: the degree and the penalty of a polynomial, and the margin of an SVM."""

import warnings
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from sklearn.svm import SVC

from course.lessons.beyond_the_line.figures import AXES, MarginView
from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.logistic import LogisticRegression
from helpers.plots.areas import Areas
from helpers.plots.classes import class_colors, legend_above, plot_points
from helpers.plots.theme import pale
from helpers.plots.tracing import QUICK

DEGREES = np.arange(1, 11)
PENALTIES = np.logspace(-6, 0, 13)
Samples = tuple[np.ndarray, np.ndarray]


def degree_lab(polynomial: Callable, training: Samples, validation: Samples, names: Mapping) -> Lab:
    """Show logistic regression on `polynomial(X, degree)` at any degree and penalty.

    Every model is fitted beforehand, since each move shows the errors of a whole row of them.
    """
    caption = _("The regions of a polynomial classifier, and its training and validation errors.")
    lab = Lab("beyond-degree-lab", caption, height=5)
    lines, errors = _fit_all(polynomial, training, validation)

    axes = lab.figure.subplot_mosaic("ab;ac", width_ratios=(1.35, 1))
    plane = plot_points(*training, ax=axes["a"], class_names=names, legend=False)
    plane.margins(0.08)
    plane.set(**AXES)
    looks = [{"facecolor": pale(color)} for color in class_colors([-1, 1], names)]
    regions = Areas(
        plane, lambda rows: np.zeros(len(rows), int), dict(enumerate(looks)), effort=QUICK
    )
    regions.landmarks = training[0]
    top = 1.1 * errors.max()
    by_degree = ErrorCurves(axes["b"], DEGREES, top)
    by_penalty = ErrorCurves(axes["c"], PENALTIES, top)
    axes["b"].set(xlabel=_("degree $p$"), xticks=DEGREES)
    axes["c"].set(xlabel=_("penalty $\\lambda$"), xscale="log", xticks=PENALTIES[::4])
    axes["c"].minorticks_off()
    legend_above(plane, handles=[*plane.lines, *by_degree.curves])

    degree_dot = lab.handle(axes["b"], _("Degree p"))(lambda p, _error: {"degree": p})
    penalty_dot = lab.handle(axes["c"], _("Penalty λ"))(lambda l2, _error: {"l2": l2})

    @lab.controlled_by(
        degree=Slider(_("Degree p"), 1, 10, 10),
        l2=Slider(_("Penalty λ"), 1e-6, 1.0, 1e-6, step=0.5, log=True),
    )
    def update(degree: int, l2: float) -> str:
        row, column = degree - 1, int(np.abs(np.log(PENALTIES / l2)).argmin())
        if not np.isclose(l2, PENALTIES[column], rtol=0.01):
            message = _("This is λ = {l2:.3g}, the nearest of those fitted beforehand.")
            warnings.warn(message.format(l2=PENALTIES[column]), stacklevel=1)
        degree_dot.place = degree, errors[row, column, 1]
        penalty_dot.place = PENALTIES[column], errors[row, column, 1]
        w, b = lines[row, column]
        regions.label = lambda rows: (polynomial(rows, degree) @ w + b > 0).astype(int)
        regions.changed()
        by_degree.show(errors[:, column], row)
        by_penalty.show(errors[row], column)
        return _(
            "Training error {training:.1%}, validation error {validation:.1%}.\n"
            "{count} features; the weights have length {length:.1f}."
        ).format(
            training=errors[row, column, 0],
            validation=errors[row, column, 1],
            count=len(w),
            length=np.linalg.norm(w),
        )

    return lab


def _fit_all(polynomial: Callable, *sets: Samples) -> tuple[dict, np.ndarray]:
    """Fit to the first of `sets`. Return (w, b), and the error on each set, by degree and λ."""
    lines, errors = {}, np.empty((len(DEGREES), len(PENALTIES), len(sets)))
    for row, degree in enumerate(DEGREES):
        mapped = [(polynomial(X, degree), y) for X, y in sets]
        for column, l2 in enumerate(PENALTIES):
            model = LogisticRegression(l2=l2).fit(*mapped[0])
            w, b = lines[row, column] = model.coef_[0], model.intercept_[0]
            errors[row, column] = [np.mean((X @ w + b > 0) != (y > 0)) for X, y in mapped]
    return lines, errors


class ErrorCurves:
    """The training and validation errors against one setting, with a dot at its present value."""

    def __init__(self, ax: Axes, settings: np.ndarray, top: float) -> None:
        looks = {_("training error"): ("C0", "--"), _("validation error"): ("accent", "-")}
        self.curves = [
            ax.plot(settings, 0 * settings, color=color, ls=dashes, marker="o", label=label)[0]
            for label, (color, dashes) in looks.items()
        ]
        ax.set(ylabel=_("error rate"), ylim=(-0.06 * top, top))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.grid(axis="y")

    def show(self, errors: np.ndarray, chosen: int) -> None:
        """Draw `errors`, which has a row for each setting, and mark the row `chosen`."""
        for curve, values in zip(self.curves, errors.T, strict=True):
            curve.set(ydata=values, markevery=[chosen], markersize=10)


def margin_lab(X: pd.DataFrame, y: np.ndarray, names: Mapping) -> Lab:
    """Show the exact linear SVM of two features, and labels -1 and +1, as its samples are moved."""
    caption = _("A linear SVM with its margin and support vectors, at a chosen penalty.")
    lab = Lab("beyond-margin-lab", caption, height=4.8)
    ax = lab.figure.subplots()
    view = MarginView(ax, X, y, names)
    samples = lab.editable(ax.lines[:2], X, y)

    @lab.controlled_by(l2=Slider(_("Penalty λ"), 1e-4, 1.0, 0.1, log=True))
    def update(l2: float) -> str:
        view.X, view.y = X, y = samples.X, samples.y
        svm = SVC(kernel="linear", C=1 / (l2 * len(y)), tol=1e-6).fit(X, y)
        w, b = svm.coef_[0], svm.intercept_[0]
        return _(
            "Margin 1/‖w‖ = {margin:.2f}. Support vectors: {count}. On the wrong side: {wrong}.\n"
            "w = ({w[0]:.2f}, {w[1]:.2f}), b = {b:.2f}."
        ).format(
            w=w,
            b=b,
            margin=1 / np.linalg.norm(w) if w.any() else np.inf,
            count=view.set_line(w, b, slack=1e-3),
            wrong=np.sum(y * (X @ w + b) <= 0),
        )

    return lab
