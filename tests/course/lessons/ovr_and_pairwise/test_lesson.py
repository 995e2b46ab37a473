"""The claims and the exercise answers of lesson 09, against the running models."""

import numpy as np
import pytest

from course.lessons.ovr_and_pairwise import exercises
from helpers import Adaline, OneVsRest, Pairwise, load_dataset


@pytest.mark.parametrize(
    ("committee", "right"), [(OneVsRest, [50, 34, 43]), (Pairwise, [50, 48, 49])]
)
def test_least_squares_masks_versicolor_unless_it_is_used_pairwise(committee, right):
    X, y = load_dataset("iris")
    assert (committee(Adaline()).fit(X, y).predict(X) == y).groupby(y).sum().tolist() == right


@pytest.mark.parametrize("n_classes", [3, 5])
def test_least_squares_scores_add_up_to_two_minus_k(n_classes):
    X = np.random.default_rng(0).normal(size=(40, 3))
    model = OneVsRest(Adaline(tol=1e-10)).fit(X, np.arange(40) % n_classes)
    assert model.binary_scores(10 * X).sum(axis=1) == pytest.approx(2 - n_classes)


def with_weights(model, weights, biases):
    model.fit([[0, 0], [1, 0], [0, 1]], list("ABC"))
    for estimator, w, b in zip(model.estimators_, weights, biases, strict=True):
        estimator.coef_, estimator.intercept_ = np.array([w], float), np.array([b], float)
    return model


def test_the_tie_worked_by_hand_goes_to_a():
    model = with_weights(Pairwise(Adaline()), np.zeros((3, 2)), [0.2, -0.5, 0.1])
    assert model.votes([[0, 0]]).tolist() == [[1, 1, 1]]
    assert model.decision_function([[0, 0]])[0].argsort().tolist() == [2, 1, 0]


def test_the_distances_by_hand_are_the_models():
    model = OneVsRest(Adaline(), rule="distance")
    with_weights(model, [[3, 4], [0, 1], [-4, 3]], [-6, 1, -12])
    assert model.decision_function([[1, 2]])[0] == pytest.approx(exercises.distances.solution())


def test_the_votes_counted_by_hand_are_the_models():
    X = np.random.default_rng(0).normal(size=(20, 2))
    model = Pairwise(Adaline(epochs=5)).fit(X, np.arange(20) % 4)
    counted = [exercises.count_votes.solution(z, model.pairs_, 4) for z in model.binary_scores(X)]
    np.testing.assert_array_equal(counted, model.votes(X))


@pytest.mark.parametrize(
    ("committee", "count"), [(OneVsRest, exercises.five_in_a_row.solution()), (Pairwise, 5)]
)
def test_five_classes_in_a_row(committee, count):
    model = committee(Adaline()).fit(np.c_[-2:3], list("ABCDE"))
    assert len(set(model.predict(np.c_[-2.9:3:0.4]))) == count


def test_the_tied_triangle_depends_on_the_blobs_shape_and_not_their_size():
    def area(spread, size):
        noise = np.random.default_rng(0).normal(0, spread, (3 * size, 2))
        X = np.repeat([[3, 3], [1, 3], [2, 5]], size, axis=0) + noise
        model = Pairwise(Adaline()).fit(X, np.repeat([0, 1, 2], size))
        pairs = [[0, 1], [0, 2], [1, 2]]
        corners = np.array([np.linalg.solve(model.coef_[p], -model.intercept_[p]) for p in pairs])
        return abs(np.linalg.det(corners[1:] - corners[0])) / 2

    assert area(0.001, 50) == pytest.approx(area(0.1, 50), rel=0.5)
    assert area(0.1, 500_000) < area(0.1, 50) / 10


def test_the_whole_classifier_is_the_librarys_and_the_knock_out_differs_only_in_the_tie():
    X, y, new = next(exercises.pairwise_predict.cases(np.random.default_rng(2718)))
    model = Pairwise(Adaline()).fit(X, y)
    tied = model.votes(new).max(axis=1) == 1
    np.testing.assert_array_equal(
        exercises.pairwise_predict.solution(X, y, new), model.predict(new)
    )
    assert tied.any()
    np.testing.assert_array_equal(
        exercises.knock_out.solution(X, y, new), np.where(tied, 2, model.predict(new))
    )
