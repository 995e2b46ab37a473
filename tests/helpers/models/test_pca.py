import numpy as np
import pytest
from sklearn import decomposition
from sklearn.preprocessing import scale

from helpers import PCA, load_dataset


@pytest.mark.parametrize(
    ("name", "prepare", "ratios"),
    [
        ("iris", np.asarray, [0.9246, 0.0531]),
        ("wine", np.asarray, [0.9981, 0.0017]),
        ("wine", scale, [0.3620, 0.1921]),
    ],
)
def test_explained_variance(name, prepare, ratios):
    pca = PCA().fit(prepare(load_dataset(name)[0]))
    assert pca.explained_variance_ratio_ == pytest.approx(ratios, abs=5e-5)


@pytest.mark.parametrize("shape", [(3, 10), (10, 10), (50, 4), (20_000, 5)])
@pytest.mark.parametrize("offset", [0, 1e7])
def test_agrees_with_the_svd_of_scikit_learn(shape, offset):
    X = np.random.default_rng(0).normal(size=shape) * np.arange(1, shape[1] + 1) + offset
    ours, theirs = PCA().fit(X), decomposition.PCA(2, svd_solver="full").fit(X)
    np.testing.assert_allclose(ours.components_, theirs.components_, atol=1e-7)
    np.testing.assert_allclose(ours.explained_variance_, theirs.explained_variance_, rtol=1e-7)
    np.testing.assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-5)
    assert all(axis[np.abs(axis).argmax()] > 0 for axis in ours.components_)


def test_all_components_lose_nothing():
    X, _ = load_dataset("iris")
    pca = PCA(None).fit(X)
    np.testing.assert_allclose(pca.inverse_transform(pca.transform(X)), X)


def test_constant_data_explains_nothing():
    assert PCA().fit(np.full((7, 2), 0.1)).explained_variance_ratio_.tolist() == [0, 0]


def test_too_many_components():
    with pytest.raises(ValueError, match="cannot find 5 component.*4 feature"):
        PCA(5).fit(load_dataset("iris")[0])
