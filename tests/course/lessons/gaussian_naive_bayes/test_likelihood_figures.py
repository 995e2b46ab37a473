from math import log
from statistics import NormalDist

import numpy as np
import pytest

from course.lessons.gaussian_naive_bayes.figures import plot_likelihood_surface, plot_normals

PETALS = np.array([3.0, 4.0, 5.0])
PEAK = (4, (2 / 3) ** 0.5)


def log_likelihood(mean, spread):
    return sum(log(NormalDist(mean, spread).pdf(x)) for x in PETALS)


def test_each_curve_is_the_density_that_its_label_names():
    ax = plot_normals((0, 1), (3, 0.3))
    x, height = ax.lines[1].get_data()
    assert np.allclose(height, [NormalDist(3, 0.3).pdf(value) for value in x])
    assert "0.3" in ax.lines[1].get_label()
    assert ax.texts[0].get_text() == "68%"


def test_the_contours_follow_the_log_likelihood_and_ring_the_peak():
    contours = plot_likelihood_surface(PETALS, PEAK).axes[1].collections[1]
    ring = contours.get_paths()[-1]
    assert ring.contains_point(PEAK)
    heights = [log_likelihood(*point) for point in ring.vertices]
    assert np.allclose(heights, log_likelihood(*PEAK) - 0.25, atol=0.01)


@pytest.mark.parametrize("point", [PEAK, (5, 1)])
def test_the_star_is_on_top_only_for_the_right_answer(point):
    star = plot_likelihood_surface(PETALS, point).axes[0].lines[0]
    share_of_top = np.exp(log_likelihood(*point) - log_likelihood(*PEAK))
    assert np.ravel(star.get_data_3d()) == pytest.approx([*point, share_of_top], abs=1e-3)


def test_the_contours_carry_their_values():
    texts = plot_likelihood_surface(PETALS, PEAK).axes[1].texts
    assert len(texts) >= 3
    for text in texts:
        value = float(text.get_text().replace("−", "-"))
        assert value == pytest.approx(log_likelihood(*text.get_position()), abs=0.06)
