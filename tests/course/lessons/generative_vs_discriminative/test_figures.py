import numpy as np
import pandas as pd
import pytest

from course.common.folds import plot_folds
from course.lessons.generative_vs_discriminative.figures import (
    plot_learning_curves,
    plot_prior_shift,
)


def test_each_fold_lies_in_its_models_row():
    (ax,) = plot_folds(pd.DataFrame({("iris", "b"): [0.9, 1.0], ("iris", "a"): [0.5, 0.7]}))
    names = [label.get_text() for label in ax.get_yticklabels()]
    folds, means = ({x: names[round(y)] for x, y in line.get_xydata()} for line in ax.lines)
    assert folds == {0.9: "b", 1.0: "b", 0.5: "a", 0.7: "a"}
    assert means == {0.95: "b", 0.6: "a"}


def test_a_learning_curve_is_the_mean_with_one_standard_error():
    errors = pd.DataFrame({"model": [0.2, 0.4, 0.1, 0.1]}, index=[10, 10, 50, 50])
    (ax,) = plot_learning_curves({"data": errors}, {"data": [0.05]})
    assert ax.lines[0].get_xydata() == pytest.approx(np.array([[10, 0.3], [50, 0.1]]))
    band = ax.collections[0].get_paths()[0].vertices
    assert set(band[band[:, 0] == 10, 1].round(6)) == {0.2, 0.4}
    assert ax.lines[1].get_ydata() == [0.05, 0.05]


def test_the_class_whose_probability_is_drawn_lies_on_top():
    ax = plot_prior_shift([0, 9], {"p": [0, 1]}, pd.Series([8, 1], name="size"), ["sick", "fine"])
    assert ax.get_ylabel() == "P(sick)"
    assert ax.lines[1].get_xydata().tolist() == [[8, 1.06]]
