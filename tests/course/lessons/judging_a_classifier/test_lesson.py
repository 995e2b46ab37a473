"""The functions in the cells of lesson 12, and the numbers and claims in its prose."""

import ast

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler

from course.locations import NOTEBOOKS
from course.notebook import find_lessons
from helpers import LogisticRegression, load_dataset

MAILS, KIND = load_dataset("spambase")
Y, MARKS = np.where(KIND == "spam", 1, 0), MAILS["char_freq_!"].to_numpy()
(LESSON,) = find_lessons(NOTEBOOKS, ["judging_a_classifier"])
CELLS = [cell for cell in LESSON.notebook.cells if cell.cell_type == "code"]
PRINTED = "".join(output.get("text", "") for cell in CELLS for output in cell.outputs)


@pytest.fixture(scope="module")
def taught():
    """The functions that the cells define."""
    nodes = [node for cell in CELLS for node in ast.parse(cell.source).body]
    functions = ast.Module([node for node in nodes if isinstance(node, ast.FunctionDef)], [])
    names = {"np": np}
    exec(compile(functions, "lesson", "exec"), names)
    return names


@pytest.fixture(scope="module")
def parts():
    distinct = np.flatnonzero(~MAILS.duplicated())
    rest, test = train_test_split(distinct, test_size=1000, stratify=Y[distinct], random_state=0)
    train, valid = train_test_split(rest, test_size=1000, stratify=Y[rest], random_state=0)
    logs = np.log1p(MAILS.to_numpy())
    X = StandardScaler().fit(logs[train]).transform(logs)
    return [(X[rows], Y[rows]) for rows in (train, valid, test)]


def peer(X, y, l2):
    return Peer(C=1 / (l2 * len(y)), solver="newton-cholesky", tol=1e-10).fit(X, y)


def test_the_exclamation_mark(taught):
    assert (MAILS.shape, Y.sum()) == ((4601, 57), 1813)
    assert taught["count"](Y, MARKS > 0) == [2041, 747, 302, 1511]
    assert taught["area"](Y, MARKS) == pytest.approx(0.82905, abs=5e-6)


def test_the_default_logistic_regression_on_all_rows(taught):
    model = LogisticRegression().fit(MAILS, Y)
    assert model.loss(MAILS, Y) == pytest.approx(0.19732, abs=5e-6)
    assert taught["area"](Y, model.decision_function(MAILS)) == pytest.approx(0.97737, abs=5e-6)
    assert taught["count"](Y, model.predict(MAILS) == 1)[1:3] == [122, 194]


def test_the_ten_mails(taught):
    y, outputs = np.array([1, 1, 0, 1, 0, 1, 0, 0, 0, 0]), np.linspace(0.95, 0.05, 10)
    measures = list(taught["judge"](y, outputs > 0.5).values())
    assert measures == pytest.approx([7 / 10, 3 / 5, 3 / 4, 6 / 9])
    false_rate, recall, precision = taught["curves"](y, outputs)
    assert (false_rate[5], recall[5], precision[-1]) == pytest.approx((2 / 6, 3 / 4, 4 / 10))
    assert taught["area"](y, outputs) == 21 / 24


@pytest.mark.parametrize(("size", "best"), [(200, 0.03), (2207, 0.003)])
def test_scikit_learn_chooses_the_same_penalty(parts, size, best):
    (X, y), (X_valid, y_valid), _ = parts
    losses = {
        l2: metrics.log_loss(y_valid, peer(X[:size], y[:size], l2).predict_proba(X_valid))
        for l2 in ast.literal_eval(LESSON.parameters["penalties"])
    }
    assert min(losses, key=losses.get) == best
    assert f"{size} mails: best λ = {best}, validation loss {losses[best]:.3f}" in PRINTED


def test_the_higher_threshold_makes_more_mistakes_and_costs_a_third_less(parts):
    training, (X, y), _ = parts
    outputs = peer(*training, 0.003).predict_proba(X)[:, 1]
    low, high = (metrics.confusion_matrix(y, outputs > t).ravel()[1:3] for t in (0.5, 0.9))
    assert high.sum() > low.sum()
    assert (high @ [9, 1]) / (low @ [9, 1]) == pytest.approx(2 / 3, abs=0.03)
    assert f"t = 0.90: FP {high[0]}, FN {high[1]}" in PRINTED
    assert metrics.log_loss(y, outputs) / np.log(2) == pytest.approx(0.27, abs=0.005)


def test_naive_bayes_ranks_well_and_is_overconfident(parts):
    training, (X, y), _ = parts
    bayes = GaussianNB(var_smoothing=0).fit(*training)
    log_odds = bayes.predict_joint_log_proba(X) @ [-1, 1]
    areas, recalls = [], []
    for scores in log_odds, peer(*training, 0.003).decision_function(X):
        false_rate, recall, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
        areas.append(metrics.auc(false_rate, recall))
        recalls.append(recall[false_rate <= 0.02].max())
    assert areas == pytest.approx([0.961, 0.976], abs=5e-4)
    assert np.diff(recalls) > 4 * np.diff(areas)
    assert y[bayes.predict_proba(X)[:, 1] > 0.99].mean() < 0.75
    assert (MAILS == 0).to_numpy().mean() > 0.5


def test_hardly_a_mail_has_an_output_of_naive_bayes_between_the_thresholds_of_the_prompt(parts):
    training, (X, _), _ = parts
    outputs = GaussianNB(var_smoothing=0).fit(*training).predict_proba(X)[:, 1]
    assert np.mean((outputs > 0.1) & (outputs <= 0.9)) < 0.01


def test_the_validation_mail_with_most_exclamation_marks_is_good(parts):
    _, (X, y), _ = parts
    assert y[X[:, MAILS.columns.get_loc("char_freq_!")].argmax()] == 0


def test_the_result_on_the_test_rows(parts):
    training, _, (X, y) = parts
    outputs = peer(*training, 0.003).predict_proba(X)[:, 1]
    assert metrics.confusion_matrix(y, outputs > 0.9).tolist() == [[596, 5], [124, 275]]
    assert "TN 596, FP 5, FN 124, TP 275" in PRINTED
    assert metrics.accuracy_score(y, outputs > 0.5) > 0.92  # the threshold is what lowers it
