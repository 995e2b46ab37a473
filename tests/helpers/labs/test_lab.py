import asyncio
import gc
import signal
import threading
import warnings
import weakref
from base64 import b64decode
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets.widgets import widget
from matplotlib.lines import Line2D
from PIL import Image

from helpers import load_dataset
from helpers.labs.lab import Checkbox, Choice, Lab, Slider, Stepper
from helpers.labs.saving import WIDGET_VIEW, keep_stills
from helpers.plots.boundary import Boundary
from helpers.plots.classes import plot_points


def demo_lab():
    X, y = load_dataset("iris")
    lab = Lab("demo-lab", "Flowers and a line.")
    left, right = lab.figure.subplots(1, 2)
    plot_points(X.iloc[:, :2], y, ax=left)
    line = left.axvline(5.5, color="accent")
    (curve,) = right.plot([], [])

    @lab.controlled_by(
        cut=Slider("Cut", 4.5, 7.5, 5.5),
        reach=Slider("Reach", 0.01, 100, 1.0, log=True),
        wave=Choice("Wave", {"sine": np.sin, "cosine": np.cos}),
        band=Checkbox("Band"),
        step=Stepper("Step", 30, 10, interval=100),
    )
    def update(cut, reach, wave, band, step):
        line.set_xdata([cut, cut])
        x = np.linspace(0, reach, 31)[: step + 1]
        curve.set_data(x, wave(x))
        right.set(xlim=(0, reach), ylim=(-1, 1))
        if band:
            with lab.temporary():
                left.axvspan(5, 6, color="faint", zorder=0)
        return f"cut {cut}, step {step}"

    return lab


def test_the_live_picture_is_the_figure_at_every_end(sweep):
    sweep(demo_lab())


def small_lab(update, **controls):
    lab = Lab("small-lab", 'A "line".')
    lab.figure.subplots()
    lab.controlled_by(**controls or {"n": Slider("n", 0, 20, 0)})(update)
    return lab


def shown(lab):
    lab.output()
    return lab.panel


def test_the_sweep_notices_a_change_that_the_live_picture_missed(sweep):
    lab = Lab("note-lab", "A note.")
    note = lab.figure.subplots().annotate("", (0.5, 0.5), (0, 0), arrowprops={})

    @lab.controlled_by(x=Slider("x", 0.0, 1.0, 0.5))
    def update(x):
        note.xy = (x, 0.5)
        return str(x)

    with pytest.raises(AssertionError, match="out of date"):
        sweep(lab)


def test_still_artists_are_drawn_once(monkeypatch):
    lab = demo_lab()
    lab.pixels()
    drawn = []
    monkeypatch.setattr(Line2D, "draw", lambda line, renderer: drawn.append(line))
    lab.set(cut=6).pixels()
    assert drawn == [lab.figure.axes[0].lines[-1], lab.figure.axes[1].lines[0]]
    lab.redraw()
    lab.pixels()
    assert lab.figure.axes[0].lines[0] in drawn


def test_nothing_moves_or_piles_up():
    lab = demo_lab().set(band=True)
    before = [(ax.bbox.bounds, len(ax.get_children())) for ax in lab.figure.axes]
    for reach in np.geomspace(0.01, 100, 4):
        lab.set(reach=reach).pixels()
    lab.still()
    assert [(ax.bbox.bounds, len(ax.get_children())) for ax in lab.figure.axes] == before
    assert not plt.get_fignums()


def test_the_widget_shows_the_picture_of_its_controls():
    lab = demo_lab()
    panel = shown(lab)
    lab.answer([{"control": "cut", "text": "7"}, {"control": "wave", "index": 1}])
    assert (lab.values["cut"], lab.values["wave"]) == (7, np.cos)
    sent = np.asarray(Image.open(BytesIO(panel.frame["picture"])), dtype=int)
    assert np.abs(sent - lab.pixels()[..., :3]).mean() < 1
    lab.set(wave=np.sin, band=True, reach=2)
    states = panel.frame["controls"]
    assert [states[name]["text"] for name in ("wave", "band", "reach")] == ["sine", "☑", "2"]


def test_moves_that_come_together_are_drawn_once_and_every_message_is_answered():
    drawn = []
    lab = small_lab(lambda n: drawn.append(n))
    panel = shown(lab)
    lab.answer([{"control": "n", "index": n} for n in range(1, 21)])
    assert drawn == [0, 20]
    before = panel.frame
    lab.answer([{"control": "n", "index": 20}])
    assert panel.frame != before


def test_a_move_from_another_thread_waits_for_the_cell_that_is_running():
    threads = []

    async def cell():
        panel = shown(small_lab(lambda n: threads.append(threading.current_thread())))
        moves = [{"control": "n", "index": 3}]
        subshell = threading.Thread(target=panel._handle_custom_msg, args=(moves, []))
        subshell.start()
        subshell.join()
        assert len(threads) == 1
        await asyncio.sleep(0)

    asyncio.run(cell())
    assert threads == [threading.current_thread()] * 2


def test_interrupt_ends_a_slow_update_although_the_kernel_ignores_it_between_cells():
    async def kernel():
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        panel = shown(small_lab(lambda n: signal.raise_signal(signal.SIGINT)))
        panel._handle_custom_msg([{"control": "n", "index": 3}], [])
        await asyncio.sleep(0)
        assert signal.signal(signal.SIGINT, before) == signal.SIG_IGN
        return panel.frame["message"]

    assert asyncio.run(kernel()) == "KeyboardInterrupt"


