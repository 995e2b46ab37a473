"""Naive Bayes against logistic regression as the data grows (lesson 10)."""

from functools import lru_cache

import numpy as np

from course.lessons.generative_vs_discriminative.figures import curve_look, size_axis
from course.lessons.generative_vs_discriminative.repeated_feature import RepeatedFeature
from course.lessons.generative_vs_discriminative.shared_variance import SharedVarianceNB
from helpers.labs.lab import Lab, Slider, Stepper
from helpers.language import _
from helpers.models.logistic import LogisticRegression
from helpers.plots.classes import legend_above

SIZES = [10 * 2**doublings for doublings in range(8)]
MOST_COPIES = 6


def growth_lab(epochs: int = 200) -> Lab:
    """Double the training set step by step, and watch each model's weights and exact error."""
    lab = Lab(
        "growth-lab",
        _("The weights and the errors of naive Bayes and logistic regression as the data grows."),
    )
    left, right = lab.figure.subplots(1, 2)
    n_features = RepeatedFeature.n_features
    columns = np.arange(1, n_features + MOST_COPIES)
    left.set(xlabel=_("column"), ylabel=_("relative weight"), xlim=(0, len(columns) + 1))
    left.set(ylim=(-1.5, 3.5), yticks=[-1, 0, 1, 2, 3])
    left.axvspan(n_features - 0.5, len(columns) + 1, color="faint", alpha=0.5, linewidth=0)
    left.text(len(columns) + 0.7, 3.4, _("copies"), ha="right", va="top", size=13)
    size_axis(right, SIZES)
    right.set(ylabel=_("error"), xlim=(SIZES[0] / 1.3, SIZES[-1] * 1.3), ylim=(0, 0.35))

    names = _("naive Bayes"), _("logistic regression")
    dots, curves, limits = [], [], []
    for index, name in enumerate(names):
        look = curve_look(index)
        dots += left.plot([], [], **look | {"linestyle": "none", "markersize": 6, "zorder": 3})
        curves += right.plot([], [], label=name, **look)
        limits.append(right.axhline(0, color=look["color"], linestyle=":", linewidth=1.8))
    limits[0].set_label(_("limit"))
    (best,) = left.plot([], [], "-", color="ink", linewidth=1.5, label=_("best weights"))
    legend_above(right, handles=[*curves, best, limits[0]])

    @lru_cache(maxsize=512)
    def fit(source: RepeatedFeature, size: int, seed: int) -> list[tuple[np.ndarray, float]]:
        """Return each model's weights and error."""
        X, y = source.sample(size, seed)
        logistic = LogisticRegression(epochs=epochs, l2=1 / size).fit(X, y)
        lines = SharedVarianceNB().fit(X, y).line(), (logistic.coef_[0], logistic.intercept_[0])
        return [(weights, source.error(weights, bias)) for weights, bias in lines]

    @lab.handle(right, _("Doublings of the data"))
    def newest(size: float, _error: float) -> dict:
        return {"doublings": np.log2(size / SIZES[0])}

    @lab.controlled_by(
        doublings=Stepper(_("Doublings of the data"), len(SIZES) - 1, 3, interval=800),
        copies=Slider(_("Copies"), 1, MOST_COPIES, 3),
        seed=Slider(_("Seed"), 0, 20, 0),
    )
    def update(doublings: int, copies: int, seed: int) -> str:
        source, sizes = RepeatedFeature(copies), SIZES[: doublings + 1]
        fits = [fit(source, size, seed) for size in sizes]
        ideal = source.best_weights() / source.gap
        floors = source.error(source.naive_weights()), source.error(ideal)
        best.set_data(columns[: len(ideal)], ideal)
        sentences = []
        for index, name in enumerate(names):
            weights, error = fits[-1][index]
            relative = weights * np.linalg.norm(ideal) / np.linalg.norm(weights)
            dots[index].set_data(columns[: len(ideal)], relative)
            curves[index].set_data(sizes, [pair[index][1] for pair in fits])
            limits[index].set_ydata([floors[index]] * 2)
            sentence = _("{size} samples, {model}: error {error:.3f}; its limit is {limit:.3f}.")
            sentences.append(
                sentence.format(size=sizes[-1], model=name, error=error, limit=floors[index])
            )
        newest.place = curves[1].get_xydata()[-1]
        return "\n".join(sentences)

    return lab
