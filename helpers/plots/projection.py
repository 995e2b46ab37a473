"""Pictures of PCA: shadows on a line, data on two components, and the variance they explain."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.models.pca import PCA
from helpers.plots.classes import plot_points
from helpers.plots.view import axes_or_new


class Shadows:
    """Two-column data on `ax`, a line through its mean, and each sample's shadow on the line."""

    def __init__(self, X: pd.DataFrame, y: ArrayLike, ax: Axes) -> None:
        self.points = X.to_numpy(dtype=float)
        self.mean = self.points.mean(axis=0)
        self.reach = 1.06 * np.linalg.norm(self.points - self.mean, axis=1).max()
        plot_points(X, y, ax=ax, legend=False, markersize=5.5, alpha=0.35)
        labels = np.asarray(y)
        self.members = [labels == label for label in np.unique(labels)]
        for samples in ax.lines[-len(self.members) :]:
            samples.set_label("")  # the legend shows the strong colours of the shadows
        plot_points(X, y, ax=ax, legend=False, markersize=6, markeredgewidth=0.2, zorder=5)
        self.dots = ax.lines[-len(self.members) :]
        xlim, ylim = np.add.outer(self.mean, [-self.reach, self.reach])
        ax.set(xlim=xlim, ylim=ylim, aspect="equal")
        (self.drops,) = ax.plot([], [], "-", color="muted", linewidth=0.5, alpha=0.6)
        (self.line,) = ax.plot([], [], "-", color="accent", linewidth=1.4, zorder=4)

    def turn(self, direction: np.ndarray) -> float:
        """Point the line along the unit vector `direction`, and return the shadows' variance."""
        positions = (self.points - self.mean) @ direction
        shadows = self.mean + np.outer(positions, direction)
        breaks = np.full_like(shadows, np.nan)  # one broken line is far quicker than many lines
        self.drops.set_data(np.stack([self.points, shadows, breaks], axis=1).reshape(-1, 2).T)
        self.line.set_data((self.mean + np.outer([-self.reach, self.reach], direction)).T)
        for dots, members in zip(self.dots, self.members, strict=True):
            dots.set_data(shadows[members].T)
        return float(positions.var())


def plot_projection(
    X: pd.DataFrame, y: ArrayLike, direction: ArrayLike, *, ax: Axes | None = None
) -> Axes:
    """Draw the shadows of two-column `X` along `direction`; the title gives their variance."""
    ax = axes_or_new(ax)
    unit = np.asarray(direction, dtype=float) / np.linalg.norm(np.asarray(direction))
    variance = Shadows(X, y, ax).turn(unit)
    title = _("At {angle:.0f}°, the variance is {variance:.2f}")
    ax.set_title(title.format(angle=angle_of(unit), variance=variance))
    return ax


def angle_of(direction: np.ndarray) -> float:
    """Return the angle of the line along `direction`, from 0 up to 180 degrees."""
    return float(np.degrees(np.arctan2(direction[1], direction[0])) % 180)


def plot_components(pca: PCA, X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw `X` on the first two components of `pca`; each axis states its share of the variance."""
    ax = plot_points(pca.transform(X)[:, :2], y, ax=axes_or_new(ax), legend=False)
    label = _("PC{number} ({share:.1%} of the variance)")
    first, second = pca.explained_variance_ratio_[:2]
    ax.set(xlabel=label.format(number=1, share=first), ylabel=label.format(number=2, share=second))
    return ax


def plot_explained_variance(pca: PCA, *, ax: Axes | None = None) -> Axes:
    """Draw a bar for the share of the variance that each component of `pca` explains."""
    ax = axes_or_new(ax)
    shares = pca.explained_variance_ratio_
    numbers = np.arange(1, len(shares) + 1)
    ax.bar_label(ax.bar(numbers, shares, color="muted"), fmt="{:.1%}", fontsize=13, padding=2)
    ax.set(xticks=numbers, xlabel=_("component"), ylabel=_("explained variance"), ylim=(0, 1.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax
