"""Computation graphs with their values, and the shapes, checks and fits of the backward pass."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

from course.common.diagram import Node, arrow, canvas, note, tall_box
from course.common.numerals import rounded
from helpers.language import _
from helpers.models.graph import Value, in_order
from helpers.plots.classes import legend_above, legend_beside
from helpers.plots.quick_text import QuickText
from helpers.plots.theme import pale, plain
from helpers.plots.training import dashes_of

WIDTH = 10
# In inches: the room that an edge's labels take above and below it, and the last edge's length.
ABOVE, BELOW, TAIL = 0.5, 0.75, 1.3
LANE = 0.08  # the forward arrow runs this far above the edge's height, the backward one below
CELL = 0.33  # the side of one entry of an array, in inches


class Edge(NamedTuple):
    """One use of `source`. The edge that leaves the output has no `user`."""

    source: Value
    user: Value | None
    local_derivative: float
    height: float


def plot_graph(output: Value, *, backward: bool = True) -> Axes:
    """Draw the graph that computed `output` in a new figure.

    With `backward`, the derivatives found by `helpers.models.graph.backward` are drawn too.

    Examples
    --------
    >>> from helpers.models.graph import scale
    >>> ax = plot_graph(scale("J", 3, Value("v", 14)), backward=False)
    >>> [text.get_text() for text in ax.texts if " = " in text.get_text()]
    ['v = 14', 'J = 42']
    """
    return GraphDrawing(output, backward=backward).ax


class GraphDrawing:
    """The boxes and arrows of a graph. `write` puts in the numbers of any graph of that shape.

    With `quick`, the edges' labels are drawn as outlines, which is several times faster.
    """

    def __init__(
        self, output: Value, *, backward: bool = True, ax: Axes | None = None, quick: bool = False
    ) -> None:
        edges = _edges(output)
        lowest = min(edge.height for edge in edges) - BELOW
        self.ax = canvas(WIDTH, ABOVE - lowest, ax=ax)
        self.ax.set_ylim(lowest, ABOVE)
        self.backward, self._label_type = backward, QuickText if quick else Text
        sides = _sides(output, edges)
        self._titles = [self._box(node, sides[node], edges) for node in in_order(output)]
        self._labels = [self._edge(edge, sides) for edge in edges]
        self.write(output)

    def write(self, output: Value) -> None:
        """Show the values and derivatives of the graph that ends in `output`."""
        edges = _edges(output)
        uses = Counter(edge.source for edge in edges)
        for node, title in zip(in_order(output), self._titles, strict=True):
            text = f"{node.name} =\n{node.formula}" if node.formula else node.name
            if self.backward and uses[node] > 1:
                text += f"\nd{node.name} = {rounded(node.gradient)}"
            title.set_text(plain(text))
        for edge, labels in zip(edges, self._labels, strict=True):
            for label, text in zip(labels, _texts(edge, uses[edge.source] > 1), strict=False):
                label.set_text(plain(text))

    def _box(self, node: Value, sides: tuple[float, float], edges: list[Edge]) -> Text:
        heights = [edge.height for edge in edges if node in (edge.source, edge.user)]
        text_height = 0.3 * (len(node.formula.splitlines()) + 2)
        margin = max(0.45, (text_height - np.ptp(heights)) / 2) if node.formula else 0.25
        across, up = sides, (min(heights) - margin, max(heights) + margin)
        tall_box(self.ax, across, up, "ink" if node.formula else "muted", filled=not node.is_data)
        return self._text(Text, sum(across) / 2, sum(up) / 2, size=16)

    def _edge(self, edge: Edge, sides: dict[Value, tuple[float, float]]) -> list[Text]:
        start, y = sides[edge.source][1], edge.height
        end = sides[edge.user][0] if edge.user else WIDTH
        middle = (start + end) / 2
        arrow(self.ax, Node((start, y + LANE)), Node((end, y + LANE)))
        labels = [self._text(self._label_type, middle, y + 0.29, size=14)]
        if self.backward and not edge.source.is_data:
            back = Node((end, y - LANE)), Node((start, y - LANE))
            arrow(self.ax, *back, color="accent", linewidth=1.2, arrowstyle="->")
            labels.append(self._text(self._label_type, middle, y - 0.31, color="accent", size=14))
            labels.append(self._text(self._label_type, middle, y - 0.57, color="accent", size=13))
        return labels

    def _text(self, kind: type[Text], x: float, y: float, **options: Any) -> Text:
        text = kind(x, y, ha="center", va="center", in_layout=False, clip_on=False, **options)
        self.ax.add_artist(text)
        return text


def _texts(edge: Edge, shared: bool) -> list[str]:
    """Return the value on an edge, the derivative, and the product that gives the derivative."""
    name, arriving = edge.source.name, edge.user.gradient if edge.user else 1
    derivative = rounded(arriving * edge.local_derivative)
    factor = rounded(edge.local_derivative)
    factor = f"({factor})" if factor.startswith("−") else factor
    return [
        f"{name} = {rounded(edge.source.value)}",
        _("share {share}").format(share=derivative) if shared else f"d{name} = {derivative}",
        f"{rounded(arriving)} × {factor}" if edge.user else "",
    ]


def _edges(output: Value) -> list[Edge]:
    """Give each use of an input a height of its own, and put each result between its operands."""
    edges: list[Edge] = []
    free = 0.0
    uses = Counter(source for node in in_order(output) for source, _slope in node.sources)

    def is_placed(node: Value) -> bool:
        return any(edge.source is node for edge in edges)

    def rank(node: Value) -> int:
        """Keep the uses of a shared input together: last at its first use, and first after that."""
        return 0 if uses[node] == 1 else -1 if is_placed(node) else 1

    def place(node: Value, user: Value | None, local_derivative: float) -> float:
        nonlocal free
        if node.sources and not is_placed(node):
            operands = sorted(node.sources, key=lambda operand: rank(operand[0]))
            heights = [place(source, node, slope) for source, slope in operands]
            height = (heights[0] + heights[-1]) / 2
        else:
            height = free
            free -= ABOVE + (0.15 if node.is_data else BELOW)
        edges.append(Edge(node, user, local_derivative, height))
        return height

    place(output, None, 1)
    return edges


def _sides(output: Value, edges: list[Edge]) -> dict[Value, tuple[float, float]]:
    """Return the left and right side of each box, which stands one column after its operands."""
    uses = Counter(edge.source for edge in edges)
    columns: dict[Value, int] = {}
    for node in in_order(output):
        columns[node] = max((columns[source] + 1 for source, _slope in node.sources), default=0)
    widths = np.zeros(columns[output] + 1)
    for node, column in columns.items():
        letters = max(map(len, [node.name, *node.formula.splitlines()]))
        if uses[node] > 1:
            letters = max(letters, 9)  # its box also holds the sum of the shares
        widths[column] = max(widths[column], 0.2 + 0.125 * letters)
    gap = (WIDTH - TAIL - widths.sum()) / max(len(widths) - 1, 1)
    rights = 0.02 + np.cumsum(widths + gap) - gap
    return {node: (rights[c] - widths[c], rights[c]) for node, c in columns.items()}


def plot_shapes(n_samples: int = 5, n_features: int = 3) -> Axes:
    """Draw the forward product X w and the backward product Xᵀ dz as blocks of cells."""
    N, d = n_samples, n_features
    ax = canvas(10, 5.2)
    for y, title in ((3.95, _("Forward")), (1.35, _("Backward"))):
        note(ax, (0, y), title, ha="left", fontsize=18)
    _array(ax, (2.8, 3.95), (N, 1), "z", "N", (0, 0))
    _array(ax, (5.2, 3.95), (N, d), "X", "N × d", (0, slice(None)))
    _array(ax, (7.2, 3.95), (d, 1), "w", "d", (slice(None), 0))
    _array(ax, (2.8, 1.35), (d, 1), "dw", "d", (0, 0))
    _array(ax, (5.2, 1.35), (d, N), "X.T", "d × N", (0, slice(None)))
    _array(ax, (7.2, 1.35), (N, 1), "dz", "N", (slice(None), 0))
    for y, rest in ((3.95, "+ b"), (1.35, "/ N")):
        for x, sign in ((3.7, "="), (6.5, "@"), (8.1, rest)):
            note(ax, (x, y), sign, fontsize=20)
    note(ax, (9.3, 3.95), _("sums over\nfeatures"), color="accent")
    note(ax, (9.3, 1.35), _("sums over\nsamples"), color="accent")
    return ax


def _array(ax: Axes, at: tuple, shape: tuple, name: str, size: str, marked: tuple) -> None:
    colors = np.full((*shape, 3), pale("muted", 0.08))
    colors[marked] = pale("accent", 0.45)
    down, across = (CELL * (np.arange(count + 1) - count / 2) for count in shape)
    ax.pcolormesh(at[0] + across, at[1] - down, colors, edgecolors="muted", linewidth=1)
    note(ax, (at[0], at[1] + down[-1] + 0.2), name, fontsize=17)
    note(ax, (at[0], at[1] - down[-1] - 0.2), size, color="muted")


def plot_check_errors(steps: ArrayLike, errors: Mapping[str, ArrayLike]) -> Axes:
    """Draw how far finite differences are from some named gradients, against the step h."""
    ax = plt.subplots(figsize=(10, 4.6))[1]
    for name, error in errors.items():
        ax.loglog(steps, np.maximum(error, np.finfo(float).eps), marker="o", label=name)
    ax.set(xlabel=_("step h"), ylabel=_("largest disagreement"))
    ax.locator_params(numticks=6)
    ax.minorticks_off()
    ax.grid()
    legend_above(ax)
    return ax


def plot_fit(
    losses: ArrayLike,
    path: pd.DataFrame,
    best_loss: float,
    best: ArrayLike,
    rate: float | None = None,
) -> list[Axes]:
    """Draw the loss and each column of `path` by iteration, and mark where the minimum is."""
    left, right = plt.subplots(1, 2, figsize=(10, 4.5), width_ratios=(2, 3))[1]
    name = "" if rate is None else f"η = {rate:g}"
    left.plot(losses, color="ink", marker="o" if len(path) <= 25 else "", label=name)
    left.axhline(best_loss, color="muted", linestyle=":", label=_("minimum"))
    left.set(xlabel=_("iteration"), ylabel=_("mean loss L"), ylim=(0, None))
    left.legend(loc="lower right")
    if broken := np.sum(~np.isfinite(losses)):
        left.set_title(_("Not finite: {count} times").format(count=broken), color="bad")
    last = len(path) - 1
    beyond = 1.4 * last
    for j, (name, end) in enumerate(zip(path, np.asarray(best), strict=True)):
        (line,) = right.plot(path[name].to_numpy(), linestyle=dashes_of(j), label=plain(name))
        look: dict = {"color": line.get_color(), "linestyle": "-", "linewidth": 0.8}
        right.plot([last, beyond], [path[name].iloc[-1], end], marker="o", markevery=[1], **look)
    right.axvspan(last, beyond, color=pale("muted", 0.1), zorder=0)
    right.set_xticks([0, last, beyond], ["0", str(last), _("minimum")])
    right.set(xlabel=_("iteration"), ylabel=_("value of the parameter"))
    left.set_xticks([0, last])
    legend_beside(right)
    return [left, right]


def plot_saturation(z: np.ndarray, naive: np.ndarray, stable: np.ndarray) -> Axes:
    """Draw one loss computed in two ways, and shade the scores at which `naive` is not finite."""
    ax = plt.subplots(figsize=(10, 4.6))[1]
    ax.plot(z, stable, color="C0", linestyle="--", label=_("from z: ln(1 + exp(z))"))
    ax.plot(z, naive, color="C1", linestyle="-", label=_("from o: −ln(1 − o)"))
    broken = z[~np.isfinite(naive)]
    if len(broken):
        ax.axvspan(broken.min(), broken.max(), color=pale("bad", 0.12), zorder=0)
        words = _("o is exactly 1:\nln 0")
        ax.text(broken.mean(), 0.2, words, ha="center", transform=ax.get_xaxis_transform())
    ax.set(xlabel=_("score z of a sample with y = 0"), ylabel=_("loss ℓ"), xmargin=0)
    ax.legend(loc="upper left")
    return ax
