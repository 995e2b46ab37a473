import numpy as np
import pytest

from helpers.labs.lab import Lab, Point, Slider
from helpers.plots.classes import plot_points

X, Y = np.array([[1.0, 1], [2, 8], [8, 2], [9, 9]]), np.array(["no", "no", "maybe", "maybe"])


@pytest.fixture
def lab():
    """A picture that is all axes, from 0 to 10 each way, so places are easy to work out."""
    lab = Lab("drag-lab", "Things to drag.")
    lab.figure.set_layout_engine("none")
    ax = lab.figure.add_axes((0, 0, 1, 1), xlim=(0, 10), ylim=(0, 10))
    plot_points(X, Y, ax=ax, legend=False)
    samples = lab.editable(ax.lines, X, Y, most=6)
    (dot,) = ax.plot([], [], "o")
    line = ax.axvline(0)
    knob = lab.handle(ax, "Knob")(lambda x, y: {"cut": x})

    @lab.controlled_by(cut=Slider("Cut", 2, 8, 5), spot=Point("Spot", ax, (3.0, 4.0)))
    def update(cut, spot):
        knob.place = cut, 5
        line.set_xdata([cut, cut])
        dot.set_data(*np.transpose([spot]))
        return f"{(samples.X[:, 0] < cut).sum()} to the left"

    lab.output()
    return lab


def test_everything_moves_and_the_live_picture_follows(lab, sweep):
    sweep(lab)


@pytest.mark.parametrize(("to", "cut"), [([0.71, 0.1], 7), ([-3, 0.5], 2), ([1, 2], 8)])
def test_a_handle_gives_its_control_the_nearest_value_that_it_can_take(lab, to, cut):
    lab.answer([{"handle": 0, "to": to}])
    assert lab.values["cut"] == cut
    assert lab.panel.frame["handles"][0] == pytest.approx([cut / 10, 0.5])


def test_an_arrow_key_always_makes_one_step(lab):
    for by, cut, spot in [([1, 0], 6, (3.1, 4)), ([0, -1], 6, (3.1, 4.1)), ([-1, 0], 5, (3, 4.1))]:
        lab.answer([{"handle": 0, "by": by}, {"handle": 1, "by": by}])
        assert (lab.values["cut"], lab.values["spot"]) == (cut, spot)


def test_a_point_is_dragged_or_typed_and_stays_in_view(lab):
    for move, spot in [
        ({"handle": 1, "to": [0.123, 0.25]}, (1.2, 7.5)),
        ({"handle": 1, "to": [7, -1]}, (10, 10)),
        ({"control": "spot", "text": "2 3"}, (2, 3)),
        ({"control": "spot", "text": "(2.25, 6)"}, (2.25, 6)),
        ({"control": "spot", "text": "11, 6"}, (2.25, 6)),
        ({"control": "spot", "text": "3"}, (2.25, 6)),
    ]:
        lab.answer([move])
        assert lab.values["spot"] == spot
    assert lab.panel.frame["message"].startswith("Give two numbers")


def test_samples_are_moved_added_and_removed_and_a_reset_undoes_it_all(lab):
    samples = lab.inputs.samples
    moves = [{"sample": 0, "remove": True}, {"sample": 3, "to": [0.4, 0.7]}]
    lab.answer([*moves, {"add": 0, "to": [0.1, 0.5]}, {"handle": 0, "to": [0.6, 0]}])
    assert samples.X.tolist() == [[2, 8], [8, 2], [4, 3], [1, 5]]
    assert samples.y.tolist() == ["no", "maybe", "maybe", "maybe"]
    assert lab.readout == "3 to the left"
    assert samples.markers[0].get_xydata().tolist() == [[8, 2], [4, 3], [1, 5]]
    places = np.frombuffer(lab.panel.frame["samples"], "<f4").reshape(-1, 2)
    assert np.isnan(places[0]).all() and places[4] == pytest.approx([0.1, 0.5])
    lab.answer([{"reset": True}])
    assert (samples.X == X).all() and (samples.y == Y).all() and lab.values["cut"] == 5
    assert X[3].tolist() == [9, 9]


def test_a_class_keeps_a_sample_and_the_number_of_samples_has_its_limit(lab):
    lab.answer([{"sample": 0, "remove": True}] * 2)  # the second finds it gone
    assert lab.panel.frame["message"] == ""
    lab.answer([{"sample": 1, "remove": True}])
    assert lab.panel.frame["message"] == "Each class must keep one sample."
    lab.answer([{"sample": 1, "copy": True}] * 4)
    assert "6 samples" in lab.panel.frame["message"] and len(lab.inputs.samples.y) == 6
