import pytest

from course.lessons.computation_graphs.labs import graph_lab, logistic_graph_lab


def texts(lab):
    return {text.get_text() for text in lab.figure.axes[0].texts}


@pytest.mark.parametrize("make", [graph_lab, logistic_graph_lab])
def test_every_control_works_at_both_ends(make, sweep):
    sweep(make())


def test_the_small_graph_follows_its_inputs():
    lab = graph_lab().set(a=1, b=3, c=-2)
    assert {"J = −15", "da = 3", "db = −6", "dc = 9"} <= texts(lab)
    assert "0.03, −0.06 or 0.09" in lab.readout
    assert "db = 0" in texts(lab.set(c=0))


def test_a_changes_no_derivative_and_b_changes_only_dc():
    def derivatives(**inputs):
        return {text for text in texts(lab.set(**inputs)) if text.startswith("d")}

    lab = graph_lab()
    assert derivatives(a=-6) == derivatives(a=6)
    assert derivatives(c=0, b=1) ^ derivatives(b=-2) == {"dc = 3", "dc = −6"}


def test_a_huge_do_and_a_flat_sigmoid_cancel():
    lab = logistic_graph_lab().set(w1=-1.5, b=-1.0, x2=-2.0)
    assert {"z = −7", "do = −1100", "dz = −0.999"} <= texts(lab)
    assert "dz = 0.00091" in texts(lab.set(y=0))
    assert "= 0.00091." in lab.readout
    assert "dw1 = 0" in texts(lab.set(x1=0.0))
