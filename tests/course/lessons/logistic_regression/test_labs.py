import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics import confusion_matrix, log_loss

from course.lessons.logistic_regression.labs import outlier_lab, penalty_lab, weights_lab
from helpers import load_dataset
from helpers.plots.boundary import Boundary

IRIS, Y = load_dataset("iris")[0], np.repeat([0, 1], 50)
PETALS, SEPALS = ((X - X.mean()) / X.std(ddof=0) for X in (IRIS.iloc[50:, 2:], IRIS.iloc[:100, :2]))


def test_every_control_at_both_ends(sweep):
    sweep(weights_lab(PETALS, Y))
    sweep(penalty_lab(SEPALS, Y))
    sweep(outlier_lab(PETALS, Y))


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


def pull(lab, handle, place):
    """Drag a handle, as the browser would, to a place given in the units of its axes."""
    pixel = lab.inputs.handles[handle].ax.transData.transform(place)
    across, up = lab.figure.transFigure.inverted().transform(pixel)
    lab.inputs.apply({"handle": handle, "to": [across, 1 - up]})
    return lab.set().values


def move(lab, start, place):
    """Move the sample that a prompt names, and return all the samples."""
    points = lab.inputs.samples.X.copy()
    number = np.linalg.norm(points - start, axis=1).argmin()
    assert points[number] == pytest.approx(start, abs=0.06) and lab.inputs.samples.y[number] == 1
    lab.inputs.samples.move(number, *place)
    lab.set()
    points[number] = place
    return points


@pytest.mark.parametrize("threshold", [0.5, 0.2])
@pytest.mark.parametrize(("handle", "place"), [(0, (1.5, -1)), (1, (-1.5, 1))])
def test_a_handle_turns_the_boundary_about_the_other(handle, place, threshold):
    lab = weights_lab(PETALS, Y).set(w1=4.0, threshold=threshold)
    pivot = lab.inputs.handles[1 - handle].place
    w1, w2, bias, _ = pull(lab, handle, place).values()
    assert expit(np.array([pivot, place]) @ [w1, w2] + bias) == pytest.approx(threshold, abs=0.04)
    assert np.hypot(w1, w2) == pytest.approx(4, abs=0.1) and w1 > 0 and w2 > 0


def test_the_handle_on_the_sigmoid_sets_the_threshold_alone():
    lab = weights_lab(PETALS, Y)
    assert pull(lab, 2, (5, 0.2)) == {"w1": 2, "w2": 0, "bias": 0, "threshold": 0.2}
    assert lab.inputs.handles[2].place == pytest.approx((np.log(1 / 4), 0.2))


def test_one_sample_among_the_other_class_stops_the_weights_growing():
    kept = Peer(C=1e9).fit(PETALS, Y).predict(PETALS) == Y
    lab = penalty_lab(PETALS[kept], Y[kept]).set(l2=1e-5, epochs=3000)
    assert "still changing" in lab.readout
    points = move(lab, (1.3, 2), (-1.5, -1))
    peer = Peer(C=1 / (kept.sum() * 1e-5), tol=1e-8).fit(points, Y[kept])
    settled = float(lab.readout.split("settled at length ")[1][:4])
    assert settled == pytest.approx(np.linalg.norm(peer.coef_), abs=0.02)


@pytest.mark.parametrize(
    ("corner", "turns"), [((14, 5), [True, False]), ((-14, -5), [True, True])], ids=str
)
def test_an_outlier_turns_adaline_from_either_side_and_logistic_only_from_the_wrong(corner, turns):
    def peers(points):
        return LinearRegression().fit(points, 2 * Y - 1), Peer(C=10, tol=1e-8).fit(points, Y)

    def angle(line):
        across, up = np.subtract(*line.ends())
        return np.degrees(np.arctan(up / across))

    lab = outlier_lab(PETALS, Y)
    points = move(lab, (2.2, 1.2), corner)
    lines = [line for line in lab.figure.axes[0].lines if isinstance(line, Boundary)]
    for line, peer in zip(lines, [*peers(points), *peers(PETALS.to_numpy())], strict=True):
        weights = peer.coef_.ravel()
        distances = (line.ends() @ weights + peer.intercept_) / np.hypot(*weights)
        assert distances == pytest.approx([0, 0], abs=0.02)
    for peer, sentence in zip(peers(points), lab.readout.splitlines(), strict=True):
        assert "w = ({:.2f}, {:.2f})".format(*peer.coef_.ravel()) in sentence
    for now, before, turned in zip(lines[:2], lines[2:], turns, strict=True):
        change = abs(angle(now) - angle(before))
        assert change > 30 if turned else change < 0.1


def test_the_outlier_lab_has_a_best_line_for_separable_samples(sweep):
    lab = outlier_lab(SEPALS, Y)
    assert lab.readout.endswith("; 0 of 100 wrong.")
    sweep(lab)


def test_the_outlier_lab_shows_samples_that_start_far_out():
    skewed = PETALS.copy()
    skewed.iloc[-1] = 1, 8
    assert outlier_lab(skewed, Y).figure.axes[0].viewLim.count_contains(skewed.to_numpy()) == 100
