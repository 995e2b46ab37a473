"""Lesson 01's lab: turn a projection by hand, and try to match PCA."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course.lessons.data_and_pca.figures import Shadows, angle_of
from helpers.labs.lab import Checkbox, Lab, Slider
from helpers.language import _
from helpers.models.pca import PCA
from helpers.plots.classes import legend_above


def projection_lab(X: pd.DataFrame, y: ArrayLike) -> Lab:
    """Project the two columns of `X` on a line that you turn, and watch the variance."""
    if X.shape[1] != 2:
        message = _("This lab turns a line in a plane: give two columns, not {count}.")
        raise ValueError(message.format(count=X.shape[1]))
    caption = _("Samples projected on a line, and the projections' variance at every angle.")
    lab = Lab("projection-lab", caption, height=4.6)
    plane, graph = lab.figure.subplots(1, 2)
    shadows = Shadows(X, y, plane)
    legend_above(plane)

    angles = np.arange(181)
    variances = (shadows.points @ _direction(angles)).var(axis=0)
    graph.plot(angles, variances, color="ink")
    graph.set(xlabel=_("angle of the line (degrees)"), ylabel=_("variance of the projections"))
    graph.set(xticks=angles[::30], ylim=(0, 1.1 * variances.max()))
    (marker,) = graph.plot([], [], "o", color="accent", markersize=12, clip_on=False)

    best = PCA(n_components=1).fit(X).components_[0]
    best_variance, total = (shadows.points @ best).var(), shadows.points.var(axis=0).sum()
    dashes: dict = {"color": "ink", "linestyle": "--", "linewidth": 1.4}  # no class has this colour
    answer = [
        plane.axline(shadows.mean, shadows.mean + best, zorder=5, **dashes),
        graph.axvline(angle_of(best), **dashes),
    ]

    def turn(across: float, up: float) -> dict:
        return {"angle": angle_of((across, up) - shadows.mean)}

    ends = [lab.handle(plane, _("End of the line"))(turn) for _end in range(2)]
    dot = lab.handle(graph, _("Angle"))(lambda angle, _variance: {"angle": angle})

    @lab.controlled_by(
        angle=Slider(_("Angle"), 0, 180, 70), reveal=Checkbox(_("Show PCA's answer"))
    )
    def update(angle: int, reveal: bool) -> str:
        variance = shadows.turn(_direction(angle))
        marker.set_data([angle], [variance])
        dot.place = angle, variance
        for end, share in zip(ends, (0.85, -0.85), strict=True):
            end.place = shadows.mean + share * shadows.reach * _direction(angle)
        for line in answer:
            line.set_visible(reveal)
        yours = _(
            "At {angle}° the variance is {variance:.3f}: {share:.1%} of the total, {total:.3f}."
        )
        readout = yours.format(angle=angle, variance=variance, share=variance / total, total=total)
        if reveal:
            theirs = _("PCA (dashed) chooses {angle:.1f}°, where the variance is {variance:.3f}.")
            readout += "\n" + theirs.format(angle=angle_of(best), variance=best_variance)
        return readout

    return lab


def _direction(degrees: ArrayLike) -> np.ndarray:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
