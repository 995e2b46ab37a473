import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import confusion_matrix, precision_score, recall_score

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


def pull(lab, handle, x, y):
    across, up = lab.inputs.handles[handle].ax.transData.transform((x, y)) / lab.figure.bbox.size
    lab.answer([{"handle": handle, "to": [across, 1 - up]}])
    return lab.values["threshold"]


def test_the_dot_is_dragged_along_either_curve():
    lab = threshold_lab(Y, SCORES)
    blocked = expit(Z) > 0.2
    point = [1 - recall_score(Y, blocked, pos_label=0), recall_score(Y, blocked)]
    assert ((expit(Z) > pull(lab, 0, *point)) == blocked).all()
    assert lab.inputs.handles[0].place == pytest.approx(point)
    assert pull(lab, 0, 1.04, 1.04) == 0
    assert pull(lab, 1, 0.83, 0.1) == pytest.approx(0.83)
    assert lab.inputs.handles[1].place[0] == pytest.approx(0.83)


def test_a_costly_miss_moves_the_ring_up_the_curve_and_leaves_the_counts():
    lab = threshold_lab(Y, SCORES).set(cost_fp=1)
    matrix, roc, bill = lab.figure.axes
    counts, dot = [text.get_text() for text in matrix.texts], roc.lines[-2].get_xydata()
    assert (roc.lines[-1].get_xydata() == dot).all()
    lab.set(cost_fn=20)
    assert (roc.lines[-1].get_xydata() > dot).all()
    assert bill.lines[-1].get_xdata() == pytest.approx([1 / 21])
    assert [text.get_text() for text in matrix.texts] == counts


def test_the_costs_on_the_axis_are_not_rounded():
    lab = threshold_lab(Y, SCORES)
    bill = lab.figure.axes[2]
    for cost in range(1, 21):
        lab.set(cost_fp=cost)
        labels = [float(label.get_text()) for label in bill.get_yticklabels()]
        assert labels == pytest.approx(bill.get_yticks())
