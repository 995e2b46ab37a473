"""The two exercises in which a student writes a whole model."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import StandardScaler

from course.lessons.data_and_pca.exercises import nearest_mean, power_pca
from helpers import load_dataset


def reference(X):
    return PCA(2).fit_transform(X)


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_either_sign_of_each_component_is_right(signs):
    assert power_pca.check(lambda X: (reference(X) * signs).round(3)).verdict == "right"


def test_power_iteration_settles_on_the_wines_that_the_cell_draws():
    wine = StandardScaler().fit_transform(load_dataset("wine")[0])
    assert np.allclose(abs(power_pca.solution(wine)), abs(reference(wine)))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda X: reference(X).T, "shape"),
        (lambda X: reference(X) * np.inf, "not finite"),
        (lambda X: reference(X)[:, ::-1], "swapped"),
        (lambda X: reference(X)[:, [0, 0]], "repeats the first"),
        (lambda X: X @ PCA(2).fit(X).components_.T, "without being centred"),
        (lambda X: reference(X) * [1, 3], "second. Its direction is right, but that"),
        (lambda X: abs(reference(X)), "first component. Its direction is off"),
        (lambda X: reference(X) * [1, 0], "second. Its direction is off"),
    ],
)
def test_a_wrong_projection_is_told_what_is_off(answer, words):
    feedback = power_pca.check(answer)
    assert feedback.verdict == "wrong" and words in feedback.message


@pytest.mark.filterwarnings("ignore:self.within_class_std_dev_")
def test_scikit_learn_s_nearest_centroid_is_right_even_as_a_list():
    feedback = nearest_mean.check(
        lambda X, y, rows: list(NearestCentroid().fit(X, y).predict(rows))
    )
    assert feedback.verdict == "right" and feedback.runs