def test_errors_and_warnings_become_messages():
    def update(n):
        if n == 1:
            raise ValueError("too few")
        if n == 2:
            warnings.warn("too steep", stacklevel=1)
        return str(6 // (n - 3))

    lab = small_lab(update)
    panel = shown(lab)
    for n, words in enumerate(["too few", "too steep", "ZeroDivision"], start=1):
        lab.answer([{"control": "n", "index": n}])
        assert words in panel.frame["message"]
    assert lab.set(n=4).message == panel.frame["message"] == ""
    with pytest.raises(ZeroDivisionError):
        lab.set(n=3)


def test_a_stepper_stays_within_a_new_end():
    lab = Lab("steps-lab", "Nothing.")

    @lab.controlled_by(last=Slider("Last", 0, 50, 10), step=Stepper("Step", 10, 8))
    def update(last, step):
        return str(lab.limit("step", last))

    def step():
        state = lab.frame()["controls"]["step"]
        return lab.readout, state["index"], state["last"]

    lab.set(last=3)
    assert step() == ("3", 3, 3)
    lab.set(last=50).set(step=40)
    assert step() == ("40", 40, 50)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("numbers", [(0.01, 0.333, 0.1234), (1.0, 5000.0, 300.0), (1, 1000, 7)])
def test_a_slider_stops_at_its_start_and_its_ends(numbers, log):
    stops = Slider("x", *numbers, log=log).stops()
    assert set(numbers) <= set(stops) and stops == sorted(set(stops))
    assert 20 <= len(stops) <= 500


def test_a_slider_stops_at_round_numbers():
    assert Slider("x", -0.3, 0.3, 0.1, step=0.1).stops() == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert Slider("x", 1e-3, 1, 1, step=1, log=True).stops() == [0.001, 0.01, 0.1, 1]


@pytest.mark.parametrize(
    ("name", "typed", "shown_as"),
    [
        ("rate", "0.069", "0.069"),
        ("rate", " 1.09", "1.09"),
        ("rate", "1e-5", "0.00001"),
        ("rate", "０．５", "0.5"),
        ("epochs", "99", "99"),
        ("epochs", "1e3", "1000"),
    ],
)
def test_a_typed_value_is_the_value(name, typed, shown_as):
    rate, epochs = Slider("r", 1e-5, 3.0, 0.2, log=True), Slider("e", 1, 1000, 30, log=True)
    lab = small_lab(lambda **values: None, rate=rate, epochs=epochs)
    lab.answer([{"control": name, "text": typed}])
    assert lab.values[name] == float(shown_as)
    assert lab.frame()["controls"][name]["text"] == shown_as


@pytest.mark.parametrize("typed", ["21", "2.5", "", "two", "nan", "1,5"])
def test_a_typed_value_that_will_not_do_changes_nothing_and_is_explained(typed):
    lab = small_lab(lambda n: None)
    panel = shown(lab)
    lab.answer([{"control": "n", "text": typed}])
    assert lab.values == {"n": 0} and panel.frame["message"].startswith("Give a ")


def test_a_temporary_artist_may_take_another_with_it(sweep):
    lab = Lab("sides-lab", "A line and its sides.")
    ax = lab.figure.subplots()

    @lab.controlled_by(bias=Slider("Bias", -0.9, -0.1, -0.5))
    def update(bias):
        with lab.temporary():
            Boundary(ax, [1, 0], bias, sides=("class0", "class1"))

    sweep(lab)
    assert len(ax.lines) == len(ax.artists) == 1


@pytest.mark.parametrize("values", [{"cutt": 5}, {"cut": 99}, {"wave": "sine"}])
def test_a_setting_that_no_reader_could_make_is_refused(values):
    lab = demo_lab()
    with pytest.raises(ValueError, match="cut|wave"):
        lab.set(step=3, **values)
    assert lab.values["step"] == 10


def test_the_output_is_live_with_a_named_still_and_fixed_text(monkeypatch):
    outputs = []
    monkeypatch.setattr("helpers.labs.lab.display", lambda *a, **k: outputs.append((*a, k)))
    for readout in ("one", "$ two"):
        small_lab(lambda n, readout=readout: readout)._ipython_display_()
    (data, options), (other, _) = outputs
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == other["text/plain"]
    assert data["image/png"] != other["image/png"]  # the readout is in the still
    width, height = Image.open(BytesIO(b64decode(data["image/png"]))).size
    assert 4.2 < 10 * height / width < 5.4  # the figure, and four lines at most
    assert options["metadata"]["figure"] == "small-lab"
    assert options["metadata"]["image/png"] == {"alt": 'A "line".', "width": 800}


def test_a_saved_notebook_keeps_the_still_of_a_lab_and_other_widgets():
    data, metadata = small_lab(lambda n: None).output()
    outputs = [{"data": data, "metadata": metadata}, {"data": dict(data), "metadata": {}}, {}]
    keep_stills({"cells": [{"outputs": outputs}, {}]})
    assert set(outputs[0]["data"]) == {"image/png", "text/plain"}
    assert WIDGET_VIEW in outputs[1]["data"]


def test_closing_releases_every_widget_and_the_figure():
    before = set(widget._instances)
    lab = demo_lab()
    shown(lab)
    figure = weakref.ref(lab.figure)
    lab.close()
    gc.collect()
    assert set(widget._instances) <= before
    assert figure() is None
