"""Three ways to classify three blobs that the reader moves (lesson 09)."""

import warnings
from functools import lru_cache

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning

from helpers.labs.lab import Choice, Lab, Point, Slider
from helpers.language import _
from helpers.models.adaline import Adaline
from helpers.models.logistic import LogisticRegression
from helpers.models.one_vs_rest import OneVsRest
from helpers.models.pairwise import Pairwise
from helpers.models.perceptron import Perceptron
from helpers.models.softmax import SoftmaxRegression
from helpers.plots.cells import StraightRegions
from helpers.plots.classes import legend_above, plot_points
from helpers.plots.regions import AMBIGUITIES, swatch

BLOB_SIZE = 30
ROUGH = 0.02  # a tolerance that moves no line by a pixel
L2 = 0.001  # without a penalty, separate blobs have no best line
EPOCHS = 120  # of the perceptron


def blobs_lab(seed: int = 0) -> Lab:
    """Drag blobs B and C around A, and compare one-vs-rest, pairwise and softmax regression."""
    caption = _("Three blobs in the regions of one-vs-rest, pairwise and softmax classifiers.")
    lab = Lab("blobs-lab", caption, height=4.5)
    noise = np.random.default_rng(seed).normal(size=(3 * BLOB_SIZE, 2))
    y = np.repeat(["A", "B", "C"], BLOB_SIZE)
    titles = [_("One-vs-rest"), _("Pairwise"), _("Softmax")]
    axes = lab.figure.subplots(1, 3, sharex=True, sharey=True)
    for ax, title in zip(axes, titles, strict=True):
        plot_points(noise, y, ax=ax, legend=False, markersize=5.5)
        ax.set(xlim=(-1, 5), ylim=(1, 7), aspect="equal", title=title, xlabel="$x_1$")
    axes[0].set_ylabel("$x_2$")
    handles = [*axes[0].lines, *map(swatch, AMBIGUITIES)]
    legend_above(axes[0], handles=handles, ncols=len(handles))
    regions = [StraightRegions(ax) for ax in axes]

    @lru_cache(maxsize=1)
    def fitted(centres: tuple, spread: float, learner: BaseEstimator) -> tuple[np.ndarray, list]:
        X = np.repeat(centres, BLOB_SIZE, axis=0) + spread * noise
        models = [OneVsRest(learner), Pairwise(learner), SoftmaxRegression(l2=L2, tol=ROUGH)]
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return X, [model.fit(X, y) for model in models]

    rules = {
        _("show them"): None,
        _("settle by score"): "score",
        _("settle by distance"): "distance",
    }
    learners = {
        "ADALINE": Adaline(),
        _("logistic regression"): LogisticRegression(l2=L2, tol=ROUGH),
        _("perceptron"): Perceptron(epochs=EPOCHS),
    }

    @lab.controlled_by(
        b=Point(_("Blob B"), axes[0], (1.0, 3.0)),
        c=Point(_("Blob C"), axes[0], (2.0, 5.0)),
        spread=Slider(_("Spread"), 0.05, 0.6, 0.25, step=0.05),
        learner=Choice(_("Binary classifier"), learners),
        rule=Choice(_("Disputes"), rules),
    )
    def update(
        b: tuple,
        c: tuple,
        spread: float,
        learner: BaseEstimator,
        rule: str | None,
    ) -> str:
        X, models = fitted(((3, 3), b, c), spread, learner)
        one_vs_rest, pairwise, _softmax = models
        one_vs_rest.rule = rule or "score"
        for ax, artist, model in zip(axes, regions, models, strict=True):
            artist.ambiguous = rule is None
            artist.set_model(model)
            for markers, blob in zip(ax.lines, np.split(X, 3), strict=True):
                markers.set_data(*blob.T)
        right = [(model.predict(X) == y).sum() for model in models]
        claimants = one_vs_rest.claims(X).sum(axis=1)
        tied = pairwise.votes(X).max(axis=1) == 1
        accuracy = _("Right, of {total}: one-vs-rest {0}, pairwise {1}, softmax {2}.")
        ambiguity = _("Samples unclaimed: {0}, contested: {1}, tied: {2}.")
        counts = (claimants == 0).sum(), (claimants > 1).sum(), tied.sum()
        return accuracy.format(*right, total=len(y)) + "\n" + ambiguity.format(*counts)

    return lab
