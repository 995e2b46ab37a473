import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from helpers.plots.confusion import plot_confusion


def counts_drawn(ax):
    counts = np.zeros((len(ax.get_yticks()),) * 2, dtype=int)
    for text in ax.texts:
        column, row = text.get_position()
        counts[row, column] = int(text.get_text())
    return counts


def names(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


@pytest.mark.parametrize("labels", [[-1, 1], [True, False], ["猫", "犬", "鳥"], range(12)])
def test_rows_are_true_classes_and_columns_predicted_ones(labels):
    y, predicted = np.random.default_rng(0).choice(labels, size=(2, 200))
    ax = plot_confusion(pd.Series(y, dtype="category"), predicted)
    assert np.array_equal(counts_drawn(ax), confusion_matrix(y, predicted))
    assert names(ax) == [str(label) for label in sorted(labels)]
    assert ax.yaxis_inverted()


def test_classes_set_the_order_and_may_include_one_that_never_occurs():
    ax = plot_confusion([0, 0, 1], [0, 1, 1], classes=[1, 0, 2], class_names={2: "unseen"})
    assert counts_drawn(ax).tolist() == [[1, 0, 0], [1, 1, 0], [0, 0, 0]]
    assert names(ax) == ["1", "0", "unseen"]


def test_labels_stay_text_and_long_ones_stay_apart():
    labels = [r"$\bad{$", "x" * 60 + "1", "x" * 60 + "2"]
    ax = plot_confusion(labels, labels)
    ax.figure.canvas.draw()
    assert len(set(names(ax))) == 3
    assert max(map(len, names(ax))) <= 20


def test_many_classes_are_shaded_without_counts():
    ax = plot_confusion(range(40), range(40))
    shaded = (ax.collections[0].get_array() < 1).any(axis=2)
    assert np.array_equal(shaded, np.eye(40))
    assert not ax.texts


@pytest.mark.parametrize(
    ("predicted", "classes", "words"),
    [([0], None, "one predicted label for each"), ([0, 7], [0, 1], "label 7 is missing")],
)
def test_bad_input_is_named(predicted, classes, words):
    with pytest.raises(ValueError, match=words):
        plot_confusion([0, 1], predicted, classes=classes)
