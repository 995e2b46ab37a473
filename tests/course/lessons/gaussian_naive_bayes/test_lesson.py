"""The numbers and claims in the text of lesson 02."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.model_selection import cross_val_score

from course.lessons.gaussian_naive_bayes import exercises
from helpers import GaussianNB, load_dataset

IRIS, SPECIES = load_dataset("iris")


def joint(day, label):
    weather, play = load_dataset("weather")
    return (play == label).mean() * (weather[play == label] == day).mean().prod()


def test_a_sunny_cool_humid_windy_day():
    day = ["sunny", "cool", "high", "windy"]
    assert [joint(day, "yes"), joint(day, "no")] == pytest.approx([0.00529, 0.02057], abs=5e-6)


def test_the_rainy_day_of_the_exercise_is_counted_from_the_table():
    yes, no = (joint(["rainy", "mild", "high", "windy"], label) for label in ("yes", "no"))
    assert exercises.rainy_day.solution() == pytest.approx(yes / (yes + no))
    assert exercises.rainy_day.check(0.28).verdict == "right"


@pytest.mark.parametrize(
    ("mean", "spread", "product"), [(5, 1, 0.0052), (4, 2, 0.0062), (4, 1, 0.0234)]
)
def test_the_three_guesses(mean, spread, product):
    assert norm.pdf([3, 4, 5], mean, spread).prod() == pytest.approx(product, abs=5e-5)


def test_setosa():
    model = GaussianNB().fit(IRIS, SPECIES)
    assert model.theta_[0] == pytest.approx([5.006, 3.428, 1.462, 0.246])
    assert model.var_[0] == pytest.approx([0.122, 0.141, 0.030, 0.011], abs=5e-4)


def test_accuracy_on_iris():
    accuracy = cross_val_score(GaussianNB(), IRIS, SPECIES, cv=10).mean()
    assert accuracy == pytest.approx(0.9533, abs=5e-5)


def test_a_petal_unlike_any_seen_still_gets_a_confident_posterior():
    X = IRIS.iloc[:, [2]]
    model, petal = GaussianNB().fit(X, SPECIES), pd.DataFrame([2.6], columns=X.columns)
    assert np.abs(X.to_numpy() - 2.6).min() > 0.3
    assert np.exp(model.predict_joint_log_proba(petal)).max() < 0.001
    assert model.predict_proba(petal).max() > 0.99


def test_the_score_of_the_exercise_is_the_score_of_the_model():
    model = GaussianNB().fit(IRIS, SPECIES)
    score = exercises.log_joint.solution(IRIS.iloc[70], 1 / 3, model.theta_[1], model.var_[1])
    assert score == pytest.approx(model.predict_joint_log_proba(IRIS)[70, 1])


def test_the_experiment_with_copies_bears_out_its_answer():
    model = GaussianNB().fit(np.tile([[-1], [1], [1], [3]], 3), [0, 0, 1, 1])
    posterior = model.predict_proba([[1.693] * 3])[0, 1]
    assert exercises.copied_feature.check(posterior).verdict == "right"
