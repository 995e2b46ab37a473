import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import OneVsRest, Pairwise, Perceptron, SoftmaxRegression
from helpers.plots.cells import StraightRegions

RNG = np.random.default_rng(0)
Y = np.repeat([0, 1, 2], 20)
X = np.array([(3, 3), (1, 3), (2, 6)])[Y] + RNG.normal(0, 0.4, (60, 2))
POINTS = RNG.uniform(-3, 9, (4000, 2))


def drawn(model, ambiguous=False):
    ax = Figure().add_subplot(xlim=(-3, 9), ylim=(-3, 9))
    regions = StraightRegions(ax, model.fit(X, Y), ambiguous=ambiguous)
    codes = np.full(len(POINTS), -1)
    for code, path in regions.outlines.items():
        codes[path.contains_points(POINTS)] = code
    return codes, regions.refresh()[-1].get_segments()


@pytest.mark.parametrize(
    "model",
    [
        OneVsRest(Perceptron()),
        OneVsRest(Perceptron(), rule="distance"),
        Pairwise(Perceptron()),
        SoftmaxRegression(),
    ],
)
def test_regions_are_the_predictions_and_lines_are_drawn_only_between_them(model):
    codes, borders = drawn(model)
    assert np.array_equal(codes, model.predict(POINTS))
    borders = np.array([ends for ends in borders if np.ptp(ends, axis=0).max() > 1e-3])
    middles, aside = borders.mean(axis=1), 1e-6 * np.diff(borders, axis=1)[:, 0, ::-1] * [-1, 1]
    assert len(borders) >= 3
    assert (model.predict(middles + aside) != model.predict(middles - aside)).all()


def test_disputed_regions_are_where_the_classifiers_disagree():
    one_vs_rest, pairwise = OneVsRest(Perceptron(1.0)), Pairwise(Perceptron(1.0))
    codes, claimants = drawn(one_vs_rest, True)[0], one_vs_rest.claims(POINTS).sum(axis=1)
    assert np.array_equal(codes == 3, claimants == 0)
    assert np.array_equal(codes == 4, claimants > 1)
    tied = drawn(pairwise, True)[0] == 5
    assert tied.any()
    assert np.array_equal(tied, pairwise.votes(POINTS).max(axis=1) == 1)
