import re

import numpy as np
import pytest

from course.lessons.from_one_unit_to_a_network import figures
from course.lessons.from_one_unit_to_a_network.labs import training_lab
from course.lessons.from_one_unit_to_a_network.samples import moons, spirals

DATA = {"moons": moons(200, 0), "spirals": spirals(200, 0)}


def make_lab(lesson, train=None, epochs=200):
    functions = lesson.random_network, lesson.forward, lesson.loss_and_gradient
    return training_lab(DATA, *functions, train or lesson.train, 0.2, 0.9, epochs)


def test_every_control_works_at_both_ends(lesson, sweep):
    sweep(make_lab(lesson))


def test_it_shows_the_network_of_the_chosen_epoch(lesson):
    lab = make_lab(lesson).set(name="moons", units=3, seed=2, frame=40)
    (W, b, V, c), loss = lesson.fit(*DATA["moons"], 3, 80, 2)
    assert f"Epoch 80: loss {loss:.3f}" in lab.readout
    *maps, plane, curve = (ax for ax in lab.figure.axes if ax.get_visible())
    for ax, w, bias in zip(maps, W, b, strict=True):
        lower_right = ax.images[0].get_array()[0, -1]
        assert lower_right == pytest.approx(np.tanh(w @ [figures.REACH, -figures.REACH] + bias))
        assert ax.lines[0].ends() @ w + bias == pytest.approx([0, 0], abs=1e-9)
    X = DATA["moons"][0]
    lead = np.tanh(X @ W.T + b) @ (V[1] - V[0]) + c[1] - c[0]
    clear = abs(lead) > 0.5
    assert np.array_equal(plane.artists[0].outlines[1].contains_points(X[clear]), lead[clear] > 0)
    assert curve.lines[0].get_xydata()[-1] == pytest.approx([80, loss])


def test_playing_runs_the_function_passed_in_and_trains_only_once(lesson):
    calls = []
    lab = make_lab(lesson, lambda *arguments: calls.append(1) or lesson.train(*arguments))
    readouts = {lab.set(frame=frame).readout for frame in range(5)}
    assert (len(readouts), len(calls)) == (5, 1)


def test_dragging_the_dot_on_the_loss_curve_chooses_the_epoch(lesson):
    lab = make_lab(lesson)
    ax = lab.figure.axes[-1]
    across, up = (ax.transData - lab.figure.transFigure).transform((60, 1))
    lab.answer([{"handle": 0, "to": [across, 1 - up]}])
    assert lab.readout.startswith("Epoch 60:")
    assert lab.inputs.handles[0].place == pytest.approx(ax.lines[0].get_xydata()[-1])


def test_four_units_separate_the_spirals_from_some_starts_only(lesson):
    lab = make_lab(lesson, epochs=1000)

    def accuracy(units, seed):
        return float(re.search(r"accuracy (\d\.\d+)", lab.set(units=units, seed=seed).readout)[1])

    assert accuracy(4, 0) > 0.99
    assert max(accuracy(3, 0), accuracy(4, 4)) < 0.9


def test_without_momentum_a_high_rate_makes_the_loss_jagged(lesson):
    lab = make_lab(lesson, epochs=1000)
    (curve,) = lab.figure.axes[-1].lines
    for rate, jagged in (0.2, False), (1, True):
        lab.set(momentum=0, rate=rate)
        assert (np.diff(curve.get_ydata()).max() > 0.1) == jagged


def test_the_hidden_space_holds_the_outputs_and_the_output_layers_line(lesson):
    X, y = DATA["moons"]
    W, b, V, c = network = lesson.fit(X, y, 2, 1000, 3)[0]
    line, *classes = figures.plot_hidden_space(lesson.forward, network, X, y)[1].lines
    assert classes[1].get_xydata() == pytest.approx(np.tanh(X[y == 1] @ W.T + b))
    assert np.diff(line.ends() @ V.T + c).ravel() == pytest.approx([0, 0], abs=1e-9)
