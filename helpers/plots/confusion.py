"""Which classes a model takes for which."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.names import name_columns, tick_labels
from helpers.plots.theme import pale
from helpers.plots.view import axes_or_new

MOST_CLASSES_WITH_COUNTS = 16  # beyond this the cells are too small for legible digits


def plot_confusion(
    y: ArrayLike,
    predicted: ArrayLike,
    *,
    ax: Axes | None = None,
    classes: Iterable | None = None,
    class_names: Mapping | None = None,
) -> Axes:
    """Draw the confusion matrix: a row for each true class and a column for each predicted one.

    A cell is shaded by its share of the row, so that a rare class shows as well as a common one.

    Parameters
    ----------
    y, predicted : array-like of shape (n_samples,)
        The true and the predicted labels.
    ax : Axes, optional
        Where to draw. The default is a new figure.
    classes : iterable, optional
        All the labels in the order to draw them. By default, those that occur, sorted.
    class_names : mapping, optional
        The text to show for a label.

    Examples
    --------
    >>> ax = plot_confusion(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    >>> [text.get_text() for text in ax.texts]
    ['1', '1', '1']
    """
    labels, counts = _count(np.asarray(y), np.asarray(predicted), classes)
    ax = axes_or_new(ax)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells = np.full((*counts.shape, 3), to_rgb("paper"))
    for row, column in np.argwhere(counts):
        # The floor keeps a single mistake visible; the ceiling keeps the count legible.
        strength = 0.18 + 0.32 * shares[row, column]
        cells[row, column] = pale("good" if row == column else "bad", strength)
        if len(labels) <= MOST_CLASSES_WITH_COUNTS:
            count, size = str(counts[row, column]), np.clip(140 / len(labels), 13, 20)
            ax.text(column, row, count, ha="center", va="center_baseline", size=size)
    edges = np.arange(len(labels) + 1) - 0.5
    ax.pcolormesh(edges, edges, cells, edgecolors="faint", linewidth=0.8)
    ax.set(xlabel=_("predicted class"), ylabel=_("true class"), ylim=(edges[-1], edges[0]))
    ax.set_box_aspect(0.8)
    ax.spines[:].set_visible(False)
    names = tick_labels((class_names or {}).get(label, label) for label in labels)
    step = -(-len(names) // MOST_CLASSES_WITH_COUNTS)
    name_columns(ax, names, room=36, step=step)
    ax.set_yticks(range(0, len(names), step), names[::step])
    ax.tick_params(length=0)
    return ax


def _count(y: np.ndarray, predicted: np.ndarray, classes: Iterable | None) -> tuple:
    if y.ndim != 1 or y.shape != predicted.shape or not len(y):
        message = _(
            "A confusion matrix needs one predicted label for each true label, but their shapes "
            "are {one} and {other}."
        )
        raise ValueError(message.format(one=y.shape, other=predicted.shape))
    both = np.concatenate([y, predicted])
    labels = pd.Index(np.unique(both) if classes is None else list(classes))
    positions = labels.get_indexer(both)
    if (positions < 0).any():
        message = _("The label {label} is missing from `classes`.")
        raise ValueError(message.format(label=both[positions.argmin()]))
    counts = np.zeros((len(labels), len(labels)), dtype=int)
    np.add.at(counts, tuple(positions.reshape(2, -1)), 1)
    return labels, counts
