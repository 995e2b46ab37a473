import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics import confusion_matrix, log_loss

from course.lessons.logistic_regression.labs import penalty_lab, weights_lab
from helpers import load_dataset
from helpers.plots.boundary import Boundary

IRIS, Y = load_dataset("iris")[0], np.repeat([0, 1], 50)
PETALS, SEPALS = ((X - X.mean()) / X.std(ddof=0) for X in (IRIS.iloc[50:, 2:], IRIS.iloc[:100, :2]))


def test_every_control_at_both_ends(sweep):
    sweep(weights_lab(PETALS, Y))
    sweep(penalty_lab(SEPALS, Y))


@pytest.mark.parametrize("threshold", [0.15, 0.5, 0.8])
def test_the_lines_and_counts_follow_the_threshold(threshold):
    lab = weights_lab(PETALS, Y).set(w1=4.7, w2=4.4, bias=0.5, threshold=threshold)
    lines = [line for line in lab.figure.axes[0].lines if isinstance(line, Boundary)]
    for line, level in zip(lines, [threshold, 0.1, 0.9], strict=True):
        assert expit(line.ends() @ [4.7, 4.4] + 0.5) == pytest.approx([level, level])
    outputs = expit(PETALS @ [4.7, 4.4] + 0.5)
    (_, false), (missed, _) = confusion_matrix(Y, outputs > threshold)
    assert f"Cross-entropy {log_loss(Y, outputs):.3f}" in lab.readout
    assert f"missed: {missed}. Negatives called positive: {false}." in lab.readout


def test_samples_stand_at_their_scores():
    positives = weights_lab(PETALS, Y).set(w1=1.0, w2=-2.0, bias=0.5).figure.axes[1].lines[1]
    assert positives.get_xdata() == pytest.approx(PETALS.to_numpy()[50:] @ [1, -2] + 0.5)


def test_zero_weights_are_a_coin_toss():
    assert "0.693" in weights_lab(PETALS, Y).set(w1=0.0).readout


@pytest.mark.parametrize("l2", [0.01, 1.0])
def test_the_penalised_weights_settle_where_scikit_learn_puts_them(l2):
    length = np.linalg.norm(Peer(C=1 / (100 * l2), tol=1e-8).fit(SEPALS, Y).coef_)
    assert f"settled at length {length:.2f}" in penalty_lab(SEPALS, Y).set(l2=l2).readout


def test_with_hardly_any_penalty_the_weights_are_still_growing():
    assert "still changing" in penalty_lab(SEPALS, Y).set(l2=1e-5, epochs=3000).readout


def test_a_strong_penalty_hardly_changes_the_accuracy_of_the_lessons_samples():
    kept = Peer(C=1e9).fit(PETALS, Y).predict(PETALS) == Y
    readout = penalty_lab(PETALS[kept], Y[kept]).set(l2=1.0).readout
    assert float(readout.split("accuracy ")[1][:4]) > 0.95
