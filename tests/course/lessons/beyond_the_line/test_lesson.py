"""The numbers and claims in the prose of lesson 13, from the code of its own cells."""

from types import SimpleNamespace

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression as Peer
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from course.lessons.beyond_the_line import figures
from course.locations import NOTEBOOKS
from helpers import Perceptron
from helpers.models.adaline import Adaline
from helpers.models.logistic import cross_entropy


@pytest.fixture(scope="module")
def lesson():
    cells = nbformat.read(NOTEBOOKS / "13_beyond_the_line.ipynb", 4).cells
    variables = {}
    for source in [cell.source for cell in cells if cell.cell_type == "code"][1:]:
        if not source.startswith("labs."):
            exec(source, variables)
            variables["show"] = lambda name, caption: plt.close()
    return SimpleNamespace(**variables)


def test_the_product_solves_xor(lesson):
    assert [*lesson.solved.coef_[0], *lesson.solved.intercept_] == [0, 0, -4, 0]


def peer_errors(lesson, features, l2):
    peer = Peer(C=1 / (l2 * 60), solver="newton-cholesky", tol=1e-10, max_iter=500)
    peer.fit(features(lesson.X_train), lesson.y_train)
    sets = (lesson.X_train, lesson.y_train), (lesson.X_valid, lesson.y_valid)
    return [1 - peer.score(features(X), y) for X, y in sets]


@pytest.mark.parametrize(("degree", "quoted"), [(3, [0.05, 0.084]), (10, [0, 0.14])])
def test_the_errors_of_the_polynomials(lesson, degree, quoted):
    features = PolynomialFeatures(degree, include_bias=False).fit_transform
    assert lesson.polynomial(lesson.X_train, degree) == pytest.approx(features(lesson.X_train))
    assert peer_errors(lesson, features, 1e-6) == pytest.approx(quoted)


def test_the_middle_width_is_best_and_the_narrow_one_overfits(lesson):
    wide, middle, narrow = (
        peer_errors(lesson, lambda X, s=s: rbf_kernel(X, lesson.X_train, gamma=0.5 / s**2), 1e-4)
        for s in lesson.widths
    )
    assert middle[1] == pytest.approx(0.064)
    assert min(wide) > 0.15 and narrow[0] == 0 and narrow[1] > 0.2
    bell = lesson.radial([[0], [2], [6]], [[0]], 2).ravel()
    assert bell == pytest.approx([1, 0.61, 0.01], abs=0.005)


def test_the_widest_margin_on_the_petals(lesson):
    found = [*lesson.w_widest, lesson.b_widest, lesson.widest]
    assert found == pytest.approx([1.2941, 0.8235, -3.7882, 0.6519], abs=5e-5)
    petals = lesson.petals.to_numpy()
    assert cdist(petals[:50], petals[50:]).min() == pytest.approx(2 * lesson.widest)
    ax = figures.plot_margin(lesson.w_widest, lesson.b_widest, lesson.petals, lesson.y, {})
    (rings,) = [line for line in ax.lines if line.get_label() == "support vectors"]
    assert rings.get_xydata().tolist() == [[1.9, 0.4], [3.0, 1.1]]


def test_centring_changes_gamma_and_not_the_margin(lesson):
    for X, gamma in (lesson.sepals, 0.052), (lesson.sepals - lesson.sepals.mean(), 0.121):
        hard = SVC(kernel="linear", C=1e6, tol=1e-6).fit(X, lesson.y)
        margin = lesson.margin(hard.coef_[0], hard.intercept_[0], X, lesson.y)
        assert margin == pytest.approx(0.1216, abs=5e-5)
        # γ is the widest margin between the signed samples and their mirror images.
        signed = lesson.y[:, None] * np.column_stack([X, np.ones(100)])
        hard.fit(np.vstack([signed, -signed]), np.repeat([1, -1], 100))
        assert 1 / np.linalg.norm(hard.coef_) == pytest.approx(gamma, abs=5e-4)


def test_the_learner_reaches_the_minimum_of_the_hinge_loss(lesson):
    for model, tolerance in (lesson.exact, 5e-5), (lesson.svm, 2e-3):
        w, b = model.coef_[0], model.intercept_[0]
        assert w == pytest.approx([1.4935, 1.5369], abs=tolerance)
        assert lesson.svm_loss(w, b, lesson.X_std, lesson.y) == pytest.approx(0.14660, abs=1e-5)


def test_the_rings_of_our_svm_are_the_exact_support_vectors(lesson):
    view = figures.MarginView(plt.gca(), lesson.overlapping, lesson.y, {})
    view.set_line(lesson.svm.coef_[0], lesson.svm.intercept_[0])
    assert view.rings.get_xydata() == pytest.approx(lesson.X_std[np.sort(lesson.support)])


@pytest.mark.parametrize("label", [-1, 1])
def test_the_table_of_losses_is_that_of_the_earlier_models(lesson, label):
    z = label * lesson.signed
    assert lesson.losses["logistic"] == pytest.approx(cross_entropy(z, (label + 1) / 2))
    assert lesson.losses["ADALINE"] == pytest.approx(Adaline.sample_loss(z, label))
    assert lesson.hinge(label * np.array([2, 0.4, -1]), label) == pytest.approx([0, 0.6, 2])


def test_the_count_of_cubic_features():
    cubic = PolynomialFeatures(3, include_bias=False).fit(np.zeros((1, 57)))
    assert cubic.n_output_features_ == 34_219


def test_the_kernel_perceptron_is_the_perceptron_on_a_square_root_of_the_gram_matrix(lesson):
    values, vectors = np.linalg.eigh(lesson.G)
    features = vectors * np.sqrt(values.clip(0))
    ordinary = Perceptron(1.0, order="cyclic").fit(features, lesson.y_train)
    assert ordinary.converged_ and ordinary.n_updates_ == lesson.counts.sum()
    assert ordinary.coef_[0] == pytest.approx(lesson.counts * lesson.y_train @ features, abs=1e-6)


def test_with_one_kernel_the_svm_beats_the_perceptron(lesson):
    perceptron, svm = (predict(lesson.X_valid) for predict in lesson.predictors.values())
    peer = SVC(C=1 / 0.6, gamma=2, tol=1e-6).fit(lesson.X_train, lesson.y_train)
    assert (svm == peer.predict(lesson.X_valid)).all()
    assert [(guess != lesson.y_valid).sum() for guess in (perceptron, svm)] == [78, 63]


def test_the_svm_wins_with_most_other_seeds(lesson):
    wins = 0
    for seed in range(2, 12):
        X, crescent = make_moons(1060, noise=0.25, random_state=seed)
        kernel, y = lesson.radial(X, X[:60], 0.5), 2 * crescent - 1
        alpha, b = lesson.kernel_perceptron(kernel[:60], y[:60], epochs=1000)
        perceptron = np.mean(np.sign(kernel[60:] @ (alpha * y[:60]) + b) == y[60:])
        wins += SVC(C=1 / 0.6, gamma=2).fit(X[:60], y[:60]).score(X[60:], y[60:]) > perceptron
    assert wins >= 7


def test_the_last_exercise_gives_nearly_the_regions_of_svc(lesson):
    alpha, b = lesson.exercises.kernel_svm.solution(lesson.G, lesson.y_train, 0.01, 0.1, 3000)
    scores = lesson.kernel(lesson.X_valid) @ (alpha * lesson.y_train) + b
    assert np.mean(np.sign(scores) == lesson.predictors["Kernel SVM"](lesson.X_valid)) > 0.98
