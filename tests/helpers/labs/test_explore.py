import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from helpers import (
    Adaline,
    DivergenceWarning,
    GaussianNB,
    OneVsRest,
    Perceptron,
    SoftmaxRegression,
    explore,
    load_dataset,
)
from helpers.plots.regions import Regions

iris, species = load_dataset("iris")
X, y = iris.iloc[:100, :2], species[:100]


def regions(lab):
    return next(artist for artist in lab.figure.axes[0].artists if isinstance(artist, Regions))


def test_every_end_works_and_divergence_is_explained(sweep):
    lab = explore(Adaline(), X, y, learning_rate=(1e-4, 1), epochs=(1, 50))
    sweep(lab, allow=DivergenceWarning)
    assert "stable limit" in lab.set(learning_rate=1).message


def test_it_shows_the_loss_regions_and_accuracy_of_the_chosen_values():
    model = Adaline(epochs=30)
    lab = explore(model, X, y, learning_rate=(1e-4, 1)).set(learning_rate=0.02)
    rows, targets = np.column_stack([X, np.ones(100)]), np.repeat([-1, 1], 50)
    weights, losses = np.zeros(3), [0.5]
    for _ in range(30):
        weights -= 0.02 * rows.T @ (rows @ weights - targets) / 100
        losses.append(np.mean((rows @ weights - targets) ** 2) / 2)
    assert lab.figure.axes[1].lines[0].get_ydata() == pytest.approx(losses)
    assert f"({np.sum(rows @ weights * targets > 0)} of 100)" in lab.readout
    assert (regions(lab).outlines[1].contains_points(X) == (rows @ weights > 0)).mean() > 0.98
    assert not hasattr(model, "coef_")
    assert model.learning_rate == "auto"


@pytest.mark.parametrize(
    ("model", "name", "wanted", "expected"),
    [
        (SVC(), "C", (1, 50), (False, False, 1.0)),
        (SVC(), "gamma", (1, 100), (False, True, 10.0)),
        (Adaline(), "epochs", (1, 1e3), (True, True, 1000)),
        (Adaline(), "l2", (0, 1, 0.5), (False, False, 0.5)),
        (DecisionTreeClassifier(), "max_depth", (1, 9), (True, False, 5)),
    ],
)
def test_a_range_becomes_the_slider_that_suits_it(model, name, wanted, expected):
    slider = explore(model, X, y, **{name: wanted}).controls[name]
    assert (slider.whole, slider.log, slider.value) == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("model", "name", "options", "panels"),
    [
        (make_pipeline(StandardScaler(), SVC()), "kernel", ["linear", "rbf"], 1),
        (make_pipeline(StandardScaler(), SoftmaxRegression()), "epochs", range(1, 4), 2),
        (OneVsRest(Perceptron(epochs=3)), "estimator", [Adaline(), Perceptron(epochs=3)], 1),
        (GaussianNB(), "priors", [None, np.array([0.01, 0.98, 0.01])], 1),
        (MLPClassifier(max_iter=5, random_state=0), "hidden_layer_sizes", [(2,), (3, 3)], 2),
    ],
)
def test_any_classifier_takes_a_menu(model, name, options, panels):
    lab = explore(model, iris, species, features=(2, 3), **{name: options})
    pictures = {lab.set(**{name: option}).pixels().tobytes() for option in options}
    assert len(pictures) == len(options)
    assert len(lab.figure.axes) == panels
    assert lab.figure.axes[0].get_xlabel() == iris.columns[2]


def test_a_pipeline_keeps_its_column_names():
    table = X.assign(site=["north", "south"] * 50)
    encode = make_column_transformer((OneHotEncoder(), ["site"]), remainder="passthrough")
    lab = explore(make_pipeline(encode, SVC()), table, y, C=(0.1, 100), shrinking=True)
    assert "(100 of 100)" in lab.set(C=100).readout


