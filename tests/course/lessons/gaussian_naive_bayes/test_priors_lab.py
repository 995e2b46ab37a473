import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from course.lessons.gaussian_naive_bayes.labs import priors_lab
from helpers import load_dataset
from helpers.plots.regions import Regions

IRIS, SPECIES = load_dataset("iris")
SEPALS = IRIS.iloc[:, :2]


@pytest.fixture(scope="module")
def lab():
    return priors_lab(SEPALS, SPECIES)


def reference(priors):
    return GaussianNB(priors=priors, var_smoothing=0).fit(SEPALS.to_numpy(), SPECIES)


def test_every_control_works_at_both_ends(lab, sweep):
    sweep(lab)


def test_bars_counts_and_regions_follow_the_priors(lab):
    lab.set(weight0=1.0, weight1=1.0, weight2=8.0)
    plane, chart = lab.figure.axes
    expected = reference([0.1, 0.1, 0.8])
    assert [bar.get_height() for bar in chart.patches] == pytest.approx([0.1, 0.1, 0.8])
    called = expected.predict(SEPALS.to_numpy())
    assert all(f"{k} {sum(called == k)}" in lab.readout for k in expected.classes_)
    (regions,) = plane.findobj(Regions)
    assert reference(None).predict([[5.8, 2.8]]) == "versicolor"
    assert regions.outlines[2].contains_point((5.8, 2.8))


def test_the_dashes_stay_on_the_boundaries_of_equal_priors(lab):
    lab.set(weight2=100.0)
    dashes = [contour.get_paths()[0].vertices for contour in lab.figure.axes[0].collections]
    posteriors = np.sort(reference(None).predict_proba(np.vstack(dashes)))
    assert len(dashes) == 3
    assert np.allclose(posteriors[:, 2], posteriors[:, 1], atol=0.03)


def test_only_the_ratios_matter(lab):
    ones = lab.set(weight0=1.0, weight1=1.0, weight2=1.0).readout
    assert lab.set(weight0=100.0, weight1=100.0, weight2=100.0).readout == ones


def test_pulling_a_bar_sets_its_prior_and_keeps_the_others_in_proportion(lab):
    chart = lab.set(weight0=1.0, weight1=4.0, weight2=1.0).figure.axes[1]
    across, up = (chart.transData + lab.figure.transFigure.inverted()).transform((2, 0.5))
    lab.inputs.apply({"handle": 2, "to": [across, 1 - up]})
    lab.set()
    assert [bar.get_height() for bar in chart.patches] == pytest.approx([0.1, 0.4, 0.5])


@pytest.mark.parametrize(
    ("weights", "species", "count"),
    [((1, 1, 25), "versicolor", 1), ((1, 1, 28), "versicolor", 0), ((0.01, 1, 1), "setosa", 15)],
)
def test_the_prompts_can_be_answered_within_the_sliders(lab, weights, species, count):
    called = reference(np.divide(weights, sum(weights))).predict(SEPALS.to_numpy())
    assert sum(called == species) == count
    assert f"{species} {count}," in lab.set(**dict(zip(lab.controls, weights, strict=True))).readout


def test_four_columns_are_refused():
    with pytest.raises(ValueError, match="two columns, not 4"):
        priors_lab(IRIS, SPECIES)
