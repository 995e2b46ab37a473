import numpy as np
import pytest
from sklearn.decomposition import PCA

from course.lessons.data_and_pca.labs import projection_lab
from helpers import load_dataset

IRIS, SPECIES = load_dataset("iris")
PETALS = IRIS.iloc[:, 2:]


def pull(lab, handle, ax, point):
    across, up = (ax.transData + lab.figure.transFigure.inverted()).transform(point)
    lab.inputs.apply({"handle": handle, "to": [across, 1 - up]})
    return lab.set().values


@pytest.fixture(scope="module")
def lab():
    return projection_lab(PETALS, SPECIES)


def variance_at(lab, angle):
    return lab.set(angle=angle).figure.axes[1].lines[1].get_ydata()[0]


def test_every_control_works_at_both_ends(lab, sweep):
    sweep(lab)


def test_the_axes_give_the_variances_of_the_features(lab):
    assert [variance_at(lab, 0), variance_at(lab, 90)] == pytest.approx(list(PETALS.var(ddof=0)))


def test_perpendicular_directions_share_the_total_variance(lab):
    assert variance_at(lab, 30) + variance_at(lab, 120) == pytest.approx(PETALS.var(ddof=0).sum())


def test_the_curve_peaks_at_the_revealed_answer(lab):
    run, rise = PCA(1).fit(PETALS).components_[0]
    expected = np.degrees(np.arctan(rise / run))
    curve, _marker, answer = lab.figure.axes[1].lines
    assert curve.get_ydata().argmax() == round(expected) == curve.get_ydata().argmin() - 90
    assert "PCA" not in lab.set(reveal=False).readout and not answer.get_visible()
    assert f"{expected:.1f}°" in lab.set(reveal=True).readout and answer.get_visible()


def test_either_end_turns_the_line_and_the_dot_slides_along_the_curve(lab):
    plane, graph = lab.figure.axes
    centre = PETALS.mean().to_numpy()
    assert pull(lab, 0, plane, np.add(centre, (2, 2)))["angle"] == 45
    assert pull(lab, 1, plane, np.add(centre, (1, -1)))["angle"] == 135
    assert pull(lab, 2, graph, (100, 3))["angle"] == 100


def test_four_columns_are_refused():
    with pytest.raises(ValueError, match="two columns, not 4"):
        projection_lab(IRIS, SPECIES)
