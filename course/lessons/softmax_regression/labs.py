"""Scores and their probabilities, and weight vectors and their regions (lesson 08)."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import softmax

from course.common.numerals import rounded
from course.lessons.softmax_regression.figures import Bars
from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.softmax import SoftmaxRegression
from helpers.plots.classes import class_styles, legend_above, plot_points
from helpers.plots.regions import Regions
from helpers.plots.theme import pale


def scores_lab() -> Lab:
    """Move three scores, together or apart, and watch their probabilities."""
    caption = _("Three scores and their softmax probabilities, as bars.")
    lab = Lab("softmax-scores-lab", caption)
    left, right = lab.figure.subplots(1, 2, gridspec_kw={"wspace": 0.08})
    score_bars, output_bars = Bars(left, _("Score z"), 3), Bars(right, _("Probability"), 3)
    left.set(ylim=(-9.3, 11.2), yticks=range(-9, 10, 3))
    right.set_ylim(0, 1.1)

    def pull(name: str, _across: float, score: float) -> dict:
        values = lab.values
        return {name: (score - values["constant"]) / values["factor"]} if values["factor"] else {}

    labels = {"z1": _("Score 1"), "z2": _("Score 2"), "z3": _("Score 3")}
    tops = [lab.handle(left, label)(partial(pull, name)) for name, label in labels.items()]

    @lab.controlled_by(
        z1=Slider(labels["z1"], -3.0, 3.0, 2.0, step=0.1),
        z2=Slider(labels["z2"], -3.0, 3.0, 1.0, step=0.1),
        z3=Slider(labels["z3"], -3.0, 3.0, -1.0, step=0.1),
        factor=Slider(_("Multiply all by"), 0.0, 2.0, 1.0, step=0.1),
        constant=Slider(_("Add to all"), -3.0, 3.0, 0.0, step=0.1),
    )
    def update(z1: float, z2: float, z3: float, factor: float, constant: float) -> str:
        scores = factor * np.array([z1, z2, z3]) + constant
        score_bars.set(scores)
        for k, (top, score) in enumerate(zip(tops, scores, strict=True), start=1):
            top.place = k + 0.35, score  # the bar's corner, clear of its number
        powers, outputs = np.exp(scores), softmax(scores)
        output_bars.set(outputs)
        sums = _("The exponentials are {powers}, and their sum is {total}.").format(
            powers=", ".join(map(rounded, powers)), total=rounded(powers.sum())
        )
        ratio = _("Class 1 is {ratio} times as likely as class 2.")
        return sums + "\n" + ratio.format(ratio=rounded(outputs[0] / outputs[1]))

    return lab


def weight_vectors_lab(X: pd.DataFrame, y: ArrayLike, class_names: Mapping | None = None) -> Lab:
    """Move the second class's weight vector and watch the regions. `X` is standardised."""
    points, labels = X.to_numpy(), np.asarray(y)  # arrays are quicker to check than tables
    model = SoftmaxRegression(l2=0.001).fit(points, labels)
    if model.coef_.shape != (3, 2):
        raise ValueError(_("This lab needs two features and three classes."))
    # The first and third classes keep their fitted weights, scaled to suit the sliders.
    factor = 4 / max(np.abs(model.coef_).max(), 0.1)
    fitted_w, fitted_b = (factor * model.coef_).round(1), (factor * model.intercept_).round(1)
    caption = _("Three weight vectors, and the regions that they make.")
    lab = Lab("softmax-weights-lab", caption, height=4.8, lines=1)
    left, right = lab.figure.subplots(1, 2, subplot_kw={"aspect": "equal"})
    left.set(xlim=(-6, 6), ylim=(-5, 5), xlabel=_("first weight"), ylabel=_("second weight"))
    # One side of the triangle runs along two of the vectors, so these are broad, pale and behind.
    (triangle,) = left.plot([], [], color="ink", linestyle="--", linewidth=1.3, zorder=3)
    look: dict = {"ls": "-", "lw": 6, "markevery": [1], "markersize": 13, "markeredgecolor": "ink"}
    vectors = [
        left.plot([], [], color=pale(color, 0.5), marker=marker, markerfacecolor=color, **look)[0]
        for _name, color, marker in class_styles(model.classes_, class_names).values()
    ]
    plot_points(X, y, ax=right, class_names=class_names, legend=False, markersize=6)
    reach = 1.15 * np.abs(points).max()
    right.set(xlim=(-1.2 * reach, 1.2 * reach), ylim=(-reach, reach))
    right.locator_params(nbins=5, integer=True)
    regions = Regions(right)
    model.set_params(l2=0)  # the readout gives the cross-entropy alone
    legend_above(right)

    @lab.handle(left, _("Weight vector"))
    def tip(across: float, up: float) -> dict:
        return {"w1": across - lab.values["shift"], "w2": up}

    @lab.controlled_by(
        w1=Slider(_("First weight"), -4.0, 4.0, 2.0, step=0.1),
        w2=Slider(_("Second weight"), -4.0, 4.0, -2.0, step=0.1),
        bias=Slider(_("Bias"), -4.0, 6.0, 0.0, step=0.1),
        shift=Slider(_("Move all three"), -1.5, 1.5, 0.0, step=0.1),
    )
    def update(w1: float, w2: float, bias: float, shift: float) -> str:
        model.coef_ = np.array([fitted_w[0], [w1, w2], fitted_w[2]]) + [shift, 0]
        model.intercept_ = np.array([fitted_b[0], bias, fitted_b[2]])
        for vector, (across, up) in zip(vectors, model.coef_, strict=True):
            vector.set_data([0, across], [0, up])
        triangle.set_data(*model.coef_[[0, 1, 2, 0]].T)
        tip.place = model.coef_[1]
        regions.set_model(model)
        return _("Cross-entropy {loss:.3f}, accuracy {accuracy:.2f}.").format(
            loss=model.loss(points, labels), accuracy=np.mean(model.predict(points) == labels)
        )

    return lab
