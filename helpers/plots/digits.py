"""The 8 × 8 digits: those that a model misreads, and its weights as pictures (lesson 08)."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.confusion import plot_confusion
from helpers.plots.theme import shades

SIDE = 8
PITCH = (9, 11.5)  # from one picture to the next, in pixels, with room for a caption


def plot_misread(X: ArrayLike, y: ArrayLike, predicted: ArrayLike) -> Sequence[Axes]:
    """Draw the confusion matrix, and beside it the first twelve pictures that were misread."""
    left, right = plt.subplots(1, 2, width_ratios=(3, 2))[1]
    plot_confusion(y, predicted, ax=left)
    pictures, y, predicted = np.asarray(X), np.asarray(y), np.asarray(predicted)
    wrong = np.flatnonzero(y != predicted)[:12]
    captions = [f"{y[i]} → {predicted[i]}" for i in wrong]
    _sheet(right, pictures[wrong], captions, (3, 4), cmap=shades("paper", "ink"))
    right.set_title(_("True → predicted") if len(wrong) else _("No mistakes"))
    return left, right


def plot_weight_pictures(model: Any) -> Axes:
    """Draw the 64 weights of each of ten classes as a picture, all on one scale."""
    figure, ax = plt.subplots(figsize=(10, 4.6))
    reach = np.abs(model.coef_).max() or 1
    # In grey the two ends would look alike, so there the scale runs from light to dark.
    grey = np.ptp(to_rgb("class0")) == 0
    colors = shades("paper", "ink") if grey else shades("class0", "paper", "class4")
    names = [str(label) for label in model.classes_]
    meshes = _sheet(ax, model.coef_, names, (2, 5), cmap=colors, vmin=-reach, vmax=reach)
    figure.colorbar(meshes[0], ax=ax, label=_("weight of the pixel"), shrink=0.85)
    return ax


def _sheet(
    ax: Axes, pictures: np.ndarray, captions: list[str], shape: tuple[int, int], **look: Any
) -> list[QuadMesh]:
    """Lay out captioned pictures in rows. One axes for all is much quicker than one for each."""
    meshes, edges = [], np.arange(SIDE + 1)
    for index, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        left, top = np.multiply(divmod(index, shape[1])[::-1], PITCH)
        pixels = picture.reshape(SIDE, SIDE)
        meshes.append(ax.pcolormesh(left + edges, top + edges, pixels, edgecolors="face", **look))
        ax.add_patch(plt.Rectangle((left, top), SIDE, SIDE, fill=False, color="muted"))
        ax.text(left + SIDE / 2, top - 0.3, caption, ha="center", va="bottom")
    right, bottom = np.multiply(np.subtract(shape[::-1], 1), PITCH) + SIDE + 0.2
    ax.set(xlim=(-0.2, right), ylim=(bottom, -2.5), aspect="equal")
    ax.set_axis_off()
    return meshes
