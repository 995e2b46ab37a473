"""Computation graphs whose inputs you change (lesson 07)."""

from course.common.numerals import rounded
from course.lessons.computation_graphs.figures import GraphDrawing
from helpers.labs.lab import Choice, Lab, Slider
from helpers.language import _
from helpers.models.graph import Value, add, backward, logistic_graph, multiply, scale

NUDGE = 0.01


def graph_lab() -> Lab:
    """Change a, b and c in J = 3(a + bc), and watch both passes."""
    lab = Lab(
        "graph-lab", _("The graph of J = 3(a + bc) with its values and derivatives."), lines=1
    )
    drawing = GraphDrawing(_small_graph(0, 0, 0), ax=lab.figure.subplots(), quick=True)
    starts = {"a": 4, "b": 2, "c": 5}

    @lab.controlled_by(**{name: Slider(name, -6, 6, start) for name, start in starts.items()})
    def update(a: float, b: float, c: float) -> str:
        J = _small_graph(a, b, c)
        backward(J)
        drawing.write(J)
        nudged = (
            _small_graph(a + NUDGE, b, c),
            _small_graph(a, b + NUDGE, c),
            _small_graph(a, b, c + NUDGE),
        )
        changes = [rounded(other.value - J.value) for other in nudged]
        return _("Adding {nudge} to a, to b or to c changes J by {a}, {b} or {c}.").format(
            nudge=NUDGE, **dict(zip(starts, changes, strict=True))
        )

    return lab


def _small_graph(a: float, b: float, c: float) -> Value:
    return scale("J", 3, add("v", Value("a", a), multiply("u", Value("b", b), Value("c", c))))


def logistic_graph_lab() -> Lab:
    """Change one sample and the parameters of logistic regression, and watch both passes."""
    caption = _("The graph of logistic regression with its values and derivatives.")
    lab = Lab("graph-logistic-lab", caption, height=5.1, lines=1)
    roomiest = logistic_graph(x1=0, x2=0, y=0, w1=0, w2=0, b=0)  # y = 0 has the longer formula
    drawing = GraphDrawing(roomiest, ax=lab.figure.subplots(), quick=True)

    @lab.controlled_by(
        x1=Slider("x1", -2.0, 2.0, 2.0, step=0.1),
        w1=Slider("w1", -1.5, 1.5, 0.5, step=0.1),
        x2=Slider("x2", -2.0, 2.0, -1.0, step=0.1),
        w2=Slider("w2", -1.5, 1.5, 1.5, step=0.1),
        y=Choice("y", [0, 1], 1),
        b=Slider("b", -1.0, 1.0, -0.5, step=0.1),
    )
    def update(x1: float, x2: float, y: int, w1: float, w2: float, b: float) -> str:
        loss = logistic_graph(x1, x2, y, w1, w2, b)
        backward(loss)
        drawing.write(loss)
        output = loss.sources[0][0].value
        return _("The short cut: o − y = {o} − {y} = {error}. Compare it with dz.").format(
            o=rounded(output), y=y, error=rounded(output - y)
        )

    return lab
