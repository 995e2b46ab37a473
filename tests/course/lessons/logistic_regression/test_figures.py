import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from course.lessons.logistic_regression.figures import (
    named_in_sd,
    plot_growth,
    plot_loss_shapes,
    plot_one_feature_fits,
    plot_outlier,
    plot_sigmoid,
)
from helpers import Adaline, LogisticRegression

X, Y = pd.DataFrame({"x": [0.0, 1, 2, 3, 4, 5]}), np.array([0, 0, 1, 0, 1, 1])


def test_the_sigmoid_is_labelled_with_its_values():
    ax = plot_sigmoid(expit, marks=[-2, 0, 2])
    assert [text.get_text() for text in ax.texts] == ["0.12", "0.50", "0.88"]


def test_the_wrong_side_is_shaded():
    scores = np.linspace(-5, 5, 11)
    ax = plot_loss_shapes(scores, {"hinge": np.maximum(0, 1 - scores)})
    assert ax.patches[0].get_bbox().intervalx.tolist() == [-5, 0]
    assert ax.lines[0].get_xydata()[0].tolist() == [-5, 6]


def test_each_fit_shows_its_samples_curve_and_weight():
    table = X.assign(negated=-X["x"])
    models = {name: LogisticRegression().fit(table[[name]], Y) for name in table}
    for ax, name in zip(plot_one_feature_fits(models, table, Y), table, strict=True):
        weight, bias = models[name].coef_[0, 0], models[name].intercept_[0]
        _negatives, positives, curve = ax.lines
        assert positives.get_xydata().tolist() == [[x, 1] for x in table[name][Y == 1]]
        assert curve.get_ydata() == pytest.approx(expit(weight * curve.get_xdata() + bias))
        assert float(ax.get_title().strip("$w= ")) == pytest.approx(weight, abs=0.05)


def test_growth_ends_at_the_fitted_weights_and_loss():
    model = LogisticRegression(0.1, 20, l2=0.5).fit(X, Y)
    lengths, losses = plot_growth([model])
    assert lengths.lines[0].get_xydata()[-1] == pytest.approx([20, abs(model.coef_[0, 0])])
    assert losses.lines[0].get_ydata()[-1] == pytest.approx(model.loss(X, Y))


@pytest.mark.parametrize(("outlier", "marker"), [(60, ">"), (-60, "<"), (3.5, "*")])
def test_the_outlier_is_pointed_to_and_both_boundaries_are_drawn(outlier, marker):
    more, labels = pd.DataFrame({"x": [*X["x"], outlier]}), np.append(Y, 1)
    pairs = {
        Model.__name__: (Model().fit(X, Y), Model().fit(more, labels))
        for Model in (Adaline, LogisticRegression)
    }
    ax, _logistic = plot_outlier(pairs, more, labels)
    slope, intercept = np.polyfit(more["x"], 2 * labels - 1, 1)
    cuts = [line.get_xdata()[0] for line in ax.lines if len(line.get_xdata()) == 2]
    assert cuts == pytest.approx([2.5, -intercept / slope], rel=1e-3)
    assert ax.lines[-1].get_marker() == marker
    assert ax.get_xlim()[1] < 6


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (["a (cm)", "b"], ["a (sd)", "b (sd)"]),
        (["a (left)", "a (right)"], ["a (left) (sd)", "a (right) (sd)"]),
    ],
)
def test_standardised_columns_lose_their_units_but_stay_distinct(given, shown):
    assert list(named_in_sd(pd.DataFrame(columns=given))) == shown
