"""The numbers and claims in the text of lesson 01."""

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from course.lessons.data_and_pca import exercises
from helpers import PCA, GaussianNB, SoftmaxRegression, load_dataset

IRIS, SPECIES = load_dataset("iris")
WINE, CULTIVAR = load_dataset("wine")


def wine_accuracy(*steps):
    return cross_val_score(make_pipeline(*steps), WINE, CULTIVAR, cv=10).mean()


@pytest.mark.parametrize(
    ("X", "shares"),
    [
        (IRIS, [0.9246, 0.0531]),
        (WINE, [0.9981, 0.0017]),
        (StandardScaler().fit_transform(WINE), [0.3620, 0.1921]),
    ],
)
def test_explained_variance(X, shares):
    assert PCA(2).fit(X).explained_variance_ratio_ == pytest.approx(shares, abs=5e-5)


@pytest.mark.parametrize(
    ("model", "raw", "standardised"),
    [(GaussianNB(), 0.732, 0.950), (SoftmaxRegression(l2=1 / 160), 0.687, 0.961)],
)
def test_standardising_untangles_wine(model, raw, standardised):
    assert wine_accuracy(PCA(2), model) == pytest.approx(raw, abs=5e-4)
    assert wine_accuracy(StandardScaler(), PCA(2), model) == pytest.approx(standardised, abs=5e-4)


def test_proline_in_a_larger_unit_is_all_but_ignored():
    rescaled = WINE.assign(proline=WINE["proline"] / 1000)
    assert np.abs(PCA(2).fit(rescaled).components_[:, -1]).max() < 0.1


def test_a_tighter_svm_overfits():
    loose, tight = (
        make_pipeline(PCA(2), StandardScaler(), SVC(gamma=gamma, C=10)).fit(WINE, CULTIVAR)
        for gamma in (1, 30)
    )
    assert tight.score(WINE, CULTIVAR) > loose.score(WINE, CULTIVAR)
    assert wine_accuracy(tight) < wine_accuracy(loose)


def test_the_variance_worked_by_hand():
    assert exercises.projected_variance.check(2.67).verdict == "right"


def test_the_experiment_with_millimetres_bears_out_its_answer():
    leading = PCA().fit(IRIS * [1, 10, 1, 1]).components_[0].argmax()
    assert exercises.change_of_unit.check(leading).verdict == "right"


def test_the_experiment_with_lanes_bears_out_its_answer():
    lane = np.repeat([-1, 1], 200)
    noise = np.random.default_rng(0).normal(size=(400, 2))
    lanes = np.column_stack([10 * noise[:, 0], lane + 0.1 * noise[:, 1]])
    accuracy = cross_val_score(make_pipeline(PCA(1), GaussianNB()), lanes, lane).mean()
    assert exercises.two_lanes.check(accuracy).verdict == "right"
    assert PCA(1).fit(lanes).explained_variance_ratio_ == pytest.approx([0.99], abs=0.005)