def test_a_value_that_the_model_refuses_leaves_a_message_and_no_regions():
    lab = explore(KNeighborsClassifier(), X, y, n_neighbors=(0, 200))
    for refused in (0, 200):
        assert "n_neighbors" in lab.set(n_neighbors=refused).message
        assert not regions(lab).outlines
    assert len(regions(lab.set(n_neighbors=3)).outlines) == 2


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({}, "Say what to explore"),
        ({"learning_rat": (0.1, 1)}, "Did you mean 'learning_rate'"),
        ({"L2": (0.1, 1)}, "Did you mean 'l2'"),
        ({"l2": 0.5}, "nothing to explore"),
        ({"l2": (1, 0)}, "from low to high"),
        ({"l2": (0, 1, 2)}, "low <= value <= high"),
        ({"order": []}, "no options"),
    ],
)
def test_a_bad_request_names_its_cause(parameters, words):
    with pytest.raises(ValueError, match=words):
        explore(Adaline(), X, y, **parameters)


def test_a_name_that_two_steps_share_must_be_spelled_out():
    model = make_pipeline(StandardScaler(), StandardScaler(), SVC())
    with pytest.raises(ValueError, match="standardscaler-1__with_std or standardscaler-2"):
        explore(model, X, y, with_std=True)


@pytest.mark.parametrize("wanted", [(0.0, 1.0, 0.3), (0, 1, 0.3), (0, 1)])
def test_a_real_parameter_that_was_given_as_0_gets_a_real_slider(wanted):
    X, y = load_dataset("iris")
    lab = explore(Adaline(l2=0), X[50:], y[50:], l2=wanted)
    assert not lab.controls["l2"].whole and lab.values["l2"] == (*wanted, 0)[2]


def test_a_start_that_the_model_refuses_gives_the_lab_with_the_message():
    X, y = load_dataset("iris")
    lab = explore(Adaline(), X[50:], y[50:], learning_rate=(0.0, 0.01, 0.0))
    assert "learning_rate must be" in lab.message
    assert "Accuracy" in lab.set(learning_rate=0.01).readout
    with pytest.raises(ValueError, match="y has 3"):
        explore(Adaline(), X, y, epochs=(1, 9))


def test_a_tree_on_four_features_shows_all_its_classes():
    X, y = load_dataset("iris")
    lab = explore(DecisionTreeClassifier(random_state=0), X, y, max_depth=(1, 5, 3))
    lab.pixels()
    assert len(lab.figure.axes[0].artists[0].outlines) == 3 and "100% of the samples" in lab.readout


def test_edited_samples_are_fitted_with_their_other_features():
    before = iris.copy()
    lab = explore(GaussianNB(), iris, species, features=(2, 3), priors=[None])
    samples = lab.inputs.samples
    samples.move(0, 6, 2)
    samples.remove(1)
    samples.add("setosa", 5, 1)
    rows = iris.to_numpy().copy()
    rows[0, 2:] = 6, 2
    setosa = np.vstack([rows[[0, *range(2, 50)]], [*iris.median()[:2], 5, 1]])
    assert regions(lab.set()).model.theta_[0] == pytest.approx(setosa.mean(axis=0))
    assert "of 150" in lab.readout and iris.equals(before)
    assert "of the samples lie in their predicted region" in lab.readout


@pytest.mark.filterwarnings("error")
def test_samples_of_any_table_can_be_edited(sweep):
    table = X.assign(site=pd.Categorical(["north", "south"] * 50), tagged=[True, False] * 50)
    encode = make_column_transformer((OneHotEncoder(), ["site"]), remainder="passthrough")
    sweep(explore(make_pipeline(encode, SVC()), table, y, C=(0.001, 100)))
    sweep(explore(SVC(), iris.iloc[:, [2]], species == "setosa", C=(0.001, 100)))


def test_a_sample_with_a_gap_is_fitted_though_it_cannot_be_dragged():
    gappy = X.copy()
    gappy.iloc[5, 0] = np.nan
    lab = explore(DecisionTreeClassifier(), gappy, y, max_depth=(1, 9))
    lab.answer([{"add": 1, "to": [0.4, 0.5]}])
    assert "of 101" in lab.readout
    assert np.isnan(np.asarray(lab.frame()["samples"])[5]).any()
