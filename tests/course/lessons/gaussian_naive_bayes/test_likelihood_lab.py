import re
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest

from course.lessons.gaussian_naive_bayes.labs import likelihood_lab
from course.lessons.gaussian_naive_bayes.recordings import SPREADS
from helpers import load_dataset


def logarithm(lab, **values):
    return float(re.search(r"logarithm is (\S+)\.", lab.set(**values).readout)[1])


def pull(lab, handle, ax, point):
    across, up = (ax.transData + lab.figure.transFigure.inverted()).transform(point)
    lab.inputs.apply({"handle": handle, "to": [across, 1 - up]})
    return lab.set().values


@pytest.fixture(scope="module")
def lab():
    return likelihood_lab(pd.Series([3.0, 4.0, 5.0], name="length"))


def test_every_control_works_at_both_ends(lab, sweep):
    sweep(lab)


def test_the_stems_are_the_densities_and_the_readout_is_their_product(lab):
    lab.set(mean=4.0, spread=1.0)
    stems = lab.figure.axes[0].lines[1].get_xydata()
    assert np.allclose(stems[1::3], [(x, NormalDist(4, 1).pdf(x)) for x in (3, 4, 5)])
    assert "multiply to 0.0234" in lab.readout


def test_no_setting_beats_the_revealed_peak(lab):
    assert "μ = 4.000 and σ = 0.816" in lab.set(reveal=True).readout
    peak = logarithm(lab, mean=4.0, spread=0.82)
    assert peak > max(logarithm(lab, spread=0.6), logarithm(lab, spread=1.1))
    assert peak > logarithm(lab, mean=4.3, spread=0.82)


def test_a_mean_that_is_off_centre_prefers_a_wider_curve(lab):
    assert logarithm(lab, mean=5.0, spread=1.3) > logarithm(lab, mean=5.0, spread=0.82)


def test_the_top_of_the_bell_and_the_dot_both_set_the_mean_and_the_spread(lab):
    bell, plan = lab.figure.axes
    values = pull(lab, 0, bell, (4.5, NormalDist(4.5, 0.6).pdf(4.5)))
    assert (values["mean"], values["spread"]) == (4.5, 0.6)
    values = pull(lab, 1, plan, (3.2, 1.5))
    assert (values["mean"], values["spread"]) == (3.2, 1.5)


def test_the_prompts_on_the_lessons_petals_and_their_recorded_answers():
    petals = load_dataset("iris")[0].iloc[50:60, 2]
    lab = likelihood_lab(petals)
    for mean in (4.37, *lab.controls["mean"].ends()):
        assert round(np.sqrt(((petals - mean) ** 2).mean()), 2) in SPREADS

    stems = lab.figure.axes[0].lines[1]
    peak, before = logarithm(lab, mean=4.37, spread=0.46), stems.get_ydata()[1::3]
    assert logarithm(lab, spread=lab.controls["spread"].low) < peak
    assert set(petals[stems.get_ydata()[1::3] > before]) == {4.5, 4.6}


@pytest.mark.parametrize("unit", [1e-3, 1e4])
def test_the_sliders_follow_the_unit(unit):
    lab = likelihood_lab(pd.Series([3.0, 4.0, 5.0]) * unit)
    assert lab.controls["mean"].low < 4 * unit < lab.controls["mean"].high
    assert 0 < lab.controls["spread"].low < 0.8 * unit < lab.controls["spread"].high


def test_equal_values_are_refused_with_the_reason():
    with pytest.raises(ValueError, match="two different values"):
        likelihood_lab(pd.Series([4.7, 4.7]))
