"""Lesson 09's figures, on the classifiers that it works out by hand."""

import numpy as np
import pytest

from course.lessons.ovr_and_pairwise import figures
from helpers import Adaline, OneVsRest, Pairwise

X, Y = np.array([[3.0, 3], [1, 3], [2, 5]]), np.array(["A", "B", "C"])
MODEL = OneVsRest(Adaline(tol=1e-10)).fit(X, Y)


def scores_by_hand(x1, x2):
    return np.array([x1 - x2 / 2 - 0.5, -x1 - x2 / 2 + 3.5, x2 - 4])


def region_at(areas, point):
    (code,) = [code for code, path in areas.outlines.items() if path.contains_point(point)]
    return code


def test_each_panel_has_its_own_classifiers_line():
    for k, ax in enumerate(figures.plot_binary_classifiers(MODEL, X, Y)):
        assert scores_by_hand(*ax.lines[-1].ends().T)[k] == pytest.approx([0, 0], abs=1e-6)


def test_all_seven_regions_are_named_after_their_claimants():
    names = {
        "".join(Y[scores_by_hand(*text.get_position()) > 0]): text.get_text()
        for text in figures.plot_claims(MODEL, X, Y).texts
    }
    assert names == {
        "": "none",
        **{name: f"{name} only" for name in "ABC"},
        **{a + b: f"{a} + {b}" for a, b in ("AB", "AC", "BC")},
    }


def test_the_borders_by_distance_meet_at_the_centre_of_the_inscribed_circle():
    by_distance = OneVsRest(Adaline(tol=1e-10), rule="distance").fit(X, Y)
    (ax,) = figures.plot_rules({"": (MODEL, by_distance)}, X, Y)
    radius = 1 / (1 + 5**0.5)  # twice the area of the unclaimed triangle, over its perimeter
    for areas, junction in zip(ax.artists, [(2, 11 / 3), (2, 4 - radius)], strict=True):
        for path in areas.outlines.values():
            assert np.hypot(*(path.vertices - junction).T).min() < 0.005


def test_the_class_left_out_takes_the_triangle():
    axes = figures.plot_left_out(MODEL, X, Y)
    assert [region_at(ax.artists[0], (2, 3.7)) for ax in axes] == [0, 1, 2]
    assert [region_at(ax.artists[0], (2, 2.5)) for ax in axes] == [1, 0, 3]


def test_the_votes_are_written_in_their_regions_and_the_close_view_holds_the_tie():
    rng = np.random.default_rng(0)
    blobs, labels = X.repeat(20, axis=0) + rng.normal(0, 0.1, (60, 2)), Y.repeat(20)
    model = Pairwise(Adaline(epochs=5000)).fit(blobs, labels)
    whole, close = figures.plot_votes(model, blobs, labels)
    assert len(whole.texts) == 6
    for text in whole.texts:
        nearness = (-np.hypot(*(X - text.get_position()).T)).argsort().argsort()
        assert text.get_text() == ":".join(map(str, nearness))
    assert close.artists[-1].outlines[1].contains_point(close.viewLim.get_points().mean(axis=0))


def test_the_masked_class_has_a_flat_score_and_no_region():
    x = np.c_[-1.0:2]
    (ax,) = figures.plot_scores({"": OneVsRest(Adaline(tol=1e-10)).fit(x, Y)}, x, Y)
    assert ax.lines[1].get_ydata() == pytest.approx([-1 / 3, -1 / 3])
    assert [region_at(ax.artists[0], (at, 0)) for at in (-0.01, 0.01)] == [0, 2]
