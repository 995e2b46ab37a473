"""The claims of lesson 10, against scikit-learn, closed forms and counting."""

import numpy as np
import pytest
from scipy.stats import norm
from sklearn import linear_model, naive_bayes
from sklearn.datasets import make_moons
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from course.lessons.generative_vs_discriminative import exercises
from course.lessons.generative_vs_discriminative.repeated_feature import RepeatedFeature
from course.lessons.generative_vs_discriminative.shared_variance import SharedVarianceNB
from helpers import LogisticRegression, SoftmaxRegression, load_dataset


def mean_error(model, name, size, draws):
    X, y = (part.to_numpy() for part in load_dataset(name))
    splits = StratifiedShuffleSplit(draws, train_size=size, random_state=1).split(X, y)
    return np.mean([model.fit(X[a], y[a]).predict(X[b]) != y[b] for a, b in splits])


def test_shared_variances_are_pooled_by_class_size_and_give_the_line():
    X, y = (part.to_numpy() for part in load_dataset("breast_cancer"))
    theirs = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y)
    theirs.var_[:] = np.mean((X - theirs.theta_[(y == "malignant").astype(int)]) ** 2, axis=0)
    ours = SharedVarianceNB().fit(X, y)
    weights, bias = ours.line()
    assert ours.var_ == pytest.approx(theirs.var_)
    assert X @ weights + bias == pytest.approx(np.diff(theirs.predict_joint_log_proba(X)).ravel())


def test_shared_variances_make_a_scikit_learn_estimator():
    check_estimator(SharedVarianceNB(), on_skip=None)


def test_three_classes_have_no_single_line():
    with pytest.raises(ValueError, match="two classes"):
        SharedVarianceNB().fit(*load_dataset("iris")).line()


def test_the_exact_error_is_the_one_counted():
    source = RepeatedFeature(copies=4)
    X, y = source.sample(100_000)
    weights = np.random.default_rng(1).normal(1, 1, size=23)
    assert source.error(weights, 3) == pytest.approx(np.mean((X @ weights + 3 > 0) != y), abs=0.004)


@pytest.mark.parametrize("m", [1, 3, 100])
def test_the_limits_are_those_derived(m):
    source = RepeatedFeature(m)
    naive = norm.cdf(-0.335 * (19 + m) / np.sqrt(19 + m**2))
    assert source.error(source.naive_weights()) == pytest.approx(naive)
    assert source.error(source.best_weights()) == pytest.approx(norm.cdf(-0.335 * np.sqrt(20)))


@pytest.mark.parametrize(
    ("m", "size", "bayes_leads"), [(1, 640, True), (3, 80, True), (3, 1280, False)]
)
def test_the_curves_cross_only_when_the_assumption_is_false(m, size, bayes_leads):
    source, leads = RepeatedFeature(m), []
    for seed in range(100, 120):
        X, y = source.sample(size, seed)
        logistic = LogisticRegression(l2=1 / size).fit(X, y)
        bayes = source.error(*SharedVarianceNB().fit(X, y).line())
        leads.append(bayes < source.error(logistic.coef_, logistic.intercept_[0]))
    assert np.mean(np.equal(leads, bayes_leads)) >= 0.8


def test_naive_bayes_leads_on_nine_irises():
    models = (
        SharedVarianceNB(),
        make_pipeline(StandardScaler(), SoftmaxRegression(l2=0.003)),
        naive_bayes.GaussianNB(),
    )
    shared, softmax, own = (mean_error(model, "iris", 9, 60) for model in models)
    assert shared + 0.02 < min(softmax, own)


@pytest.mark.parametrize("size", [10, 40, 400])
def test_logistic_regression_leads_on_breast_cancer(size):
    theirs = make_pipeline(StandardScaler(), linear_model.LogisticRegression())
    bayes = mean_error(naive_bayes.GaussianNB(), "breast_cancer", size, 20)
    for logistic in (theirs, make_pipeline(StandardScaler(), LogisticRegression(l2=0.003))):
        assert mean_error(logistic, "breast_cancer", size, 20) < bayes


def test_the_worked_answers():
    model = SharedVarianceNB(priors=[0.8, 0.2]).fit([[-1], [3], [3], [7]], [0, 0, 1, 1])
    assert np.append(*model.line()) == pytest.approx(exercises.line_by_hand.solution(), abs=1e-3)
    flooded = RepeatedFeature(100_000)
    error = flooded.error(flooded.naive_weights())
    assert error == pytest.approx(exercises.endless_copies.solution(), abs=0.005)


def test_only_the_right_two_decimals_pass_for_endless_copies():
    answers = [0.35, 0.36, 0.369, 0.37, 0.38, 0.39]
    right = [a for a in answers if exercises.endless_copies.check(a).verdict == "right"]
    assert right == [0.369, 0.37]


def test_c_is_one_over_lambda_n():
    X, y = (part[50:].to_numpy() for part in load_dataset("iris"))
    theirs = linear_model.LogisticRegression(C=1 / (0.05 * 100), tol=1e-10).fit(X, y)
    assert LogisticRegression(l2=0.05).fit(X, y).coef_ == pytest.approx(theirs.coef_, abs=1e-3)


def test_the_prompts_of_the_svm_lab():
    X, y = make_moons(2200, noise=0.18, random_state=0)
    train, test = (X[:200], y[:200]), (X[200:], y[200:])
    stiff, free, freest = (SVC(gamma=gamma, C=10).fit(*train) for gamma in (0.01, 100, 1000))
    assert stiff.score(X, LogisticRegression().fit(*train).predict(X)) > 0.95
    assert free.score(*train) == freest.score(*train) == 1
    assert freest.score(*test) < stiff.score(*test)
