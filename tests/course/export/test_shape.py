"""Figures laid out again for another page, and single panels."""

import re
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from course.common.units import plot_units
from course.errors import CourseError
from course.export.capture import render
from course.export.lettering import faults, wrap
from course.export.panels import keep_panel
from course.export.shape import reshape
from helpers.plots.classes import legend_above, legend_beside

HALF = (20 / 3, 7.5)


def two_panels():
    figure, axes = plt.subplots(1, 2, sharey=True)
    for index, ax in enumerate(axes):
        ax.plot([0, 1], [0, 1], "k", label="a line that both have")
        ax.plot([0, 1], [1, 0], f"C{index}", label=f"the line of panel {index + 1} alone")
        ax.set(title=f"The title of panel {index + 1}, of some length", xlabel="across")
    axes[0].set_ylabel("up")
    legend_above(ax, handles=[*axes[0].lines, axes[1].lines[1]])
    return figure


def wide_legend():
    ax = plt.subplots()[1]
    ax.plot(np.eye(5), label=[f"quite a long name, number {n}" for n in range(5)])
    legend_beside(ax)
    return ax.figure


def diagram():
    plot_units("adaline")
    return plt.gcf()


@pytest.mark.parametrize("size", [HALF, (40 / 3, 7.5), (3.5, 2.6)])
@pytest.mark.parametrize("draw", [two_panels, wide_legend, diagram])
def test_files_have_the_size_asked_for_and_no_ink_at_the_edge(draw, size):
    figure = draw()
    files = render(figure, {"png", "svg", "pdf"}, 150, reshape(figure, size))
    image = Image.open(BytesIO(files["png"]))
    assert image.size == tuple(round(150 * side) for side in size)
    assert image.info["dpi"] == pytest.approx((150, 150), abs=0.1)
    pixels = np.asarray(image.convert("L"))
    assert pixels[[0, -1]].min() == pixels[:, [0, -1]].min() == 255 > pixels.min()
    svg = re.search(rb'width="(\S+)pt" height="(\S+)pt"', files["svg"])
    pdf = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", files["pdf"])
    for found in svg, pdf:
        assert [float(points) / 72 for points in found.groups()] == pytest.approx(size, abs=0.01)


def test_panels_stack_in_a_tall_page_and_text_keeps_its_size():
    figure = two_panels()
    page = reshape(figure, HALF)
    upper, lower = figure.axes
    assert (page.zoom, page.complaint) == (1, "")
    assert upper.bbox.y0 > lower.bbox.y1
    assert lower.get_ylabel() == "up" and lower.get_yticklabels()
    assert (upper.get_xlabel(), lower.get_xlabel()) == ("", "across")


def test_a_page_that_is_too_small_is_reported():
    assert "text of only" in reshape(two_panels(), (1.5, 1)).complaint


def test_faults_are_found():
    figure = plt.figure()
    for x, words in (0.5, "one"), (0.51, "two"), (0.1, "fine"), (0.99, "over the edge"):
        figure.text(x, 0.5, words)
    assert faults(figure) == {("overlapping", "one", "two"), ("cut off", "over the edge")}


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("loss $a + b + c + d$ of it all", ["loss $a + b + c + d$", "of it all"]),
        ("最小値を上回る損失", ["最小値を", "上回る損失"]),
    ],
)
def test_text_breaks_between_words(words, lines):
    text = plt.figure().text(0, 0, words)
    assert wrap(text, 0.8 * text.get_window_extent().width)
    assert text.get_text().split("\n") == lines


def test_a_panel_keeps_the_labels_and_the_legend_that_it_shared():
    figure = two_panels()
    keep_panel(figure, 2)
    (ax,), (legend,) = figure.axes, figure.legends
    assert "panel 2" in ax.get_title() and ax.get_ylabel() == "up" and ax.get_yticklabels()
    labels = [text.get_text() for text in legend.texts]
    assert labels == ["a line that both have", "the line of panel 2 alone"]
    with pytest.raises(CourseError, match="no panel 3: it has 2"):
        keep_panel(two_panels(), 3)


def test_a_panel_has_files_of_its_own(tmp_path, write_lesson, course):
    draw = "def draw(k):\n    plt.subplots(1, 2)[1][1].set_facecolor('red')"
    write_lesson(tmp_path / "01_a.ipynb", draw, "show_animation('x', '', draw, [1])", draws=True)
    options = "--lessons", tmp_path, "--out", tmp_path / "out", "--size=4x3", "--dpi=100"
    assert course("figures", "x", "--panel=2", *options) is None
    image = Image.open(tmp_path / "out/x-panel-2.png").convert("RGB")
    assert image.size == (400, 300)
    assert image.getpixel((100, 150)) == image.getpixel((350, 150)) == (255, 0, 0)
    assert (tmp_path / "out/x-panel-2.gif").exists()
