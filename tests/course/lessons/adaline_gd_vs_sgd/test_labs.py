import numpy as np
import pytest
from scipy import special
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from course.common.example import choose_example
from course.lessons.adaline_gd_vs_sgd.exercises import huber_step
from course.lessons.adaline_gd_vs_sgd.labs import descent_lab
from helpers import Adaline, Learner, load_dataset
from helpers.models import logistic
from helpers.models.adaline import batch_step, squared_error
from helpers.plots.boundary import Boundary

X, Y = load_dataset("iris")[0].iloc[50:, 2:], np.repeat([-1, 1], 50)


@pytest.fixture
def lab():
    return descent_lab(X, Y)


def texts(lab):
    return " ".join(t.get_text() for ax in lab.figure.axes for t in ax.texts if t.get_visible())


def test_every_control_at_both_ends(lab, sweep):
    sweep(lab)


def test_the_three_panels_arrive_at_least_squares_together(lab):
    data, plane, losses, _gauge = lab.set(learning_rate=1.0, epochs=200).figure.axes
    peer = LinearRegression().fit(X.to_numpy(), Y)
    boundary = next(line for line in data.lines if isinstance(line, Boundary))
    assert peer.predict(boundary.ends()) == pytest.approx([0, 0], abs=1e-6)
    assert plane.lines[-1].get_xydata()[0] == pytest.approx(peer.coef_ * X.std(ddof=0).to_numpy())
    lowest = np.mean((peer.predict(X.to_numpy()) - Y) ** 2) / 2
    assert losses.lines[-1].get_xydata()[-1] == pytest.approx([200, lowest])


@pytest.mark.parametrize(
    ("standardise", "under", "over", "limit"),
    [(True, 1.0, 1.2, "1.1"), (False, 0.06, 0.2, "0.0698")],
)
def test_divergence_is_explained_in_the_picture(lab, standardise, under, over, limit):
    assert texts(lab.set(standardise=standardise, learning_rate=under)) == f"stable limit {limit}"
    assert "Diverged" in texts(lab.set(learning_rate=over))
    assert "over the stable limit" in lab.readout


def test_a_run_that_overflows_at_once_still_shows_its_loss_rising(lab):
    lab.set(learning_rate=3.0, batch_size=1, standardise=False)
    losses = lab.figure.axes[2]
    assert losses.lines[-1].get_ydata()[-1] > losses.get_ylim()[1]
    assert "accuracy" not in lab.readout


def test_a_short_last_batch_lowers_the_limit(lab):
    assert (
        "over the stable limit" in lab.set(learning_rate=1.08, batch_size=99, epochs=1000).readout
    )


def test_raw_features_need_a_thousand_epochs(lab):
    assert "Loss 0.148" in lab.set(standardise=False, learning_rate=0.06, epochs=1000).readout


def test_a_long_path_is_thinned_but_keeps_its_end(lab):
    *_, path, end = lab.set(batch_size=1, epochs=1000, learning_rate=0.01).figure.axes[1].lines
    assert len(path.get_xydata()) < 2000
    assert end.get_xydata()[0] == pytest.approx([0.32, 0.56], abs=0.05)


def test_the_contours_follow_the_bias(lab):
    plane = lab.set(standardise=False, learning_rate=0.06, epochs=300).figure.axes[1]
    inputs, weights = np.column_stack([X, np.ones(100)]), np.array([0.6, -0.8, 0])
    for _ in range(300):
        weights -= 0.06 * inputs.T @ (inputs @ weights - Y) / 100
    points = plane.lines[0].get_xydata()
    ring = points[: np.isnan(points[:, 0]).argmax()]
    losses = np.mean((ring @ inputs[:, :2].T + weights[2] - Y) ** 2, axis=1) / 2
    assert losses == pytest.approx(losses.mean(), rel=0.05)


@pytest.mark.parametrize("epochs", [24, 38, 59])
def test_noisy_sgd_has_one_verdict_and_its_whole_path(lab, epochs):
    lab.set(batch_size=1, learning_rate=0.5, epochs=epochs)
    assert "Expect noise" in lab.readout and "Diverged" not in texts(lab)
    run = Adaline(0.5, epochs, 1, init=[0.6, -0.8, 0], tol=None).fit(scale(X), Y)
    drawn = lab.figure.axes[1].lines[3].get_xydata()
    assert len(drawn) > 1000 and drawn[-1] == pytest.approx(run.coef_[0])


def test_text_labels_give_the_same_run(lab):
    assert descent_lab(X, np.repeat(["no", "yes"], 50)).readout == lab.readout


def test_a_learner_drives_the_lab(lab, sweep):
    own = descent_lab(X, Y, model=Learner(batch_step, squared_error))
    for ours, theirs in zip(
        own.figure.axes[1].lines[1:], lab.figure.axes[1].lines[1:], strict=True
    ):
        np.testing.assert_allclose(ours.get_xydata(), theirs.get_xydata(), atol=1e-6)
    sweep(own)
    sweep(descent_lab(X, Y, model=Learner(logistic.batch_step, targets=(0, 1))))


@pytest.mark.parametrize(("dataset", "rate"), [("wine", 1e-7), ("penguins", 1e-5)])
def test_raw_features_of_any_size_have_a_stable_rate_and_a_visible_loss(dataset, rate, sweep):
    example = choose_example(dataset)
    lab = descent_lab(example.X, example.targets())
    lab.set(standardise=False, batch_size=1, learning_rate=rate)
    _data, plane, losses, gauge = lab.figure.axes
    assert "under the limit" in lab.readout and gauge.get_xlim()[0] < rate
    assert losses.lines[-1].get_ydata().max() < losses.get_ylim()[1]
    assert plane.viewLim.count_contains([line.get_xydata()[0] for line in plane.lines[1:3]]) == 2
    sweep(lab)


def test_the_huber_step_does_not_run_away_over_adalines_limit():
    def huber(z, y):
        return special.huber(1, z - y)

    lab = descent_lab(X, Y, model=Learner(huber_step.solution, huber))
    assert lab.set(learning_rate=3.0, epochs=100).readout.startswith("Loss")


def test_a_batch_of_99_has_the_limit_of_sgd(lab):
    assert texts(lab.set(batch_size=99)) == texts(lab.set(batch_size=1)) == "stable limit 0.22"


def pull(lab, handle, place):
    """Drag a handle to a place given in the units of its axes."""
    lab.set(**lab.inputs.handles[handle].drag(*place))
    return lab.figure.axes[1].lines[3].get_xydata()


def test_the_pointer_sets_the_rate_of_the_first_step(lab):
    gradient = scale(X).T @ (scale(X) @ [0.6, -0.8] - Y) / 100
    assert pull(lab, 0, (0.5, 0.5))[1] == pytest.approx([0.6, -0.8] - 0.5 * gradient)


def test_a_start_on_an_axis_of_the_contours_goes_straight_and_the_steep_one_is_quickest(lab):
    star, bends, left = LinearRegression().fit(scale(X), Y).coef_, {}, {}
    for name, away in {"steep": (-0.5, -0.5), "flat": (0.5, -0.5), "between": (0, -0.7)}.items():
        path = pull(lab, 1, star + away) - star
        assert path[0] == pytest.approx(away, abs=0.01)
        bends[name], left[name] = np.abs(path @ [away[1], -away[0]]).max(), np.hypot(*path[10])
    assert max(bends["steep"], bends["flat"]) < 0.01 and bends["between"] > 0.1
    assert left["steep"] < 0.02 and min(left["flat"], left["between"]) > 0.3
