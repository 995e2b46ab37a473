import numpy as np
import pytest
from scipy.optimize import approx_fprime

from course.lessons.from_one_unit_to_a_network import exercises
from course.lessons.from_one_unit_to_a_network.peer import train_with_scikit_learn
from course.lessons.from_one_unit_to_a_network.samples import moons, spirals


def test_one_unit_back_agrees_with_finite_differences():
    def loss(w):  # any loss with these slopes in the scores will do
        return np.tanh(w @ [1, -2] + np.arctanh(0.5)) * np.dot([1, 3, -1], [0.2, -0.5, 0.3])

    wanted = approx_fprime(np.zeros(2), loss)
    assert exercises.one_unit_back.solution()[2:] == pytest.approx(wanted, abs=1e-5)


def test_any_network_for_the_triangle_is_accepted_and_a_wrong_one_is_shown_a_point():
    check, (W, b, v, c) = exercises.triangle.check, exercises.triangle.solution()
    assert check((2 * W, 2 * b, v, c)).verdict == "right"
    spare_unit = [[0, -3], [1, 1], [-1, 0], [5, 2]], [0, -1, 0, 1], [-1, -1, -1, 0], -1.5
    assert check(spare_unit).verdict == "right"
    assert "is outside" in check((W, b, v, 0)).message
    assert "is inside" in check((W, b, v, -3)).message
    assert check((W, b)).verdict == check("triangle").verdict == "wrong"


def test_online_training_is_the_lessons_network_with_one_score_a_class(lesson):
    X, y = moons(6, 0)
    W, b, V, c = lesson.random_network(2, 3, 1, 0)
    found = exercises.train_online.solution(X, y, W, b, V[0], c[0], 0.3, 2)
    for i in [*range(6)] * 2:
        two_scores = [W, b, np.vstack([0 * V, V]), np.append(0, c)]
        _, dW, db, dV, dc = lesson.loss_and_gradient(two_scores, X[[i]], y[[i]])
        W, b, V, c = W - 0.3 * dW, b - 0.3 * db, V - 0.3 * dV[1], c - 0.3 * dc[1]
    for mine, wanted in zip(found, (W, b, V[0], c[0]), strict=True):
        assert mine == pytest.approx(wanted)


def test_relu_pass_trains_as_scikit_learn_does(lesson):
    X, y = np.random.default_rng(0).normal(size=(30, 2)), np.arange(30) % 3
    start = lesson.random_network(2, 5, 3, 0)
    ours = lesson.train(exercises.relu_pass.solution, start, X, y, 0.2, 0.9, 20)[0][-1]
    theirs = train_with_scikit_learn(start, X, y, 0.2, 0.9, 20, "relu")
    for mine, wanted in zip(ours, theirs, strict=True):
        assert mine == pytest.approx(wanted)


def test_the_right_answers_draw_a_good_picture(lesson):
    X, y = moons(200, 0)
    W, b, V, c = lesson.random_network(2, 4, 1, 0)
    W, b, v, c = exercises.train_online.solution(X, y, W, b, V[0], c[0], 0.2, 30)
    assert np.mean((np.tanh(X @ W.T + b) @ v + c > 0) == y) > 0.97
    start, data = lesson.random_network(2, 12, 2, 0), spirals(200, 0)
    assert lesson.train(exercises.relu_pass.solution, start, *data, 0.2, 0.9, 1000)[1][-1] < 0.1
