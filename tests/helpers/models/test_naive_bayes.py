import numpy as np
import pandas as pd
import pytest
from sklearn import naive_bayes
from sklearn.model_selection import StratifiedKFold, cross_val_score

from helpers import GaussianNB, load_dataset

pytestmark = pytest.mark.filterwarnings("error")


def test_iris_values():
    X, y = load_dataset("iris")
    model = GaussianNB().fit(X, y)
    assert model.theta_[0] == pytest.approx([5.006, 3.428, 1.462, 0.246])
    assert model.var_[0] == pytest.approx([0.122, 0.141, 0.030, 0.011], abs=5e-4)
    assert cross_val_score(model, X, y, cv=10).mean() == pytest.approx(0.9533, abs=5e-5)


@pytest.mark.parametrize(
    ("name", "priors"), [("iris", [0.7, 0.2, 0.1]), ("wine", None), ("breast_cancer", None)]
)
def test_agrees_with_unsmoothed_scikit_learn(name, priors):
    X, y = load_dataset(name)
    ours = GaussianNB(priors).fit(X, y)
    theirs = naive_bayes.GaussianNB(priors=priors, var_smoothing=0).fit(X, y)
    np.testing.assert_allclose(ours.var_, theirs.var_)
    for method in ["predict_joint_log_proba", "predict_log_proba", "predict_proba"]:
        np.testing.assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-9)


@pytest.mark.parametrize("value", [1, 0.1, 1e9 / 3])
def test_a_constant_feature_leaves_the_priors(value):
    model = GaussianNB().fit([[value]] * 4, [0, 1, 1, 1])
    np.testing.assert_allclose(model.predict_proba([[value], [1e12]]), [[0.25, 0.75]] * 2)


def test_a_feature_constant_within_one_class():
    model = GaussianNB().fit([[0], [0], [1], [3]], list("aabb"))
    assert model.predict([[0], [1]]).tolist() == ["a", "b"]


def test_a_row_at_a_time_equals_one_fit():
    X, y = (part.to_numpy() for part in load_dataset("wine"))
    X = np.column_stack([X, np.full(len(X), 0.1)])
    online = GaussianNB()
    for i in range(len(X)):
        online.partial_fit(X[[i]], y[[i]], classes=np.unique(y))
        assert online.predict_proba(X[:1]).sum() == pytest.approx(1)
    whole = GaussianNB().fit(X, y)
    for name in ["theta_", "var_", "class_prior_"]:
        np.testing.assert_allclose(getattr(online, name), getattr(whole, name))


def test_a_class_that_was_not_announced():
    model = GaussianNB().partial_fit([[0], [1]], ["a", "b"])
    with pytest.raises(ValueError, match=r"\['c'\].*classes="):
        model.partial_fit([[2]], ["c"])


def test_a_prior_of_zero_rules_a_class_out():
    model = GaussianNB(priors=[1, 0]).fit([[0], [1], [5], [6]], [0, 0, 1, 1])
    assert model.predict_proba([[6]]).tolist() == [[1, 0]]


def test_samples_follow_the_model():
    X, y = load_dataset("iris")
    new_X, new_y = GaussianNB(priors=[0.7, 0.2, 0.1]).fit(X, y).sample(20_000)
    setosa = new_X[new_y == "setosa"]
    assert len(setosa) / 20_000 == pytest.approx(0.7, abs=0.01)
    np.testing.assert_allclose(setosa.mean(), X[y == "setosa"].mean(), atol=0.01)
    np.testing.assert_allclose(setosa.var(), X[y == "setosa"].var(ddof=0), rtol=0.04)


def test_a_value_that_a_class_has_not_shown_does_not_rule_it_out():
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    assert cross_val_score(GaussianNB(), *load_dataset("digits"), cv=folds).mean() >= 0.88
    X, y = load_dataset("penguins")
    X = pd.get_dummies(X.dropna())
    assert cross_val_score(GaussianNB(), X, y[X.index], cv=folds).mean() >= 0.93
