"""What a network computes in the plane (lesson 14). The lesson passes in its own `forward`."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D

from course.lessons.from_one_unit_to_a_network.samples import Samples
from helpers.language import _
from helpers.plots.areas import Areas
from helpers.plots.boundary import Boundary
from helpers.plots.classes import legend_above, legend_beside, plot_points
from helpers.plots.theme import pale, shades
from helpers.plots.tracing import FINE, Effort

Network = Sequence[np.ndarray]  # W, b, V, c
Forward = Callable[[Network, np.ndarray], tuple[np.ndarray, np.ndarray]]
REACH = 2.4  # the plane is shown from -REACH to REACH
MOST_UNITS = 12
UNIT_LINE: dict = {"color": "C0", "linestyle": "--", "linewidth": 1.5}


def plot_activation() -> Axes:
    """Draw the threshold, tanh and the slope of tanh."""
    ax = plt.subplots(figsize=(10, 3.6))[1]
    u = np.linspace(-4, 4, 401)
    ax.plot([-4, 0, 0, 4], [-1, -1, 1, 1], color="muted", linestyle=":", label=_("sign of $u$"))
    ax.plot(u, np.tanh(u), color="C0", linestyle="-", label=r"$h = \tanh u$")
    ax.plot(u, 1 - np.tanh(u) ** 2, color="C1", linestyle="--", label=_("its slope, $1 - h^2$"))
    ax.set(xlabel=_("hidden score $u$"), ylabel=_("output or slope"), yticks=[-1, 0, 1])
    legend_beside(ax)
    return ax


def plot_hidden_space(
    forward: Forward, network: Network, X: np.ndarray, y: np.ndarray, letters: Sequence[str] = ()
) -> list[Axes]:
    """Draw the samples by their features, and by the outputs of the two hidden units."""
    left, right = _roomy_figure(4.8).subplots(1, 2)
    plane = PlaneView(left, forward, 2)
    plane.set_network(network)
    left.set_title(_("The features"))
    _W, _b, V, c = network
    Boundary(right, V[1] - V[0], c[1] - c[0], sides=("class0", "class1"), color="muted", lw=1.3)
    right.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    right.set(xlabel="$h_1$", ylabel="$h_2$", title=_("What the output layer sees"))
    for ax, points in (left, X), (right, forward(network, X)[0]):
        markers = plot_samples(ax, points, y, size=13 if letters else 6)
        for place in np.unique(points.round(6), axis=0) if letters else ():
            here = np.array(letters)[(points.round(6) == place).all(axis=1)]
            ax.annotate(", ".join(here), place, (0, 11), textcoords="offset points", ha="center")
    legend_above(left, handles=[*markers, unit_line_key()])
    return [left, right]


def plot_hidden_units(
    forward: Forward, network: Network, X: np.ndarray, y: np.ndarray
) -> list[Axes]:
    """Draw the output of each hidden unit, up to `MOST_UNITS`, beside the network's regions."""
    figure = _roomy_figure(5.2)
    halves, count = figure.add_gridspec(1, 2), min(len(network[1]), MOST_UNITS)
    maps = UnitMaps(halves[0], forward, count, pixels=200)
    maps.set_network(network)
    for m, (ax, weight) in enumerate(zip(maps.axes, output_weights(network), strict=False), 1):
        ax.set_title(rf"${weight:+.1f}\,h_{{{m}}}$", size=15 if count < 10 else 13)
    bar = figure.colorbar(maps.images[0], ax=maps.axes, location="bottom", ticks=[-1, 0, 1])
    bar.set_label(_("output of the hidden unit"))
    ax = figure.add_subplot(halves[1], aspect="equal")
    PlaneView(ax, forward, len(network[1])).set_network(network)
    legend_above(ax, handles=[*plot_samples(ax, X, y), unit_line_key()])
    return [*maps.axes, ax]


def plot_rivals(data: Mapping[str, Samples], rivals: Mapping[str, Mapping]) -> np.ndarray:
    """Draw a row for each data set; `rivals[data name][model name]` gives the labels of rows."""
    axes = _roomy_figure(5.6).subplots(len(data), 2, sharex=True, squeeze=False)
    for row, (name, (X, y)) in zip(axes, data.items(), strict=True):
        for ax, (model, predict) in zip(row, rivals[name].items(), strict=True):
            _regions(ax, predict, FINE)
            markers = plot_samples(ax, X, y, size=5)
            ax.set_title(_("{model} on the {data}").format(model=model.capitalize(), data=name))
            ax.label_outer()
    legend_above(axes[0, 0], handles=markers)
    return axes


