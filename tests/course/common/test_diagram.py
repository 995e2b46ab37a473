"""Arrows stop at outlines, and each unit takes its error in the right place."""

import numpy as np
import pytest

from course.common.diagram import arrow, box, canvas, circle
from course.common.units import plot_units


def test_an_arrow_runs_from_outline_to_outline_with_its_label_on_the_left():
    ax = canvas()
    start, end = circle(ax, (1, 2), radius=0.5), box(ax, (6, 2), "a rather long name")
    patch = arrow(ax, start, end, "label", offset=0.3, arrowstyle="-", shrinkA=0, shrinkB=0)
    ax.figure.canvas.draw()
    box_edge = end.outline.get_window_extent().transformed(ax.transData.inverted()).x0
    assert patch.get_path().vertices[[0, -1], 0] == pytest.approx([1.5, box_edge], abs=0.03)
    assert ax.texts[-1].get_position() == pytest.approx((3.5, 2.3))


@pytest.mark.parametrize(("name", "side"), [("perceptron", 1), ("adaline", -1), ("logistic", -1)])
def test_only_the_perceptron_takes_its_error_after_the_threshold(name, side):
    (ax,) = plot_units(name)
    (threshold,) = (text for text in ax.texts if text.get_text() == "threshold")
    (tap,) = (line for line in ax.lines if line.get_marker() == "o")
    assert np.sign(tap.get_xdata()[0] - threshold.get_position()[0]) == side


def test_an_unknown_unit_lists_the_known_ones():
    with pytest.raises(ValueError, match="perceptron, adaline, logistic"):
        plot_units("madaline")
