import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA as Reference

from course.lessons.data_and_pca.figures import (
    plot_components,
    plot_explained_variance,
    plot_shadows,
)
from helpers import PCA, load_dataset

IRIS, SPECIES = load_dataset("iris")


def test_shadows_fall_at_right_angles_on_the_line_through_the_mean():
    X = pd.DataFrame([[2, 1], [1, 2], [-1, -2], [-2, -1]]) + 10
    ax = plot_shadows(X, ["a", "a", "b", "b"], [-3, -3])
    shadows = {line.get_label(): line.get_xydata() for line in ax.get_legend_handles_labels()[0]}
    assert np.allclose(shadows["a"], 11.5) and np.allclose(shadows["b"], 8.5)
    assert ax.get_title() == "At 45°, the variance is 4.50"
    assert ax.get_aspect() == 1


def test_the_components_match_scikit_learn():
    ax = plot_components(PCA(4).fit(IRIS), IRIS, SPECIES)
    drawn = np.vstack([line.get_xydata() for line in ax.lines])
    assert np.allclose(drawn, Reference(2).fit_transform(IRIS))
    assert "92.5%" in ax.get_xlabel() and "5.3%" in ax.get_ylabel()


def test_the_bars_are_the_shares_of_the_variance():
    bars = plot_explained_variance(PCA(4).fit(IRIS)).patches
    expected = Reference().fit(IRIS).explained_variance_ratio_
    assert [bar.get_height() for bar in bars] == pytest.approx(expected)