def plot_samples(ax: Axes, X: np.ndarray, y: np.ndarray, size: float = 6) -> list[Line2D]:
    """Draw the samples of the classes 0 and 1, and return their two artists."""
    names = {k: _("class {number}").format(number=k) for k in (0, 1)}
    plot_points(X, y, ax=ax, classes=names, class_names=names, legend=False, markersize=size)
    return list(ax.lines[-2:])


def unit_line_key() -> Artist:
    """Return the legend entry of the hidden units' lines."""
    return Line2D([], [], label=_("a hidden unit's line, $u = 0$"), **UNIT_LINE)


def output_weights(network: Network) -> np.ndarray:
    """Return the weight of each hidden unit in the difference of the two scores."""
    return network[2][1] - network[2][0]


class PlaneView:
    """A network's regions, and the lines of up to `count` hidden units."""

    def __init__(self, ax: Axes, forward: Forward, count: int, effort: Effort = FINE) -> None:
        self.forward = forward
        self.regions = _regions(ax, lambda rows: np.zeros(len(rows), dtype=int), effort)
        look: dict = UNIT_LINE | {"linewidth": 1.5 if count <= 4 else 0.9}  # many hide the regions
        self.lines = [Boundary(ax, **look) for _unit in range(count)]

    def set_network(self, network: Network) -> None:
        """Show `network`."""
        self.regions.label = lambda rows: self.forward(network, rows)[1].argmax(axis=1)
        self.regions.changed()
        _move_lines(self.lines, network)


class UnitMaps:
    """A small picture of each hidden unit's output over the plane, with room for `count` units."""

    def __init__(self, place: SubplotSpec, forward: Forward, count: int, pixels: int) -> None:
        self.forward = forward
        ticks = np.linspace(-REACH, REACH, pixels)
        self.grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
        columns = ceil(np.sqrt(count))
        cells = place.subgridspec(ceil(count / columns), columns)
        figure = place.get_gridspec().figure  # type: ignore[attr-defined]
        self.axes: list[Axes] = [figure.add_subplot(cells[m]) for m in range(count)]
        look: dict = {"vmin": -1, "vmax": 1, "origin": "lower", "extent": (-REACH, REACH) * 2}
        look |= {"cmap": shades("paper", pale("C0", 0.6)).resampled(8), "interpolation": "nearest"}
        self.images = [ax.imshow([[np.nan]], **look) for ax in self.axes]
        self.lines = [Boundary(ax, **UNIT_LINE) for ax in self.axes]
        for m, ax in enumerate(self.axes, 1):
            ax.set(xticks=[], yticks=[])
            ax.set_title(f"$h_{{{m}}}$", size=13, pad=4)
            ax.spines[:].set_visible(True)

    def set_network(self, network: Network) -> None:
        """Show the units of `network`, and hide the pictures that are left over."""
        H = self.forward(network, self.grid.reshape(-1, 2))[0]
        for image, outputs in zip(self.images, H.T, strict=False):
            image.set_data(outputs.reshape(self.grid.shape[:2]))
        for m, ax in enumerate(self.axes):
            ax.set_visible(m < H.shape[1])
        _move_lines(self.lines, network)


def _roomy_figure(height: float) -> Figure:
    """Return a figure that keeps its titles clear of the legend and of the panels above."""
    return plt.figure(figsize=(10, height), layout=ConstrainedLayoutEngine(h_pad=0.08))


def _regions(ax: Axes, predict: Callable, effort: Effort) -> Areas:
    ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xlabel="$x_1$", ylabel="$x_2$")
    ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    return Areas(ax, predict, {k: {"facecolor": pale(f"class{k}")} for k in (0, 1)}, effort=effort)


def _move_lines(lines: list[Boundary], network: Network) -> None:
    W, b = network[:2]
    for m, line in enumerate(lines):
        line.set_weights(*((W[m], b[m]) if m < len(b) else ((0, 0), 0)))
