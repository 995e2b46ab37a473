from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB as Reference

from course.common.densities import plot_ellipses
from course.lessons.data_and_pca.figures import plot_histograms
from course.lessons.gaussian_naive_bayes.figures import plot_densities, plot_posteriors
from helpers import GaussianNB, load_dataset, plot_regions

IRIS, SPECIES = load_dataset("iris")


def outlines(ax):
    return {patch.get_label(): patch.get_data() for patch in ax.patches if not patch.get_fill()}


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_every_sample_is_counted_once_in_every_panel(name):
    X, y = load_dataset(name)
    figure = plot_histograms(X, y)
    assert [ax.get_xlabel() for ax in figure.axes] == list(X.columns)
    for ax in figure.axes:
        assert {k: bars.values.sum() for k, bars in outlines(ax).items()} == dict(y.value_counts())


def test_a_row_of_panels_shares_one_scale_that_holds_its_tallest_bar():
    for row in np.reshape(plot_histograms(IRIS, SPECIES).axes, (2, 2)):
        ((bottom, top),) = {ax.get_ylim() for ax in row}
        assert bottom == 0
        assert top > max(bars.values.max() for ax in row for bars in outlines(ax).values())


def test_evenly_spread_rounded_values_give_level_bars():
    X = pd.DataFrame({"length": np.arange(60) / 10, "constant": 1.0})
    spread, constant = plot_histograms(X, ["a"] * 60).axes
    assert set(outlines(spread)["a"].values) == {3}
    assert list(outlines(constant)["a"].values) == [60]


def test_a_density_is_the_normal_curve_of_its_class():
    X = IRIS.iloc[:, [2]]
    ax = plot_densities(GaussianNB().fit(X, SPECIES), X, SPECIES)
    for line, (label, values) in zip(ax.lines, IRIS.iloc[:, 2].groupby(SPECIES), strict=True):
        normal = NormalDist(values.mean(), values.std(ddof=0))
        assert line.get_label() == label
        assert np.allclose(line.get_ydata(), [normal.pdf(x) for x in line.get_xdata()])
    assert len({line.get_linestyle() for line in ax.lines}) == 3


def test_the_posteriors_match_scikit_learn():
    X, priors = IRIS.iloc[:, [2]], [0.2, 0.7, 0.1]
    ax = plot_posteriors(GaussianNB(priors).fit(X, SPECIES), X)
    reference = Reference(priors=priors, var_smoothing=0).fit(X.to_numpy(), SPECIES)
    expected = reference.predict_proba(ax.lines[0].get_xdata()[:, None])
    assert np.allclose([line.get_ydata() for line in ax.lines], expected.T)


def test_the_rings_lie_one_and_two_standard_deviations_out():
    X = [[0, 0], [2, 6], [10, 10], [14, 11]]
    rings = plot_ellipses(GaussianNB().fit(X, [0, 0, 1, 1])).patches
    assert np.allclose(
        [(*ring.center, ring.width, ring.height) for ring in rings],
        [(1, 3, 2, 6), (1, 3, 4, 12), (12, 10.5, 4, 1), (12, 10.5, 8, 2)],
    )


@pytest.mark.parametrize("covariance", [[[4, 1.5], [1.5, 1]], [[1, -2], [-2, 9]], [[2, 1], [1, 2]]])
def test_tilted_rings_lie_at_mahalanobis_distances_one_and_two(covariance):
    model = GaussianNB().fit([[-1, -1], [1, 1], [5, 5], [7, 8]], [0, 0, 1, 1])
    rings = plot_ellipses(model, covariance=np.array(covariance)).patches
    circle = [(np.cos(angle), np.sin(angle)) for angle in range(6)]
    for radius, ring in zip((1, 2), rings[:2], strict=True):
        points = ring.get_patch_transform().transform(circle)
        assert np.allclose((points @ np.linalg.inv(covariance) * points).sum(axis=1), radius**2)


def test_named_rings_join_the_legend():
    X = IRIS.iloc[:, :2]
    model = GaussianNB().fit(X, SPECIES)
    ax = plot_ellipses(model, ax=plot_regions(model, X, SPECIES), label="rings")
    assert [text.get_text() for text in ax.get_legend().texts] == [*model.classes_, "rings"]
