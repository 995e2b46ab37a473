import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from course.lessons.softmax_regression.figures import (
    plot_misread,
    plot_probability_maps,
    plot_steps,
    plot_training_at,
    plot_weight_pictures,
)
from helpers import SoftmaxRegression, load_dataset, use_theme

IRIS, SPECIES = load_dataset("iris")
X = (IRIS - IRIS.mean()).iloc[:, 2:]


def fit(epochs):
    return SoftmaxRegression(0.5, epochs, tol=None).fit(X, SPECIES)


def test_the_bars_are_as_high_as_their_labels_say():
    steps = np.array([[2, -1], [7.39, 0.368], [0.953, 0.047]])
    for ax, values in zip(plot_steps(*steps), steps, strict=True):
        assert [bar.get_height() for bar in ax.patches] == list(values)
        assert [float(text.get_text().replace("−", "-")) for text in ax.texts] == list(values)


def test_a_frame_shows_the_model_that_had_stopped_at_its_epoch():
    model, short = fit(200), fit(3)
    left, right = plot_training_at(model, X, SPECIES, 3)
    (regions,) = [artist for artist in left.artists if hasattr(artist, "outlines")]
    for k, outline in regions.outlines.items():
        assert np.array_equal(outline.contains_points(X), short.predict(X) == short.classes_[k])
    assert right.lines[-1].get_xydata()[0] == pytest.approx([3, short.loss(X, SPECIES)])
    assert np.array_equal(model.coef_, model.history_.weights[-1])


def test_the_axes_hold_still_from_frame_to_frame():
    def view(epoch):
        axes = plot_training_at(fit(200), X, SPECIES, epoch)
        axes[0].figure.canvas.draw()
        return np.ravel([[ax.bbox.bounds, ax.viewLim.bounds] for ax in axes])

    assert view(1) == pytest.approx(view(200), abs=0.01)


def test_each_map_has_its_contours_where_its_class_has_that_probability():
    model = fit(200)
    for k, ax in enumerate(plot_probability_maps(model, X, SPECIES)):
        assert model.classes_[k] in ax.get_title()
        contours = ax.collections[1]
        for level, path in zip(contours.levels, contours.get_paths(), strict=True):
            found = softmax(path.vertices @ model.coef_.T + model.intercept_, axis=1)[:, k]
            assert found == pytest.approx(level, abs=0.01)
        assert len(contours.get_paths()[1].vertices) > 10


@pytest.mark.parametrize("theme", ["slides", "print"])
def test_the_weight_pictures_are_upright_and_tell_the_signs_apart(theme):
    use_theme(theme)
    pixels, digit = load_dataset("digits")
    model = SoftmaxRegression(l2=0.1).fit(pixels, digit)
    ax = plot_weight_pictures(model)
    for picture, weights in zip(
        ax.collections, pd.DataFrame(model.coef_, columns=pixels.columns).iloc, strict=True
    ):
        assert picture.get_array()[2, 5] == weights["pixel_2_5"]
        assert picture.norm(0) == 0.5
    assert ax.yaxis_inverted()
    assert np.abs(np.subtract(picture.cmap(0.0), picture.cmap(1.0))).max() > 0.5


def test_only_misread_pictures_are_shown():
    pictures = np.arange(3 * 64).reshape(3, 64)
    right = plot_misread(pictures, [1, 8, 7], [1, 3, 7])[1]
    assert [text.get_text() for text in right.texts] == ["8 → 3"]
    assert np.array_equal(right.collections[0].get_array().ravel(), pictures[1])
    assert plot_misread(pictures, [1, 8, 7], [1, 8, 7])[1].get_title() == "No mistakes"


@pytest.mark.parametrize(("n_classes", "n_maps"), [(2, 2), (5, 5), (12, 10)])
def test_any_number_of_classes_gets_its_maps(n_classes, n_maps):
    labels = np.arange(150) % n_classes
    names = {k: f"kind {k}" for k in range(n_classes)}
    axes = plot_probability_maps(SoftmaxRegression().fit(X, labels), X, labels, names)
    figure = axes[0].figure
    assert [ax.get_title() for ax in figure.axes] == [f"P(kind {k})" for k in range(n_maps)]
    assert ("first 10" in figure.get_supxlabel()) == (n_classes > n_maps)
