"""The labs of lesson 06: a logistic unit set by hand, fitted under a penalty, and an outlier."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.adaline import Adaline
from helpers.models.logistic import LogisticRegression, cross_entropy
from helpers.plots.boundary import Boundary
from helpers.plots.classes import class_colors, legend_above, plot_points
from helpers.plots.theme import pale

REACH = 10  # samples with larger scores are drawn at the edge
LEVELS = (0.1, 0.9)
MOST_WEIGHT = 10.0
SLIGHT = 1e-3  # a penalty, so that separable samples still have a best line


def weights_lab(X: pd.DataFrame, y: ArrayLike, *, class_names: Mapping | None = None) -> Lab:
    """Set the weights, bias and threshold of a logistic unit on two standardised features."""
    caption = _("A logistic unit's boundary, and each sample's score on the sigmoid.")
    lab = Lab("logistic-weights-lab", caption, height=4.6)
    view = UnitView(lab.figure, X, y, class_names)
    ruler = Ruler(lab, view.plane)
    corner = lab.handle(view.curve, _("Threshold"))(lambda _score, output: {"threshold": output})

    @lab.controlled_by(
        w1=Slider(_("Weight 1"), -MOST_WEIGHT, MOST_WEIGHT, 2.0),
        w2=Slider(_("Weight 2"), -MOST_WEIGHT, MOST_WEIGHT, 0.0),
        bias=Slider(_("Bias"), -5.0, 5.0, 0.0),
        threshold=Slider(_("Threshold"), 0.01, 0.99, 0.5, step=0.01),
    )
    def update(w1: float, w2: float, bias: float, threshold: float) -> str:
        ruler.lay(np.array([w1, w2]), bias - logit(threshold))
        corner.place = logit(threshold), threshold
        return view.set_unit(np.array([w1, w2]), bias, threshold)

    return lab


def penalty_lab(X: pd.DataFrame, y: ArrayLike, *, class_names: Mapping | None = None) -> Lab:
    """Fit logistic regression to two standardised features, with a chosen `l2` and epochs."""
    caption = _("Logistic regression fitted with a penalty, and each sample's score.")
    lab = Lab("logistic-penalty-lab", caption, height=4.6, lines=3)
    view = UnitView(lab.figure, X, y, class_names)
    samples = lab.editable(view.markers, X, y)

    @lab.controlled_by(
        l2=Slider(_("Penalty λ"), 1e-5, 10.0, 0.01, log=True),
        epochs=Slider(_("Epochs"), 1, 3000, 300, log=True),
    )
    def update(l2: float, epochs: int) -> str:
        view.set_samples(samples.X, samples.y)
        rate = LogisticRegression(l2=l2).stable_learning_rate(samples.X) / 2
        model = LogisticRegression(rate, epochs, l2=l2, tol=1e-5).fit(samples.X, samples.y)
        if model.converged_:
            state = _("The weights have settled at length {length:.2f}.")
        else:
            state = _("The weights have length {length:.2f}, and are still changing.")
        counts = view.set_unit(model.coef_[0], model.intercept_[0], 0.5)
        return f"{state.format(length=np.linalg.norm(model.coef_))}\n{counts}"

    return lab


def outlier_lab(X: pd.DataFrame, y: ArrayLike, *, class_names: Mapping | None = None) -> Lab:
    """Drag samples of two standardised features, and watch ADALINE and logistic regression."""
    caption = _("The boundaries of ADALINE and logistic regression, with room for an outlier.")
    lab = Lab("logistic-outlier-lab", caption, height=4.6)
    ax = lab.figure.subplots()
    plot_points(X, y, ax=ax, class_names=class_names, legend=False, markersize=5.5)
    reach = max(5.2, 1.05 * np.abs(X.to_numpy()).max())
    ax.set(xlim=(-2.7 * reach, 2.7 * reach), ylim=(-reach, reach), aspect="equal")
    samples = lab.editable(list(ax.lines), X, y)
    for markers in samples.markers:
        markers.set(clip_on=False, in_layout=False)  # a sample in a corner stays whole
    models = {"ADALINE": Adaline(), _("logistic regression"): LogisticRegression(l2=SLIGHT)}
    looks: list[dict] = [{"linestyle": "--"}, {"color": "accent"}]
    lines = [Boundary(ax, label=name, **look) for name, look in zip(models, looks, strict=True)]
    faint: dict = {"color": pale("muted", 0.45), "linewidth": 1.2, "zorder": 1}
    for model in models.values():
        model.fit(samples.X, samples.y)
        Boundary(ax, model.coef_, model.intercept_, label=_("before any change"), **faint)
    legend_above(ax, handles=list(ax.lines[:-1]), ncols=5)

    @lab.controlled_by()
    def update() -> str:
        sentences = []
        for line, (name, model) in zip(lines, models.items(), strict=True):
            model.fit(samples.X, samples.y)
            line.set_weights(model.coef_, model.intercept_)
            (w1, w2), bias = model.coef_[0], model.intercept_[0]
            wrong = np.sum(model.predict(samples.X) != samples.y)
            sentence = _("{name}: w = ({w1:.2f}, {w2:.2f}), b = {b:.2f}; {wrong} of {total} wrong.")
            sentences.append(
                sentence.format(name=name, w1=w1, w2=w2, b=bias, wrong=wrong, total=len(samples.y))
            )
        return "\n".join(sentences)

    return lab


class Ruler:
    """Two handles on the boundary. Pulling one turns it about the other, and keeps |w|."""

    def __init__(self, lab: Lab, ax: Axes) -> None:
        self.lab, self.pulled = lab, np.empty((0, 2))
        self.handles = [lab.handle(ax, _("Boundary"))(partial(self._pull, end)) for end in (0, 1)]

    def lay(self, weights: np.ndarray, bias: float) -> None:
        """Put the handles on the line w·x + b = 0: where they were pulled, or near the middle."""
        length = np.hypot(*weights) or 1
        normal = weights / length if weights.any() else np.array([1.0, 0.0])
        ends = self.pulled if len(self.pulled) else np.outer([-1.2, 1.2], [-normal[1], normal[0]])
        for handle, end in zip(self.handles, ends, strict=True):
            handle.place = end - (end @ normal + bias / length) * normal
        self.pulled = np.empty((0, 2))

    def _pull(self, end: int, x: float, y: float) -> dict:
        values, ends = self.lab.values, np.array([handle.place for handle in self.handles])
        ends[end] = x, y
        across, up = ends[1] - ends[0]
        if not (across or up):
            return {}
        length = min(np.hypot(values["w1"], values["w2"]) or 1, MOST_WEIGHT)
        weights = length * np.array([up, -across]) / np.hypot(across, up)
        self.pulled, bias = ends, logit(values["threshold"]) - weights @ ends[0]
        return {"w1": weights[0], "w2": weights[1], "bias": bias}


class UnitView:
    """A logistic unit in two panels: its lines among the samples, and their scores."""

    def __init__(
        self, figure: Figure, X: pd.DataFrame, y: ArrayLike, class_names: Mapping | None = None
    ) -> None:
        self.set_samples(X, y)
        self.plane, self.curve = plane, curve = figure.subplots(1, 2)
        plot_points(X, y, ax=plane, class_names=class_names, legend=False, markersize=6.5)
        self.markers = list(plane.lines)
        sides = class_colors(np.unique(y), class_names)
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

    def set_samples(self, X: ArrayLike, y: ArrayLike) -> None:
        """Take these as the samples to score."""
        self.X, self.targets = np.asarray(X, dtype=float), np.unique(y, return_inverse=True)[1]

    def set_unit(self, weights: np.ndarray, bias: float, threshold: float) -> str:
        """Show a unit that predicts 1 where its output exceeds `threshold`; say how it does."""
        scores, cut = self.X @ weights + bias, logit(threshold)
        self.boundary.set_weights(weights, bias - cut)
        for line, level in zip(self.levels, LEVELS, strict=True):
            line.set_weights(weights, bias - logit(level))
        for target, markers in enumerate(self.samples):
            own = scores[self.targets == target].clip(-REACH, REACH)
            markers.set_data(own, np.full(len(own), target))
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
