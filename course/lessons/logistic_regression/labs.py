"""The labs of lesson 06: a logistic unit set by hand, and one fitted under a penalty."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.logistic import LogisticRegression, cross_entropy
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_colors, legend_above, plot_points

REACH = 10  # samples with larger scores are drawn at the edge
LEVELS = (0.1, 0.9)


def weights_lab(X: pd.DataFrame, y: ArrayLike, *, class_names: Mapping | None = None) -> Lab:
    """Set the weights, bias and threshold of a logistic unit on two standardised features."""
    caption = _("A logistic unit's boundary, and each sample's score on the sigmoid.")
    lab = Lab("logistic-weights-lab", caption, height=4.6)
    view = UnitView(lab.figure, X, y, class_names)

    @lab.controlled_by(
        w1=Slider(_("Weight 1"), -10.0, 10.0, 2.0),
        w2=Slider(_("Weight 2"), -10.0, 10.0, 0.0),
        bias=Slider(_("Bias"), -5.0, 5.0, 0.0),
        threshold=Slider(_("Threshold"), 0.01, 0.99, 0.5, step=0.01),
    )
    def update(w1: float, w2: float, bias: float, threshold: float) -> str:
        return view.set_unit(np.array([w1, w2]), bias, threshold)

    return lab


def penalty_lab(X: pd.DataFrame, y: ArrayLike, *, class_names: Mapping | None = None) -> Lab:
    """Fit logistic regression to two standardised features, with a chosen `l2` and epochs."""
    caption = _("Logistic regression fitted with a penalty, and each sample's score.")
    lab = Lab("logistic-penalty-lab", caption, height=4.6, lines=3)
    view = UnitView(lab.figure, X, y, class_names)
    features = X.to_numpy(dtype=float)

    @lab.controlled_by(
        l2=Slider(_("Penalty λ"), 1e-5, 10.0, 0.01, log=True),
        epochs=Slider(_("Epochs"), 1, 3000, 300, log=True),
    )
    def update(l2: float, epochs: int) -> str:
        rate = LogisticRegression(l2=l2).stable_learning_rate(features) / 2
        model = LogisticRegression(rate, epochs, l2=l2, tol=1e-5).fit(features, y)
        if model.converged_:
            state = _("The weights have settled at length {length:.2f}.")
        else:
            state = _("The weights have length {length:.2f}, and are still changing.")
        counts = view.set_unit(model.coef_[0], model.intercept_[0], 0.5)
        return f"{state.format(length=np.linalg.norm(model.coef_))}\n{counts}"

    return lab


class UnitView:
    """A logistic unit in two panels: its lines among the samples, and their scores."""

    def __init__(
        self, figure: Figure, X: pd.DataFrame, y: ArrayLike, class_names: Mapping | None = None
    ) -> None:
        classes, self.targets = np.unique(y, return_inverse=True)
        self.X = X.to_numpy(dtype=float)
        plane, curve = figure.subplots(1, 2)
        plot_points(X, y, ax=plane, class_names=class_names, legend=False, markersize=6.5)
        sides = class_colors(classes, class_names)
        self.boundary = Boundary(plane, sides=sides, label=_("threshold"))
        dashed: dict = {"color": "muted", "linestyle": "--", "linewidth": 1.4}
        label = _("$o$ = {} and {}").format(*LEVELS)
        self.levels = [Boundary(plane, label=label, **dashed) for _level in LEVELS]
        legend_above(plane, handles=list(plane.lines[:4]))

        on_targets = np.column_stack([np.zeros(len(X)), self.targets])
        plot_points(on_targets, y, ax=curve, class_names=class_names, legend=False, markersize=6.5)
        self.samples = list(curve.lines)
        z = np.linspace(-REACH, REACH, 201)
        curve.plot(z, expit(z), "-", color="accent")
        (self.cut,) = curve.plot([], [], "-", color="ink", linewidth=1.6)
        curve.set(xlim=(-1.05 * REACH, 1.05 * REACH), ylim=(-0.08, 1.08), yticks=[0, 0.5, 1])
        curve.set_xlabel(_("score $z$, cut off at ±{reach}").format(reach=REACH))
        curve.set_ylabel(_("output $o$ and label $y$"))

    def set_unit(self, weights: np.ndarray, bias: float, threshold: float) -> str:
        """Show a unit that predicts 1 where its output exceeds `threshold`; say how it does."""
        scores, cut = self.X @ weights + bias, logit(threshold)
        self.boundary.set_weights(weights, bias - cut)
        for line, level in zip(self.levels, LEVELS, strict=True):
            line.set_weights(weights, bias - logit(level))
        for target, markers in enumerate(self.samples):
            markers.set_xdata(scores[self.targets == target].clip(-REACH, REACH))
        self.cut.set_data([-2 * REACH, cut, np.nan, cut, cut], [threshold] * 3 + [-1, 2])
        wrong = (scores > cut) != self.targets
        loss = cross_entropy(scores, self.targets).mean()
        return _(
            "Cross-entropy {loss:.3f}, accuracy {accuracy:.2f}.\n"
            "Positives missed: {missed}. Negatives called positive: {false}."
        ).format(
            loss=loss,
            accuracy=1 - wrong.mean(),
            missed=wrong[self.targets == 1].sum(),
            false=wrong[self.targets == 0].sum(),
        )
