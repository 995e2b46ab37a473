"""The scores of a cross-validation, fold by fold."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers.language import _
from helpers.plots.classes import legend_above
from helpers.plots.theme import plain


def plot_folds(scores: pd.DataFrame) -> np.ndarray:
    """Draw each fold's accuracy and their mean. A row is a fold; a column is (data set, model)."""
    names = scores.columns.unique(0)
    axes = plt.subplots(1, len(names), sharex=True, sharey=True, squeeze=False)[1][0]
    offsets = np.linspace(-0.25, 0.25, len(scores))[:, None]  # so that equal scores all show
    for ax, name in zip(axes, names, strict=True):
        table = scores[name]
        rows = np.arange(table.shape[1])
        folds = table.to_numpy().ravel(), (rows + offsets).ravel()
        ax.plot(*folds, "o", color="muted", markersize=5, label=_("one fold"))
        ax.plot(table.mean(), rows, "|", color="accent", markersize=22, mew=3.5, label=_("mean"))
        ax.set_yticks(rows, map(plain, table.columns))
        ax.set(title=plain(name), xlabel=_("accuracy"), ylim=(len(rows) - 0.5, -0.5))
        ax.locator_params("x", nbins=3)
        ax.grid(axis="x")
    legend_above(axes[0])
    return axes
