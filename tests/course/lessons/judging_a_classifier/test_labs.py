import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import confusion_matrix, precision_score

from course.lessons.judging_a_classifier.labs import threshold_lab

Y = np.repeat([0, 1], [120, 80])
Z = np.random.default_rng(0).normal(3 * Y - 1.5, 2)
SCORES = {"modest": Z, "overconfident": 1000 * (Z + 1)}


@pytest.mark.parametrize("costs", [(9, 1), (0.5, 300)])
def test_every_control_at_both_ends(sweep, costs):
    sweep(threshold_lab(Y, SCORES, *costs))


@pytest.mark.parametrize(("model", "threshold"), [("modest", 0.2), ("overconfident", 0.7)])
def test_the_matrix_the_points_and_the_costs_follow_the_controls(model, threshold):
    lab = threshold_lab(Y, SCORES).set(model=model, threshold=threshold, cost_fp=3, cost_fn=2)
    matrix, roc, bill = lab.figure.axes
    outputs = expit(SCORES[model])
    for t, place in (threshold, -2), (0.6, -1):
        tn, fp, fn, tp = confusion_matrix(Y, outputs > t).ravel()
        cost = (3 * fp + 2 * fn) / 200
        assert roc.lines[place].get_xydata()[0] == pytest.approx([fp / 120, tp / 80])
        assert bill.lines[place].get_xydata()[0] == pytest.approx([t, cost])
        assert f"costs {cost:.3f}" in lab.readout
    tn, fp, fn, tp = confusion_matrix(Y, outputs > threshold).ravel()
    shown = [text.get_text() for text in matrix.texts]
    assert shown == [f"TN\n{tn}", f"FP\n{fp}", f"FN\n{fn}", f"TP\n{tp}"]
    assert f"Precision {precision_score(Y, outputs > threshold):.3f}" in lab.readout


def test_the_ends_block_everything_and_nothing_even_where_outputs_round_to_0_or_1():
    lab = threshold_lab(Y, SCORES).set(model="overconfident")
    assert "recall 1.000, false positive rate 1.000" in lab.set(threshold=0.0).readout
    assert "Precision 0/0, recall 0.000" in lab.set(threshold=1.0).readout
