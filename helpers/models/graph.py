"""Computation graphs: values go forward, and derivatives come back by the chain rule."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit


@dataclass(eq=False)
class Value:
    """A named number that remembers how it was computed.

    Attributes
    ----------
    name, formula : str
        What a drawing calls it, and the operation that made it. An input has no formula.
    value : float
        The result of the forward pass.
    sources : tuple of (Value, float)
        Each operand, with the local derivative of this value with respect to it.
    is_data : bool
        Marks an input that training cannot change, so that a drawing leaves out its derivative.
    gradient : float
        The derivative of the graph's output with respect to this value, set by `backward`.

    Examples
    --------
    >>> x = Value("x", 3.0)
    >>> backward(multiply("square", x, x))
    >>> x.gradient
    6.0
    """

    name: str
    value: float
    formula: str = ""
    sources: tuple[tuple["Value", float], ...] = ()
    is_data: bool = False
    gradient: float = 0.0


def add(name: str, p: Value, q: Value) -> Value:
    """Compute p + q, which moves one for one with either."""
    return Value(name, p.value + q.value, f"{p.name} + {q.name}", ((p, 1), (q, 1)))


def multiply(name: str, p: Value, q: Value) -> Value:
    """Compute p q, whose slope in either factor is the other factor."""
    sources = (
        (p, q.value),  # raising p by h raises p q by h q
        (q, p.value),  # raising q by h raises p q by h p
    )
    return Value(name, p.value * q.value, f"{p.name} × {q.name}", sources)


def scale(name: str, factor: float, p: Value) -> Value:
    """Multiply p by a constant."""
    return Value(name, factor * p.value, f"{factor:g} {p.name}", ((p, factor),))


def backward(output: Value) -> None:
    """Set the `gradient` of everything that `output` was computed from."""
    nodes = in_order(output)  # each node comes after all its sources
    for node in nodes:
        node.gradient = 0.0
    output.gradient = 1.0
    for node in reversed(nodes):
        for source, local_derivative in node.sources:
            source.gradient += node.gradient * local_derivative


def in_order(output: Value) -> list[Value]:
    """List `output` and all that it was computed from, each once and after its sources."""
    nodes: dict[Value, None] = {}  # keeps their order, and is quick to search

    def visit(node: Value) -> None:
        if node not in nodes:
            for source, _ in node.sources:
                visit(source)
            nodes[node] = None

    visit(output)
    return list(nodes)


def logistic_graph(x1: float, x2: float, y: int, w1: float, w2: float, b: float) -> Value:
    """Compute the cross-entropy ℓ of one sample with two features, through z and o.

    Examples
    --------
    >>> round(logistic_graph(x1=1, x2=1, y=1, w1=0, w2=0, b=0).value, 3)
    0.693
    """
    sources = (
        (Value("x1", x1, is_data=True), w1),
        (Value("w1", w1), x1),
        (Value("x2", x2, is_data=True), w2),
        (Value("w2", w2), x2),
        (Value("b", b), 1),
    )
    z = Value("z", w1 * x1 + w2 * x2 + b, "w1 x1\n+ w2 x2\n+ b", sources)
    # 1 - o is computed as sigmoid(-z), which stays above zero long after o is rounded to 1.
    p_one, p_zero = float(expit(z.value)), float(expit(-z.value))
    o = Value("o", p_one, "sigmoid\n(z)", ((z, p_one * p_zero),))
    if y == 1:
        return Value("ℓ", -float(np.log(p_one)), "−ln o", ((o, -1 / p_one),))
    return Value("ℓ", -float(np.log(p_zero)), "−ln\n(1−o)", ((o, 1 / p_zero),))
