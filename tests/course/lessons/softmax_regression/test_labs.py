import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics import log_loss

from course.lessons.softmax_regression.labs import scores_lab, weight_vectors_lab
from helpers import load_dataset

IRIS, SPECIES = load_dataset("iris")
X = ((IRIS - IRIS.mean()) / IRIS.std(ddof=0)).iloc[:, 2:]


def probabilities(lab):
    return np.array([bar.get_height() for bar in lab.figure.axes[1].patches])


def outlines(lab):
    return lab.figure.axes[1].artists[0].outlines


def test_every_control_works_at_both_ends(sweep):
    sweep(scores_lab())
    sweep(weight_vectors_lab(X, SPECIES))


def test_only_differences_of_scores_matter():
    lab = scores_lab()
    expected = np.array([np.e**3, np.e**2, 1]) / (np.e**3 + np.e**2 + 1)
    assert probabilities(lab.set(constant=3.0)) == pytest.approx(expected)
    first, second, _ = probabilities(lab.set(z3=3.0))
    assert first / second == pytest.approx(np.e)
    assert "Class 1 is 2.72 times as likely" in lab.readout
    assert probabilities(lab.set(factor=0.0)) == pytest.approx(1 / 3)


def drag(lab, handle, place):
    pixel = lab.figure.axes[0].transData.transform(place)
    across, up = lab.figure.transFigure.inverted().transform(pixel)
    lab.inputs.apply({"handle": handle, "to": [across, 1 - up]})
    return lab.set()


@pytest.mark.parametrize(("bar", "heights"), [(0, [4, 3, -1]), (1, [5, 4, -1]), (2, [5, 3, 4])])
def test_a_bar_follows_its_handle_though_the_scores_are_scaled_and_shifted(bar, heights):
    lab = drag(scores_lab().set(factor=2.0, constant=1.0), bar, (2, 4))
    assert [one.get_height() for one in lab.figure.axes[0].patches] == pytest.approx(heights)


def test_no_bar_moves_while_the_factor_is_zero():
    lab = drag(scores_lab().set(factor=0.0), 0, (1, -2))
    assert (lab.values["z1"], lab.error) == (2, None)


def test_the_tip_follows_its_handle_though_all_three_are_moved():
    lab = drag(weight_vectors_lab(X, SPECIES).set(shift=1.0), 0, (-2, 3))
    assert lab.figure.axes[0].lines[2].get_xydata()[1] == pytest.approx([-2, 3])


def test_the_regions_and_the_loss_belong_to_the_vectors_drawn():
    lab = weight_vectors_lab(X, SPECIES).set(w1=1.0, w2=-1.0, bias=2.0, shift=1.0)
    tips = np.array([line.get_xydata()[1] for line in lab.figure.axes[0].lines[1:]])
    peer = Peer(C=1 / (0.001 * 150), tol=1e-10, max_iter=1000).fit(X, SPECIES)
    factor = 4 / np.abs(peer.coef_).max()
    assert tips[1].tolist() == [2, -1]
    assert tips[::2] == pytest.approx(factor * peer.coef_[::2] + [1, 0], abs=0.051)
    biases = (factor * peer.intercept_).round(1)
    outputs = softmax(X.to_numpy() @ tips.T + [biases[0], 2, biases[2]], axis=1)
    assert f"Cross-entropy {log_loss(SPECIES, outputs):.3f}" in lab.readout
    clear = outputs.max(axis=1) > 0.6
    for k in range(3):
        inside = outlines(lab)[k].contains_points(X[clear])
        assert np.array_equal(inside, outputs[clear].argmax(axis=1) == k)
    assert lab.readout == lab.set(shift=0.0).readout


def test_the_bias_has_a_best_value_and_a_low_one_removes_the_middle_region():
    lab = weight_vectors_lab(X, SPECIES).set(w1=0.0, w2=0.0)
    low, best, high = (
        float(lab.set(bias=bias).readout.split()[1].rstrip(",")) for bias in (2.4, 2.7, 3.0)
    )
    assert low > best < high
    assert set(outlines(lab.set(bias=-2.0))) == {0, 2}


def test_other_data_is_refused():
    with pytest.raises(ValueError, match="two features and three classes"):
        weight_vectors_lab(IRIS, SPECIES)
