"""From a moved pointer to the new picture: our labs against mlxtend under `interact`.

The peer refits ADALINE and draws its regions, and nothing else. `explore` does the same fit and
draws the loss too. The lessons' labs have no counterpart, so each races the peer on 100 samples.

    python -m benchmarks.labs [LESSON ...]
"""

import ast
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.core.pylabtools import print_figure
from IPython.utils.capture import capture_output
from mlxtend.classifier import Adaline as TheirAdaline
from mlxtend.plotting import plot_decision_regions

from benchmarks.browser import find_chromium, jupyterlab
from benchmarks.race import print_header, race, seconds
from course.locations import NOTEBOOKS, ROOT
from course.notebook import find_lessons
from helpers import Adaline, explore, use_theme
from helpers.labs.lab import Lab, Point, Slider

SIZES = (100, 10_000)
SAMPLE = "a sample"
DRAG = 8  # moves in a turn: a lone one would also wait while the other side's is painted
EPOCHS, RATES = 50, (1e-3, 0.3)
TIMED = """part => new Promise((done, fail) => {
    part.closest(".jp-Cell").addEventListener("load", () => done(), {capture: true, once: true});
    setTimeout(() => fail(new Error("Something moved, and no new picture came.")), 30000);
    part.turn = (part.turn ?? 0) + 1;
    MOVE
})"""
# Each goes to and fro: the peer's slider by a key, a ring by the pointer, and our slider by a stop.
NUDGE = """part.dispatchEvent(new KeyboardEvent(
    "keydown", {key: part.turn % 20 < 10 ? "ArrowLeft" : "ArrowRight", bubbles: true}));"""
PULL = """const {x, y} = (part.home ??= part.getBoundingClientRect()), far = 4 * (part.turn % 12);
    const pointer = (type, clientX, clientY) => part.dispatchEvent(
        new PointerEvent(type, {clientX, clientY, pointerId: 1, buttons: 1}));
    if (part.turn === 1) pointer("pointerdown", x, y);
    pointer("pointermove", x - far, y + far / 2);"""
SLIDE = """part.valueAsNumber += part.turn % 2 ? -1 : 1;
    part.dispatchEvent(new Event("input"));"""


def blobs(n_samples: int) -> tuple[np.ndarray, np.ndarray]:
    y = np.arange(n_samples) % 2
    return np.random.default_rng(0).normal(size=(n_samples, 2)) + 2 * y[:, None], y


def their_update(X: np.ndarray, y: np.ndarray, rate: float) -> None:
    """Refit and redraw, as a function given to `interact` does."""
    with plt.style.context("default"):
        model = TheirAdaline(rate / len(y), EPOCHS, minibatches=1, random_seed=0).fit(X, y)
        plot_decision_regions(X, y, model, ax=plt.figure().add_subplot())


def their_lab(n_samples: int) -> None:
    slider = ipywidgets.FloatLogSlider(0.01, min=-3, max=-0.5, step=0.05)
    data = blobs(n_samples)
    ipywidgets.interact(lambda rate: their_update(*data, rate), rate=slider)


def contests(lessons: Sequence[str]) -> Iterator[tuple[Lab, int]]:
    """Yield the labs of `lessons`, or all, each with the number of samples that the peer gets."""
    for n_samples in () if lessons else SIZES:
        use_theme()
        lab = explore(Adaline(epochs=EPOCHS, tol=None), *blobs(n_samples), learning_rate=RATES)
        lab.name = f"explore, {n_samples:,} samples"
        yield lab, n_samples
    for lesson in find_lessons(NOTEBOOKS, lessons):
        for lab in labs_of(lesson.notebook):
            lab.name = f"{lesson.name[:2]} {lab.name}"
            yield lab, SIZES[0]


def labs_of(notebook: Any) -> list[Lab]:
    """Run a lesson here, quietly, and return the labs that its cells show."""
    names: dict = {}
    results: list = []
    for cell in notebook.cells:
        if cell.cell_type == "code" and (body := ast.parse(cell.source).body):
            if isinstance(body[-1], ast.Expr):
                body[-1] = ast.parse(f"_shown = ({ast.unparse(body[-1])})").body[0]
            names["display"] = results.append
            with capture_output():
                exec(compile(ast.Module(body, []), "lesson", "exec"), names)
            results.append(names.pop("_shown", None))
    plt.close("all")
    return [result for result in results if isinstance(result, Lab)]


