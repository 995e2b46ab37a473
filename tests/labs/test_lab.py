import numpy as np

from helpers import load_dataset
from helpers.labs.lab import Checkbox, Choice, Lab, Slider, Stepper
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
