"""A computation graph, with each value above its edge and each derivative below it."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from helpers.language import _
from helpers.models.graph import Value, in_order
from helpers.plots.diagram import Node, arrow, canvas, tall_box
from helpers.plots.numerals import rounded
from helpers.plots.quick_text import QuickText
from helpers.plots.theme import plain

WIDTH = 10
# In inches: the room that an edge's labels take above and below it, and the last edge's length.
ABOVE, BELOW, TAIL = 0.5, 0.75, 1.3
LANE = 0.08  # the forward arrow runs this far above the edge's height, the backward one below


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
        widths[column] = max(widths[column], 0.28 + 0.125 * letters)
    gap = (WIDTH - TAIL - widths.sum()) / max(len(widths) - 1, 1)
    rights = 0.02 + np.cumsum(widths + gap) - gap
    return {node: (rights[c] - widths[c], rights[c]) for node, c in columns.items()}
