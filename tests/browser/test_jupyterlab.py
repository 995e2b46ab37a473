"""Labs in real JupyterLab."""

import os
import shutil

import nbformat
import pytest

from benchmarks.browser import PATIENCE, find_chromium, jupyterlab
from course.locations import NOTEBOOKS

SET_UP = """
import gc, time
import ipywidgets
from matplotlib.figure import Figure
from helpers import Adaline, explore, load_dataset, start_lesson
from helpers.labs.lab import Lab, Slider, Stepper
start_lesson()
X, y = load_dataset("iris")
drawn = []

def line_lab(delay=0):
    lab = Lab("line-lab", "A line.")
    line = lab.figure.subplots(subplot_kw={"xlim": (0, 40)}).axvline(0)

    @lab.controlled_by(place=Slider("Place", 0, 20, 0), step=Stepper("Step", 5, interval=150))
    def update(place, step):
        time.sleep(delay)
        drawn.append(place)
        line.set_xdata([place + step] * 2)
        return f"<b>place {place}, step {step}</b>"

    return lab
"""
CELLS = {
    "set up": SET_UP,
    "explore": "explore(Adaline(epochs=50), X.iloc[:100, :2], y[:100], learning_rate=(1e-4, 1))",
    "line": "line_lab()",
    "slow": "drawn.clear()\nline_lab(delay=0.3)",
    "drawn": "print(len(drawn), drawn == sorted(drawn))",
    "census": (
        "gc.collect()\n"
        "figures = sum(type(o) is Figure and bool(o.axes) for o in gc.get_objects())\n"
        "print(figures, len(ipywidgets.widgets.widget._instances))"
    ),
}
# Note, in every frame, the size of the lab and where its picture lies in it.
WATCH = """cell => {
    window.shapes = new Set();
    (function look() {
        const [lab, picture] = [".widget-vbox", "img"].map(
            part => cell.querySelector(part).getBoundingClientRect());
        shapes.add([lab.height, picture.top - lab.top, picture.width, picture.height].join());
        if (!window.enough) requestAnimationFrame(look);
    })();
}"""
# Through 20 values, from inside the page: Playwright's own mouse is too slow to make a queue.
QUICK_DRAG = """handle => {
    const track = handle.closest(".noUi-base").getBoundingClientRect();
    const mouse = (type, share) => handle.dispatchEvent(new MouseEvent(type, {
        clientX: track.x + share * track.width, clientY: track.y, buttons: 1, bubbles: true}));
    mouse("mousedown", 0);
    for (let step = 1; step <= 20; step++) {
        mouse("mousemove", step / 20);
    }
    mouse("mouseup", 1);
}"""


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    if not find_chromium():
        required = os.getenv("CI") == "true" and os.getenv("COURSE_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("needs playwright, and chromium on PATH")
    with jupyterlab(tmp_path_factory.mktemp("jupyterlab"), height=3000) as running:
        running.open("labs.ipynb", *CELLS.values())
        running.run(0)
        yield running


@pytest.fixture
def expect(jupyter):
    from playwright.sync_api import expect

    expect.set_options(timeout=1000 * PATIENCE)
    return expect


@pytest.fixture
def run(jupyter):
    return lambda name: jupyter.run(list(CELLS).index(name))


def printed(jupyter, name):
    """Run a cell and return its words, from the notebook: the page shows them a moment later."""
    index = list(CELLS).index(name)
    jupyter.run(index)
    return jupyter.printed(index).split()


def drag_to_the_end(page, cell):
    track, handle = (cell.locator(part).first for part in (".noUi-base", ".noUi-handle"))
    handle.hover()
    box = track.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"])
    page.mouse.up()


def test_a_slider_changes_the_picture_and_divergence_is_explained(jupyter, run, expect):
    cell = run("explore")
    picture = cell.locator("img.widget-image")
    expect(picture).to_have_js_property("naturalWidth", 1200)
    before = picture.screenshot()
    drag_to_the_end(jupyter.page, cell)
    expect(cell).to_contain_text("learning_rate=1 is too large")
    expect(picture).to_have_js_property("complete", True)
    assert picture.screenshot() != before
    assert cell.locator('[data-mime-type$="stderr"]').count() == 0


def test_a_drag_leaves_no_backlog_and_nothing_jumps(jupyter, run, expect):
    cell = run("slow")
    expect(cell.locator("img")).to_have_js_property("naturalWidth", 1200)
    cell.evaluate(WATCH)
    cell.locator(".noUi-handle").first.evaluate(QUICK_DRAG)
    expect(cell.locator(".widget-html")).to_have_text("<b>place 20, step 0</b>")
    expect(cell.locator(".widget-readout").first).to_have_text("20")
    assert jupyter.page.evaluate("window.enough = true; shapes.size") == 1
    count, in_order = printed(jupyter, "drawn")
    assert int(count) <= 5
    assert in_order == "True"


def test_the_stepper_steps_goes_back_plays_and_resets(run, expect):
    cell = run("line")
    step, back = cell.get_by_title("Step", exact=True).last, cell.get_by_title("Back")
    play, reset = (cell.locator(".widget-play button").nth(index) for index in (0, 1))
    for button, expected in [(step, 1), (step, 2), (back, 1), (play, 5), (back, 4), (reset, 0)]:
        button.click()
        expect(cell.locator(".widget-html")).to_contain_text(f"step {expected}")


def test_running_a_cell_again_leaks_nothing_and_spares_other_cells(jupyter, run, expect):
    other, counts = run("slow"), []
    for _ in range(3):
        expect(run("line").locator("img")).to_be_visible()
        counts.append(printed(jupyter, "census"))
    assert counts[0] == counts[1] == counts[2]
    drag_to_the_end(jupyter.page, other)
    expect(other).to_contain_text("place 20")


def test_a_lab_fits_a_narrow_window(jupyter, run, expect):
    cell = run("line")
    expect(cell.locator("img")).to_have_js_property("naturalWidth", 1200)
    jupyter.page.set_viewport_size({"width": 760, "height": 3000})
    jupyter.page.wait_for_function("document.querySelector('img.widget-image').width < 500")
    assert cell.locator(".widget-vbox").evaluate(
        "lab => [lab, ...lab.querySelectorAll('.widget-box')].every("
        "box => box.scrollWidth <= box.clientWidth + 1)"
    )
    box = cell.locator("img").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(10 / 4.2, rel=0.02)


def test_a_stored_lesson_shows_its_still_without_running(jupyter, expect):
    name = "10_generative_vs_discriminative.ipynb"
    shutil.copy(NOTEBOOKS / name, jupyter.folder)
    jupyter.open(name)
    cells = nbformat.read(NOTEBOOKS / name, as_version=4).cells
    index = [cell.source.startswith("labs.growth_lab(") for cell in cells].index(True)
    jupyter.page.evaluate(
        "index => { jupyterapp.shell.currentWidget.content.scrollToItem(index); }", index
    )
    cell = jupyter.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    cell.scroll_into_view_if_needed()  # JupyterLab fills in a cell only when it comes into view
    expect(cell.locator(".jp-RenderedImage img")).to_have_js_property("complete", True)
    assert cell.locator(".jupyter-widgets").count() == 0
