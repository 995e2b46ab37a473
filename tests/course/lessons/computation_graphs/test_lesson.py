"""The numbers in the prose of lesson 07, and the lesson on a user's table."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss

from course.lessons.computation_graphs import exercises
from course.locations import NOTEBOOKS
from course.notebook import find_lessons
from course.running import run_lessons
from helpers import LogisticRegression, load_dataset
from helpers.models.graph import Value, add, backward, multiply, scale

(LESSON,) = find_lessons(NOTEBOOKS, ["07"])


def printed(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(o.get("text") or o["data"]["text/plain"] for o in outputs)


def fitted(notebook):
    """Return the lesson's table of parameters: its own fit, and the long run."""
    rows = re.findall(r" (-?\d+\.\d{6}) +(-?\d+\.\d{6})$", printed(notebook), re.MULTILINE)
    return np.array(rows, dtype=float).T


def standardised(column):
    return (column - np.mean(column)) / np.std(column, ddof=1)


def recipe(X, y):
    inputs, parameters = np.column_stack([X, np.ones(len(X))]), np.ones(X.shape[1] + 1)
    for _ in range(250):
        parameters -= (expit(inputs @ parameters) - y) @ inputs / len(y)
    return parameters


def test_the_penguin_fit_and_its_optimum():
    table = pd.concat(load_dataset("penguins"), axis=1).dropna()
    measured = [standardised(table[name]) for name in ("body mass (g)", "bill depth (mm)")]
    X = np.column_stack([*measured, table.species == "Chinstrap", table.species == "Gentoo"])
    y = (table.sex == "male").to_numpy()
    ours, long_run = fitted(LESSON.notebook)
    assert len(y) == 333
    assert long_run == pytest.approx([5.0893, 3.3356, -0.2708, -2.8950, 1.3151], abs=5e-5)
    peer = Peer(C=1e12, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert log_loss(y, peer.predict_proba(X)) == pytest.approx(0.24178, abs=5e-6)
    assert "Minimum:  L = 0.24178" in printed(LESSON.notebook)
    assert ours == pytest.approx(recipe(X, y), abs=1e-6)
    model = LogisticRegression(1.0, 250, init=1, tol=None).fit(X, y)
    assert np.append(model.coef_, model.intercept_) == pytest.approx(ours, abs=1e-6)


def test_it_runs_on_a_table_of_adverts_by_its_parameters_alone(tmp_path):
    rng = np.random.default_rng(0)
    age, salary = rng.integers(18, 60, 80), 1000 * rng.integers(15, 150, 80)
    gender = rng.choice(["Male", "Female"], 80)
    bought = (rng.random(80) < expit((age - 40) / 6 + (salary - 7e4) / 4e4)).astype(int)
    columns = {"Gender": gender, "Age": age, "EstimatedSalary": salary, "Purchased": bought}
    path = tmp_path / "my adverts.csv"
    pd.DataFrame({"User ID": 15_600_000 + rng.permutation(80), **columns}).to_csv(path, index=False)

    values = {
        "path": str(path),
        "target": "Purchased",
        "features": ["EstimatedSalary", "Gender", "Age"],
    }
    executed = []
    sources = {name: repr(value) for name, value in values.items()}
    run_lessons([LESSON], lambda _, notebook: executed.append(notebook), sources)

    X = np.column_stack([standardised(salary), standardised(age), gender == "Male"])
    assert fitted(executed[0])[0] == pytest.approx(recipe(X, bought), abs=1e-6)
    assert "✗" not in printed(executed[0])


def test_where_the_sigmoid_saturates():
    assert 1 / (1 + np.exp(-36.7)) < 1 / (1 + np.exp(-36.8)) == 1
    outputs = 1 / (1 + np.exp(-np.arange(40, dtype=np.float32)))
    assert np.argmax(outputs == 1) == exercises.single_precision.solution()


def test_the_first_exercise_agrees_with_the_graph():
    a, b = Value("a", 2), Value("b", 3)
    backward(scale("J", 2, multiply("v", add("u", a, b), b)))
    assert (a.gradient, b.gradient) == exercises.two_paths.solution()


def test_the_written_exercises_agree_with_their_definitions():
    rng = np.random.default_rng(1)
    X, y, theta = rng.normal(3, 2, (6, 2)), np.resize([0, 1], 6), rng.normal(size=3)

    def loss(theta):
        return np.mean((expit(X @ theta[:2] + theta[2]) - y) ** 2) / 2

    estimate = [(loss(theta + h) - loss(theta - h)) / 2e-6 for h in 1e-6 * np.eye(3)]
    gradient = exercises.squared_backward.solution(X, y, theta[:2], theta[2])
    assert np.hstack(gradient) == pytest.approx(estimate, abs=1e-8)
    w, b = exercises.in_raw_units.solution(theta[:2], theta[2], X.mean(0), X.std(0))
    assert X @ w + b == pytest.approx((X - X.mean(0)) / X.std(0) @ theta[:2] + theta[2])


def test_training_through_the_graph_is_plain_sgd():
    X, y = np.random.default_rng(2).normal(size=(9, 3)), np.resize([0, 1, 1], 9)
    settings = {"learning_rate": "constant", "eta0": 0.3, "shuffle": False, "tol": None}
    peer = SGDClassifier("log_loss", penalty=None, max_iter=4, **settings).fit(X, y)
    w, b, _ = exercises.train_by_graph.solution(X, y, 0.3, 4)
    assert [*w, b] == pytest.approx([*peer.coef_[0], *peer.intercept_])
    assert exercises.train_by_graph.solution(X, y, 0, 2)[2] == pytest.approx([np.log(2)] * 2)


def test_the_noisy_pass_agrees_with_finite_differences():
    rng = np.random.default_rng(3)
    X, y, theta = rng.normal(size=(6, 2)), np.resize([0, 1], 6), rng.normal(size=3)

    def loss(theta):
        o = expit(X @ theta[:2] + theta[2])
        return log_loss(y, 0.8 * o + 0.2 * (1 - o))

    estimate = [(loss(theta + h) - loss(theta - h)) / 2e-6 for h in 1e-6 * np.eye(3)]
    found = exercises.noisy_pass.solution(X, y, theta[:2], theta[2], 0.2)
    assert np.hstack(found) == pytest.approx([loss(theta), *estimate], abs=1e-8)


def test_the_japanese_penguins_keep_the_same_dummies():
    stored = nbformat.read(NOTEBOOKS / "ja" / LESSON.path.name, 4)
    assert "種_ジェンツー" in printed(stored)
    assert not re.findall("Adelie|Chinstrap|Gentoo|male", printed(stored))
    assert fitted(stored) == pytest.approx(fitted(LESSON.notebook))
