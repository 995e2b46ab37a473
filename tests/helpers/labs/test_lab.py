import asyncio
import gc
import warnings
import weakref
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets.widgets import widget
from matplotlib.lines import Line2D
from PIL import Image

from helpers import load_dataset
from helpers.labs.lab import Checkbox, Choice, Lab, Slider, Stepper
from helpers.labs.panel import Panel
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
    lab.panel = Panel(lab)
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
    panel.inputs["cut"].value, panel.inputs["wave"].value = 7.0, 1
    assert (lab.values["cut"], lab.values["wave"]) == (7, np.cos)
    sent = np.asarray(Image.open(BytesIO(panel.image.value)), dtype=int)
    assert np.abs(sent - lab.pixels()[..., :3]).mean() < 1
    lab.set(wave=np.sin, band=True, reach=2)
    assert [panel.inputs[name].value for name in ("wave", "band", "reach")] == [0, True, 2]


def test_of_twenty_queued_moves_only_the_newest_is_drawn():
    drawn = []
    panel = shown(small_lab(lambda n: drawn.append(n)))

    async def kernel():
        for n in range(1, 21):
            panel.inputs["n"].value = n
        await asyncio.sleep(0.05)

    asyncio.run(kernel())
    assert drawn == [0, 20]


def test_errors_and_warnings_become_messages_and_text_stays_text():
    def update(n):
        if n == 1:
            raise ValueError("<i>too few</i>")
        if n == 2:
            warnings.warn("too steep", stacklevel=1)
        return f"<b>{6 // (n - 3)}</b> $"

    lab = small_lab(update)
    panel = shown(lab)
    for n, words in enumerate(["&lt;b&gt;-2", "&lt;i&gt;too few", "too steep", "ZeroDivision"]):
        panel.inputs["n"].value = n
        assert words in panel.text.value
    assert lab.set(n=4).message == ""
    with pytest.raises(ZeroDivisionError):
        lab.set(n=3)


def test_a_stepper_stays_within_a_new_end():
    lab = Lab("steps-lab", "Nothing.")

    @lab.controlled_by(last=Slider("Last", 0, 50, 10), step=Stepper("Step", 10, 8))
    def update(last, step):
        return str(lab.limit("step", last))

    slider = shown(lab).inputs["step"]
    assert (lab.set(last=3).readout, slider.value, slider.max) == ("3", 3, 3)
    assert (lab.set(last=50).set(step=40).readout, slider.value, slider.max) == ("40", 40, 50)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("numbers", [(0.01, 0.333, 0.1234), (1.0, 5000.0, 300.0)])
def test_a_slider_starts_on_one_of_its_steps(numbers, log):
    step = Slider("x", *numbers, log=log).widget().step
    low, high, start = np.log10(numbers) if log else numbers
    assert (start - low) / step == pytest.approx(round((start - low) / step))
    assert 20 <= (high - low) / step <= 1000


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
    assert options["metadata"]["figure"] == "small-lab"
    assert options["metadata"]["image/png"] == {"alt": 'A "line".', "width": 800}


def test_closing_releases_every_widget_and_the_figure():
    before = set(widget._instances)
    lab = demo_lab()
    shown(lab)
    figure = weakref.ref(lab.figure)
    lab.close()
    gc.collect()
    assert set(widget._instances) <= before
    assert figure() is None
