"""Lesson 02's second lab: move the priors of naive Bayes, and watch the boundaries."""

from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.labs.lab import Lab, Slider
from helpers.language import _
from helpers.models.naive_bayes import GaussianNB
from helpers.plots.classes import class_styles, legend_above, plot_points
from helpers.plots.regions import Regions
from helpers.plots.view import mesh


def priors_lab(X: pd.DataFrame, y: ArrayLike) -> Lab:
    """Make each class more or less common, and watch the regions in the two columns of `X`."""
    if X.shape[1] != 2:
        raise ValueError(f"This lab draws regions in a plane: give two columns, not {X.shape[1]}.")
    points, labels, classes = X.to_numpy(dtype=float), np.asarray(y), np.unique(y)
    styles = class_styles(classes).values()
    lab = Lab("priors-lab", _("Naive Bayes regions, and a bar for each prior."), height=4.6)
    plane, chart = lab.figure.subplots(1, 2, width_ratios=[3, 1])
    plot_points(X, y, ax=plane, legend=False)
    legend_above(plane)
    equal = np.full(len(classes), 1 / len(classes))
    _dash_boundaries(GaussianNB(priors=equal).fit(points, labels), plane)
    regions = Regions(plane)

    names, colors = [style.name for style in styles], [style.color for style in styles]
    bars = chart.bar(names, equal, color=colors, edgecolor="ink")
    chart.set(ylim=(0, 1), ylabel=_("prior"))
    chart.set_xticks(names, names, rotation=30, ha="right", rotation_mode="anchor")

    sliders = {
        f"weight{k}": Slider(str(label), 0.01, 100.0, 1.0, log=True)
        for k, label in enumerate(classes)
    }

    @lab.controlled_by(**sliders)
    def update(**weights: float) -> str:
        priors = np.array(list(weights.values())) / sum(weights.values())
        model = GaussianNB(priors=priors).fit(points, labels)
        regions.set_model(model)
        for bar, prior in zip(bars, priors, strict=True):
            bar.set_height(prior)
        counts = (model.predict(points) == classes[:, None]).sum(axis=1)
        return _("Priors: {priors}\nSamples given to each class: {counts}").format(
            priors=_listed(classes, priors, ".3g"), counts=_listed(classes, counts, "d")
        )

    return lab


def _dash_boundaries(model: GaussianNB, ax: Axes) -> None:
    xs, ys = np.linspace(*ax.get_xlim(), 200), np.linspace(*ax.get_ylim(), 200)
    scores = model.predict_joint_log_proba(mesh(xs, ys)).T.reshape(-1, len(ys), len(xs))
    winner = scores.argmax(axis=0)
    for a, b in combinations(range(len(scores)), 2):
        lead = np.ma.masked_where((winner != a) & (winner != b), scores[a] - scores[b])
        ax.contour(xs, ys, lead, [0], colors="ink", linestyles="--", linewidths=1.4)


def _listed(classes: np.ndarray, numbers: np.ndarray, style: str) -> str:
    return ", ".join(f"{label} {n:{style}}" for label, n in zip(classes, numbers, strict=True))
