from types import SimpleNamespace

import numpy as np
import pandas as pd

from course.lessons.your_own_data import figures
from helpers import GaussianNB
from helpers.plots.names import short_names

Y = pd.Series(list("bbbbbaa"), name="kind")


def texts(labels):
    return [label.get_text() for label in labels]


def test_long_names_stay_distinct_and_wide_letters_count_double():
    names = short_names(["start one finish", "start two finish", "あいうえおかき"], 9)
    assert list(names.values()) == ["star…nish", "star…nish (2)", "あい…かき"]


def test_bars_are_the_class_sizes_largest_first():
    ax = figures.plot_class_sizes(Y, ["a", "b"])
    assert [bar.get_width() for bar in ax.patches] == [5, 2]
    assert texts(ax.get_yticklabels()) == ["b", "a"]


def test_classes_without_a_bar_are_owned_up_to():
    ax = figures.plot_class_sizes(pd.Series(range(30), name="k"), [0, 1])
    assert f"{len(ax.patches)} largest of 30" in ax.get_xlabel()


def test_columns_show_quartiles_and_shares():
    X = pd.DataFrame({"x": [1, 2, 3, 4, 9, 0, np.nan], "c": list("ppppqqq")})
    numbers, categories = figures.plot_columns(X, Y).axes
    assert [line.get_xdata()[0] for line in numbers.lines] == [0, 3]
    whole, middle = (lines.get_segments()[0][:, 0].tolist() for lines in numbers.collections[2:])
    assert (whole, middle) == ([1, 9], [2, 4])
    areas = np.array([discs.get_sizes() for discs in categories.collections])
    np.testing.assert_allclose(areas / areas.max(), [[0, 1], [0.8, 0.2]])


def test_one_component_gives_each_class_a_line():
    ax = figures.plot_projection(pd.DataFrame({"first": np.arange(7.0)}), Y)
    assert ax.lines[0].get_xydata().tolist() == [[5, 0], [6, 0]]
    assert texts(ax.get_yticklabels()) == ["a", "b"]


def test_scores_show_folds_means_and_the_baseline():
    scores = pd.DataFrame({"majority": [0.4, 0.6], "model": [0.7, 0.9]})
    left, right = figures.plot_fold_scores(scores, scores / 2).axes
    assert right.lines[-1].get_xdata()[0] == 0.25
    folds, means, baseline = left.lines
    assert sorted(folds.get_xdata()[folds.get_ydata().round() == 1]) == [0.7, 0.9]
    np.testing.assert_allclose(means.get_xdata(), [0.5, 0.8])
    assert baseline.get_xdata()[0] == 0.5


def test_region_panels_name_their_models_and_share_a_legend():
    points = pd.DataFrame({"u": np.arange(7.0), "v": np.arange(7.0) % 3})
    figure = figures.plot_region_panels(
        dict.fromkeys("wxyz", GaussianNB().fit(points, Y)), points, Y
    )
    assert [ax.get_title() for ax in figure.axes] == list("wxyz")
    assert texts(figure.legends[0].get_texts()) == ["a", "b"]


def test_weights_are_ordered_by_size_and_keep_their_signs():
    model = SimpleNamespace(classes_=["a", "b"], coef_=np.array([[0.5, -2], [-0.5, 2]]))
    ax = figures.plot_weights(model, ["small", "large"])
    assert texts(ax.get_yticklabels()) == ["large", "small"]
    red, _, blue, _ = ax.collections[0].to_rgba(2.0)
    assert red > blue  # orange is positive, as in lesson 08
    assert texts(ax.texts) == ["−2.00", "+2.00", "+0.50", "−0.50"]
