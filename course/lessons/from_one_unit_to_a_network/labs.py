"""A network's training, played step by step on the lesson's own functions (lesson 14)."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from course.lessons.from_one_unit_to_a_network.figures import (
    MOST_UNITS,
    Forward,
    PlaneView,
    UnitMaps,
    output_weights,
    plot_samples,
    unit_line_key,
)
from course.lessons.from_one_unit_to_a_network.samples import Samples
from helpers.labs.lab import Choice, Lab, Slider, Stepper
from helpers.language import _
from helpers.plots.classes import legend_above
from helpers.plots.tracing import QUICK

FRAMES = 100
LOSS_RANGE = 0.003, 5


def training_lab(
    data: Mapping[str, Samples],
    random_network: Callable,
    forward: Forward,
    one_pass: Callable,
    train: Callable,
    rate: float,
    momentum: float,
    epochs: int,
) -> Lab:
    """Train once for each setting of the controls, and play that run back. It opens at the end."""
    caption = _("The output of each hidden unit, the network's regions, and its loss curve.")
    lab = Lab("network-training-lab", caption, height=4.4, lines=3)
    places = lab.figure.add_gridspec(1, 3, width_ratios=[3.2, 3.6, 1.7])
    maps = UnitMaps(places[0], forward, MOST_UNITS, pixels=48)
    middle, right = lab.figure.add_subplot(places[1]), lab.figure.add_subplot(places[2])
    middle.set_aspect("equal")
    plane = PlaneView(middle, forward, MOST_UNITS, QUICK)
    markers = plot_samples(middle, *next(iter(data.values())), size=5)
    legend_above(middle, handles=[*markers, unit_line_key()])
    right.set(xlim=(0, 1.05 * max(epochs, 1)), xlabel=_("epoch"), yscale="log", ylim=LOSS_RANGE)
    right.set_yticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
    right.set_ylabel(_("mean loss"))
    (curve,) = right.plot([], [], color="accent", ls="-", lw=1.8, marker="o", markevery=[-1])
    # The layout is fixed with every picture in view, or those shown later would have no room.
    lab.figure.draw_without_rendering()
    lab.figure.set_layout_engine("none")
    frames = min(FRAMES, max(epochs, 1))

    @lru_cache(maxsize=8)
    def run(name: str, units: int, rate: float, momentum: float, seed: int) -> tuple:
        start = random_network(2, units, 2, seed)
        return train(one_pass, start, *data[name], rate, momentum, epochs)

    @lab.handle(right, _("Frame"))
    def now(epoch: float, _loss: float) -> dict:
        return {"frame": epoch * frames / max(epochs, 1)}

    @lab.controlled_by(
        frame=Stepper(_("Frame"), frames, frames, interval=120),
        name=Choice(_("Data"), list(data), list(data)[-1]),
        units=Slider(_("Hidden units"), 1, MOST_UNITS, 8),
        rate=Slider(_("Learning rate"), min(0.01, rate), max(3.0, rate), rate, log=True),
        momentum=Slider(_("Momentum β"), 0.0, max(0.95, momentum), momentum, step=0.05),
        seed=Slider(_("Random start"), 0, 9, 0),
    )
    def update(frame: int, name: str, units: int, rate: float, momentum: float, seed: int) -> str:
        networks, losses = run(name, units, rate, momentum, seed)
        epoch, (X, y) = frame * epochs // frames, data[name]
        network = networks[epoch]
        maps.set_network(network)
        plane.set_network(network)
        for k, points in enumerate(markers):
            points.set_data(*X[y == k].T)
        curve.set_data(np.arange(epoch + 1), np.clip(losses[: epoch + 1], *LOSS_RANGE))
        now.place = epoch, np.clip(losses[epoch], *LOSS_RANGE)
        return _(
            "Epoch {epoch}: loss {loss:.3f}, training accuracy {accuracy:.3f}.\n"
            "Weights of the hidden units in the output: {weights}"
        ).format(
            epoch=epoch,
            loss=losses[epoch],
            accuracy=np.mean(forward(network, X)[1].argmax(axis=1) == y),
            weights=" ".join(f"{weight:+.1f}" for weight in output_weights(network)),
        )

    return lab