def drag(lab: Lab, name: str, stops: int) -> Callable[[], object]:
    """Return a call that moves a control to its next stop, and returns when the picture is sent."""
    if name == SAMPLE:
        aims = cycle(np.linspace((0.2, 0.4), (0.35, 0.6), stops).tolist())
        return lambda: lab.answer([{"sample": 0, "to": next(aims)}])
    control = lab.controls[name]
    values = control.ends()
    if isinstance(control, Point):
        values = list(map(control.nearest, np.linspace(values[0], values[1], stops + 2)[1:-1]))
    if isinstance(control, Slider):
        spaced = (np.geomspace if control.log else np.linspace)(
            control.low, control.high, stops + 2
        )[1:-1]
        values = list(dict.fromkeys(map(control.nearest, spaced.tolist())))
    positions = cycle(values)
    return lambda: lab.set(**{name: next(positions)})


def slowest_control(lab: Lab) -> str:
    times = {}
    for name in [*lab.controls, *[SAMPLE] * bool(lab.inputs.samples)]:
        move = drag(lab, name, 4)
        times[name] = float(np.median([seconds(move) for _ in range(4)]))
        lab.reset()
    return max(times, key=times.__getitem__)


def in_the_kernel(lessons: Sequence[str]) -> None:
    print_header("In the kernel", "Slowest control")
    rates = cycle(np.geomspace(*RATES, 22))

    def theirs(X: np.ndarray, y: np.ndarray) -> None:
        their_update(X, y, next(rates))
        print_figure(plt.gcf())  # what Jupyter does with a figure
        plt.close()

    for lab, n_samples in contests(lessons):
        lab.output()
        name = slowest_control(lab)
        peer = partial(theirs, *blobs(n_samples))
        race([lab.name, name], drag(lab, name, 22), peer, lambda *_, ours=lab: not ours.error, 5)
        lab.close()


def in_the_browser(lessons: Sequence[str]) -> None:
    print_header("In JupyterLab", "Dragged")
    set_up = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from benchmarks.labs import contests, their_lab\n"
        f"waiting = contests({list(lessons)!r})"
    )
    advance = "lab, n_samples = next(waiting, (None, 0))\nprint(lab.name if lab else 'none')"
    with TemporaryDirectory() as folder, jupyterlab(Path(folder), height=1700) as jupyter:
        jupyter.open("race.ipynb", set_up, advance, "lab", "their_lab(n_samples)")
        jupyter.run(0)
        while True:
            jupyter.run(1)
            if (name := jupyter.printed(1).strip()) == "none":
                return
            ours, theirs = jupyter.run(2), jupyter.run(3)
            peer = moves(theirs, ".noUi-handle", NUDGE)
            ours.locator("img").wait_for()
            for part, script in (".lab-ring", PULL), ("[type=range]", SLIDE):
                if ours.locator(part).count():
                    row = [name, ours.locator(part).first.get_attribute("aria-label").split(".")[0]]
                    race(row, moves(ours, part, script), peer, lambda *_: True, 3, DRAG)
                    break


def moves(cell: Any, part: str, script: str) -> Callable[[], object]:
    """Return a call that moves the first `part` of a cell a little, and awaits the new picture."""
    element = cell.locator(part).first.element_handle()
    cell.locator("img").evaluate("picture => picture.decode()")  # or its load would end a turn
    return lambda: element.evaluate(TIMED.replace("MOVE", script))


def main(lessons: Sequence[str] = ()) -> None:
    plt.switch_backend("agg")
    in_the_kernel(lessons)
    if find_chromium():
        in_the_browser(lessons)
    else:
        print("\nThe race in JupyterLab needs playwright, and chromium on PATH.")


if __name__ == "__main__":
    main(sys.argv[1:])
