"""Traced outlines against shapes whose geometry is known exactly."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.plots.tracing import FINE, QUICK, trace

HALF_PIXEL = 1 / 1600  # of a square 800 pixels wide


def rings(path):
    return path.to_polygons()


def area(path):
    """By the shoelace formula; a hole runs the other way round, and so counts against it."""
    return abs(sum(r[:-1, 0] @ r[1:, 1] - r[1:, 0] @ r[:-1, 1] for r in rings(path))) / 2


def border_points(path):
    """The vertices and the middles of the sides, apart from those on the square's frame."""
    points = np.vstack([np.vstack([r, (r[1:] + r[:-1]) / 2]) for r in rings(path)])
    return points[(np.abs(points - 0.5) < 0.5 - HALF_PIXEL).all(axis=1)]


@given(st.floats(0, 2 * np.pi), st.floats(-0.4, 0.4))
def test_a_straight_border_is_straight(angle, offset):
    normal = np.array([np.cos(angle), np.sin(angle)])
    outlines = trace(lambda points: ((points - 0.5) @ normal > offset).astype(int))
    for path in outlines.values():
        assert np.abs((border_points(path) - 0.5) @ normal - offset).max() < HALF_PIXEL
        assert len(path) < 30


@pytest.mark.parametrize("radius", [0.02, 0.1, 0.45])
def test_a_circle_is_round_and_leaves_a_hole(radius):
    outlines = trace(lambda points: (np.hypot(*(points - 0.5).T) < radius).astype(int))
    assert np.abs(np.hypot(*(border_points(outlines[1]) - 0.5).T) - radius).max() < HALF_PIXEL
    assert area(outlines[0]) == pytest.approx(1 - np.pi * radius**2, abs=1e-3)


@pytest.mark.parametrize(("effort", "error"), [(FINE, HALF_PIXEL), (QUICK, 5e-3)])
@pytest.mark.parametrize("n_sectors", [3, 4, 7])
def test_sectors_meet_at_their_junction_and_fill_the_square(n_sectors, effort, error):
    junction = np.array([0.4137, 0.5581])
    angles = 0.3 + 2 * np.pi * np.arange(n_sectors) / n_sectors
    directions = np.array([np.cos(angles), np.sin(angles)])
    outlines = trace(lambda points: ((points - junction) @ directions).argmax(axis=1), effort)
    assert len(outlines) == n_sectors
    for path in outlines.values():
        assert np.hypot(*(path.vertices - junction).T).min() < error
    assert sum(map(area, outlines.values())) == pytest.approx(1, abs=error)


def test_the_corners_of_a_box_are_sharp():
    low, high = np.array([0.213, 0.377]), np.array([0.741, 0.802])
    box = trace(lambda points: ((points > low) & (points < high)).all(axis=1).astype(int))[1]
    for corner in (low, high, (low[0], high[1]), (high[0], low[1])):
        assert np.hypot(*(box.vertices - corner).T).min() < 2 * HALF_PIXEL


def test_a_band_that_falls_between_the_grid_lines_is_found():
    outlines = trace(lambda points: np.digitize(points[:, 0], [0.503, 0.507]))
    assert outlines[1].get_extents().extents == pytest.approx([0.503, 0, 0.507, 1], abs=HALF_PIXEL)


@pytest.mark.parametrize("far_side", [0, 2])
def test_a_thin_wedge_is_whole_nearly_to_its_tip(far_side):
    def label(points):
        x, y = (points - [0.1, 0.2]).T
        return np.where(y < 0.5 * x, 0, np.where(y < 0.55 * x, 1, far_side))

    wedge = trace(label)[1]
    along = np.linspace(0.1, 0.89, 200)  # from where it is four pixels thick
    assert wedge.contains_points(np.column_stack([0.1 + along, 0.2 + 0.525 * along])).all()
    assert area(wedge) == pytest.approx(0.05 * 0.9**2 / 2, rel=0.02)


def test_an_island_under_a_landmark_is_found():
    spot = np.array([[0.509, 0.295]])

    def label(points):
        return (np.hypot(*(points - spot).T) < 0.004).astype(int)

    assert list(trace(label)) == [0]
    assert area(trace(label, landmarks=spot)[1]) == pytest.approx(np.pi * 0.004**2, rel=0.15)


def test_one_label_fills_the_square():
    assert area(trace(lambda points: np.full(len(points), 4))[4]) == pytest.approx(1)


def test_the_work_is_bounded_even_on_noise():
    rng, asked = np.random.default_rng(0), []

    def label(points):
        asked.append(len(points))
        return rng.integers(3, size=len(points))

    trace(label, QUICK)
    assert sum(asked) < 20 * QUICK.most_lines**2
