import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from helpers.models.graph import Value, add, backward, in_order, logistic_graph, multiply, scale

numbers = st.floats(-4, 4)


@given(numbers, numbers, numbers)
def test_shared_inputs_and_shared_results_collect_every_share(p, q, r):
    a, b, c = Value("a", p), Value("b", q), Value("c", r)
    s = add("s", a, multiply("u", b, c))
    output = scale("J", 3, multiply("P", s, add("t", s, b)))
    backward(output)
    backward(output)  # a second pass starts afresh
    formula, point = sp.sympify("3 * (a + b*c) * (a + b*c + b)"), {"a": p, "b": q, "c": r}
    assert output.value == pytest.approx(float(formula.subs(point)), abs=1e-9)
    for node in (a, b, c):
        assert node.gradient == pytest.approx(float(formula.diff(node.name).subs(point)), abs=1e-9)


@given(
    st.sampled_from([0, 1]),
    st.fixed_dictionaries(dict.fromkeys(["x1", "x2", "w1", "w2", "b"], numbers)),
)
def test_the_logistic_graph_agrees_with_sympy(y, point):
    loss = logistic_graph(y=y, **point)
    backward(loss)
    formula = sp.sympify(f"log(1 + exp({1 - 2 * y} * (w1*x1 + w2*x2 + b)))")
    assert loss.value == pytest.approx(float(formula.subs(point)), abs=1e-9)
    found = {node.name: node.gradient for node in in_order(loss) if node.name in point}
    expected = {name: float(formula.diff(name).subs(point)) for name in point}
    assert found == pytest.approx(expected, abs=1e-9)
