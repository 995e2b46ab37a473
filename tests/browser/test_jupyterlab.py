"""Labs in real JupyterLab."""

import shutil

import nbformat
import pytest

from benchmarks.browser import jupyterlab
from course.locations import NOTEBOOKS

SET_UP = """
import gc, threading, time
import ipywidgets
from matplotlib.figure import Figure
from sklearn.svm import SVC
from helpers import Adaline, explore, load_dataset, start_lesson
from helpers.labs.lab import Lab, Slider, Stepper
start_lesson()
X, y = load_dataset("iris")
drawn, threads = [], set()

def line_lab(delay=0):
    lab = Lab("line-lab", "A line.")
    ax = lab.figure.subplots(subplot_kw={"xlim": (0, 40)})
    line = ax.axvline(0)
    knob = lab.handle(ax, "Knob")(lambda x, y: {"place": x})

    @lab.controlled_by(place=Slider("Place", 0, 20, 0), step=Stepper("Step", 5, interval=150))
    def update(place, step):
        time.sleep(delay)
        drawn.append(place)
        threads.add(threading.current_thread().name)
        knob.place = place, 0.5
        line.set_xdata([place + step] * 2)
        return f"<b>place {place}, step {step}</b>"

    return lab
"""
CELLS = {
    "set up": SET_UP,
    "explore": "explore(Adaline(epochs=50), X.iloc[:100, :2], y[:100], learning_rate=(1e-4, 1))",
    "line": "line_lab()",
    "slow": "drawn.clear()\nline_lab(delay=0.3)",
    "drawn": "print(len(drawn), drawn == sorted(drawn), *threads)",
    "samples": "explore(SVC(), [[n, n] for n in range(4)], ['<i>', 'b'] * 2, C=(1, 9))",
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
        const [lab, picture] = [".lab", "img"].map(
            part => cell.querySelector(part).getBoundingClientRect());
        shapes.add([lab.height, picture.top - lab.top, picture.width, picture.height].join());
        if (!window.enough) requestAnimationFrame(look);
    })();
}"""
# Through 20 values, from inside the page: Playwright's own mouse is too slow to make a queue.
QUICK_DRAG = """range => {
    for (let step = 1; step <= 20; step++) {
        range.value = step;
        range.dispatchEvent(new Event("input"));
    }
}"""


@pytest.fixture(scope="module")
def jupyter(chromium, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("jupyterlab"), height=3000) as running:
        running.open("labs.ipynb", *CELLS.values())
        running.run(0)
        yield running


@pytest.fixture
def run(jupyter):
    return lambda name: jupyter.run(list(CELLS).index(name))


def printed(jupyter, name):
    """Run a cell and return its words, from the notebook: the page shows them a moment later."""
    index = list(CELLS).index(name)
    jupyter.run(index)
    return jupyter.printed(index).split()


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, part, across, down=0):
    part.scroll_into_view_if_needed()
    x, y = middle(part)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=3)
    page.mouse.up()


def swipe(page, part, across):
    """Drag with a finger."""
    part.scroll_into_view_if_needed()
    (x, y), browser = middle(part), page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None):
        fingers = [] if share is None else [{"x": x + share * across, "y": y}]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_a_typed_value_changes_the_picture_and_divergence_is_explained(run, expect):
    cell = run("explore")
    picture, number = cell.locator(".lab img"), cell.locator(".lab-number")
    expect(picture).to_have_js_property("naturalWidth", 1200)
    before = picture.screenshot()
    number.fill("0.987")
    number.press("Shift+Enter")  # out of habit
    expect(cell).to_contain_text("learning_rate=0.987 is too large")
    expect(number).to_have_value("0.987")
    picture.evaluate("picture => picture.decode()")
    assert picture.screenshot() != before
    assert cell.locator('[data-mime-type$="stderr"]').count() == 0


def test_a_drag_leaves_no_backlog_and_nothing_jumps(jupyter, run, expect):
    cell = run("slow")
    expect(cell.locator("img")).to_have_js_property("naturalWidth", 1200)
    cell.evaluate(WATCH)
    cell.get_by_role("slider", name="Place").evaluate(QUICK_DRAG)
    expect(cell.locator(".lab-readout")).to_have_text("<b>place 20, step 0</b>")
    expect(cell.locator(".lab-number").first).to_have_value("20")
    assert jupyter.page.evaluate("window.enough = true; shapes.size") == 1
    count, in_order, *threads = printed(jupyter, "drawn")
    assert int(count) <= 5
    assert (in_order, threads) == ("True", ["MainThread"])


def test_a_handle_follows_the_mouse_a_finger_and_the_keys(jupyter, run, expect):
    cell = run("line")
    knob, readout = cell.get_by_label("Knob"), cell.locator(".lab-readout")
    expect(knob).to_be_visible()
    drag(jupyter.page, knob, 600)
    expect(readout).to_contain_text("place 20,")
    knob.press("ArrowLeft")
    expect(readout).to_contain_text("place 19,")
    swipe(jupyter.page, knob, -370)
    expect(readout).to_contain_text("place 0,")
    drag(jupyter.page, knob, 600)
    expect(readout).to_contain_text("place 20,")
    cell.get_by_role("button", name="Reset").click()
    expect(readout).to_contain_text("place 0,")


def test_samples_are_dragged_added_and_removed(jupyter, run, expect):
    cell = run("samples")
    sample, readout = cell.locator(".lab-sample"), cell.locator(".lab-readout")
    expect(readout).to_contain_text("of 4)")
    for pull in swipe, drag:
        aim = sample.evaluate("ring => ring.offsetLeft") + 100
        pull(jupyter.page, sample, 100)
        arrived = "([ring, aim]) => Math.abs(ring.offsetLeft - aim) < 5"
        jupyter.page.wait_for_function(arrived, arg=[sample.element_handle(), aim])
    sample.press("+")
    expect(readout).to_contain_text("of 5)")
    sample.press("Delete")
    expect(readout).to_contain_text("of 4)")
    cell.get_by_role("button", name="Add <i>").click()
    for total in 5, 6:
        cell.locator(".lab-stage").click(position={"x": 60 * total, "y": 100})
        expect(readout).to_contain_text(f"of {total})")
    cell.get_by_role("button", name="Remove").click()
    cell.locator(".lab-stage").tap(position={"x": 300, "y": 100})
    expect(readout).to_contain_text("of 5)")
    cell.get_by_role("button", name="Reset").click()
    expect(readout).to_contain_text("of 4)")


def test_the_stepper_steps_goes_back_plays_and_rewinds(run, expect):
    cell = run("line")
    presses = [("Step", 1), ("Step", 2), ("Back", 1), ("Play", 5), ("Back", 4), ("To the start", 0)]
    for name, expected in presses:
        cell.get_by_title(name, exact=True).click()
        expect(cell.locator(".lab-readout")).to_contain_text(f"step {expected}")


def test_running_a_cell_again_leaks_nothing_and_spares_other_cells(jupyter, run, expect):
    other, counts = run("slow"), []
    for _ in range(3):
        expect(run("line").locator("img")).to_be_visible()
        counts.append(printed(jupyter, "census"))
    assert counts[0] == counts[1] == counts[2]
    other.get_by_role("slider", name="Place").press("End")
    expect(other).to_contain_text("place 20")


@pytest.mark.parametrize(("width", "height"), [(760, 3000), (1280, 580)], ids=["narrow", "720p"])
def test_a_lab_fits_the_window(jupyter, run, expect, width, height):
    jupyter.page.set_viewport_size({"width": width, "height": height})
    lab = run("explore").locator(".lab")
    lab.scroll_into_view_if_needed()
    expect(lab.locator("img")).to_have_js_property("naturalWidth", 1200)
    fits = """lab => lab.scrollWidth <= lab.clientWidth
        && lab.offsetHeight <= lab.closest(".jp-Notebook").clientHeight"""
    jupyter.page.wait_for_function(fits, arg=lab.element_handle())
    box = lab.locator("img").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(10 / 4.2, rel=0.02)
    jupyter.page.set_viewport_size({"width": 1280, "height": 3000})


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
