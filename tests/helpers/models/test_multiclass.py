import numpy as np
import pytest
from sklearn import linear_model, multiclass, svm

from helpers import Adaline, GaussianNB, OneVsRest, Pairwise, load_dataset

X, y = (part.to_numpy() for part in load_dataset("iris"))


@pytest.mark.parametrize("learner", [linear_model.RidgeClassifier(), svm.SVC()], ids=repr)
@pytest.mark.parametrize(
    ("Ours", "Theirs"),
    [(OneVsRest, multiclass.OneVsRestClassifier), (Pairwise, multiclass.OneVsOneClassifier)],
)
def test_agrees_with_scikit_learn(Ours, Theirs, learner):
    points = np.random.default_rng(0).uniform(0, 8, size=(500, 4))
    ours, theirs = Ours(learner).fit(X, y), Theirs(learner).fit(X, y)
    np.testing.assert_allclose(ours.decision_function(points), theirs.decision_function(points))


def test_least_squares_masks_the_middle_class():
    right = OneVsRest(Adaline()).fit(X, y).predict(X) == y
    assert right.reshape(3, 50).sum(axis=1).tolist() == [50, 34, 43]


def with_lines(model, lines):
    model.fit(X[:, :1], y)
    for estimator, (weight, bias) in zip(model.estimators_, lines, strict=True):
        estimator.coef_, estimator.intercept_ = np.array([[weight]]), np.array([bias])
    return model


@pytest.mark.parametrize(("rule", "winner"), [("score", "setosa"), ("distance", "versicolor")])
def test_the_two_rules_can_disagree(rule, winner):
    # At x = 1 the scores are 5, 2 and -1, and the distances 0.5, 2 and -1.
    model = with_lines(OneVsRest(Adaline(), rule), [(10, -5), (1, 1), (-1, 0)])
    assert model.claims([[1]]).tolist() == [[True, True, False]]
    assert model.predict([[1]]).tolist() == [winner]


def test_a_three_way_tie_goes_to_the_best_supported_class():
    # Versicolor beats setosa by 1, setosa beats virginica by 2, virginica beats versicolor by 9.
    model = with_lines(Pairwise(Adaline()), [(0, 1), (0, -2), (0, 9)])
    assert model.votes([[0]]).tolist() == [[1, 1, 1]]
    assert model.predict([[0]]).tolist() == ["virginica"]
    assert model.decision_function([[0]]).argmax() == 2


@pytest.mark.parametrize("Wrapper", [OneVsRest, Pairwise])
def test_a_learner_with_probabilities_only(Wrapper):
    assert Wrapper(GaussianNB()).fit(X, y).score(X, y) > 0.9


def test_distance_needs_a_linear_learner():
    with pytest.raises(ValueError, match="needs a linear estimator"):
        OneVsRest(GaussianNB(), rule="distance").fit(X, y)
