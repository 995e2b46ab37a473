"""What holds for every model: scikit-learn's contract, any labels, any units, clear errors."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from helpers import (
    PCA,
    Adaline,
    GaussianNB,
    Learner,
    LogisticRegression,
    OneVsRest,
    Pairwise,
    Perceptron,
    SoftmaxRegression,
    load_dataset,
)
from helpers.models.adaline import batch_step, squared_error

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
BINARY = [Perceptron(), Adaline(), LogisticRegression(), Learner(batch_step)]
UNIT_FREE = [
    GaussianNB(),
    Perceptron(),
    Learner(batch_step, squared_error, epochs=60),
    Adaline(),
    LogisticRegression(),
    LogisticRegression(batch_size=1, epochs=50),
    SoftmaxRegression(),
    OneVsRest(Adaline()),
    Pairwise(LogisticRegression()),
]
CLASSIFIERS = [Perceptron(1.0), *UNIT_FREE]


def name_of(model):
    return re.sub(r" at 0x\w+|\s+", "", repr(model))  # the same in every process


each_classifier = pytest.mark.parametrize("model", CLASSIFIERS, ids=name_of)


def blobs(seed=0):
    y = np.arange(40) % 2
    return np.random.default_rng(seed).normal(size=(40, 2)) + 1.5 * y[:, None], y


def scores(model, X):
    return getattr(model, "decision_function", getattr(model, "predict_proba", None))(X)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("model", [PCA(), *CLASSIFIERS], ids=name_of)
def test_check_estimator(model):
    check_estimator(model)


@each_classifier
@pytest.mark.parametrize(
    "names", [(-1, 1), (1, 2), (False, True), (0.0, 3.0), ("no", "yes"), ("きのこ", "たけのこ")]
)
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_any_labels_give_the_same_model_and_come_back(model, names, container):
    X, y = blobs()
    reference = clone(model).fit(X, y)
    fitted = clone(model).fit(X, container([names[k] for k in y]))
    np.testing.assert_array_equal(scores(fitted, X), scores(reference, X))
    predicted = fitted.predict(X).tolist()
    assert predicted == [names[k] for k in reference.predict(X)]
    assert type(predicted[0]) is type(names[0])


@each_classifier
@given(seed=st.integers(0, 999), names=st.sets(st.text("abc$_ 花", max_size=3), min_size=2))
def test_relabelling_in_any_order_changes_no_prediction(model, seed, names):
    X, y = blobs(seed)
    names = np.random.default_rng(seed).permutation(sorted(names))
    expected = names[clone(model).fit(X, y).predict(X)]
    np.testing.assert_array_equal(clone(model).fit(X, names[y]).predict(X), expected)


@pytest.mark.parametrize("model", UNIT_FREE, ids=name_of)
@given(seed=st.integers(0, 999), powers=st.tuples(st.integers(-9, 9), st.integers(-9, 9)))
def test_units_and_origin_change_nothing(model, seed, powers):
    X, y = blobs(seed)
    moved = (X + [100, -7]) * 10.0 ** np.array(powers)
    expected = scores(clone(model).fit(X, y), X)
    np.testing.assert_allclose(scores(clone(model).fit(moved, y), moved), expected, atol=1e-4)


@each_classifier
def test_layout_and_dtype_do_not_matter(model):
    X, y = blobs()
    table = pd.DataFrame({"size": X[:, 0], "dummy": X[:, 1] > 0, "count": y * 2 + (X[:, 0] > 1)})
    matrix = np.ascontiguousarray(table.to_numpy(dtype=float))
    expected = scores(clone(model).fit(matrix, y), matrix)
    strided = np.repeat(matrix, 2, axis=1)[:, ::2]
    for form in [table, table.convert_dtypes(), np.asfortranarray(matrix), strided, list(matrix)]:
        np.testing.assert_allclose(scores(clone(model).fit(form, y), form), expected, atol=1e-8)


@each_classifier
@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([[1, 2], [3, np.nan]], [0, 1], "NaN.*row 1, column 1.*dropna"),
        (pd.DataFrame({"mass": [None, 2]}, dtype="Int64"), [0, 1], "row 0, column 'mass'"),
        (pd.DataFrame({"a": [1, 2], "sex": ["f", "m"]}), [0, 1], r"\['sex'\].*get_dummies"),
        ([[1], [2]], ["a", "a"], r"only one class, \['a'\]"),
        ([[1], [2], [3]], [0, 1], "3 rows but y has 2 labels"),
        ([[1], [2]], ["a", None], "row 1 has no label"),
        ([[1], [2]], ["a", np.nan], "row 1 has no label"),
        ([[1], [2]], [0.5, 1.7], "regression"),
        ([1.0, 2.0], [0, 1], "[Rr]eshape"),
    ],
)
def test_bad_data_is_explained(model, X, y, words):
    with pytest.raises(ValueError, match=words):
        clone(model).fit(X, y)


@pytest.mark.parametrize("model", BINARY, ids=name_of)
def test_three_classes_to_a_binary_model(model):
    with pytest.raises(
        ValueError, match=rf"y has 3.*OneVsRest\({type(model).__name__}\((step)?\)\)"
    ):
        clone(model).fit(*load_dataset("iris"))


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (Adaline(learning_rate=0), "learning_rate"),
        (Adaline(learning_rate="0.1"), "learning_rate"),
        (Adaline(learning_rate=np.nan), "learning_rate"),
        (Adaline(epochs=2.5), "epochs"),
        (Adaline(batch_size=0), "batch_size"),
        (Adaline(l2=-1), "l2"),
        (Adaline(tol=-1), "tol"),
        (Adaline(init=[1, 2]), "init"),
        (Adaline(init="zeros"), "init"),
        (Perceptron(order="shufle"), "order"),
        (Perceptron(random_state=-1), "random_state"),
        (GaussianNB(priors=[0.5, 0.6]), "priors"),
        (GaussianNB(priors=[1]), "priors"),
        (OneVsRest(Adaline), "estimator"),
        (OneVsRest(Adaline(), rule="vote"), "rule"),
        (Learner(None), "step"),
        (Learner(dict), "step"),
        (Learner(batch_step, loss=0.5), "loss"),
        (Learner(batch_step, targets=(1, 1)), "targets"),
        (PCA(n_components=0), "n_components"),
    ],
)
def test_a_bad_hyperparameter_is_named(model, name):
    with pytest.raises(ValueError, match=f"^{name} must be .*; got"):
        model.fit(*blobs())


@each_classifier
def test_a_failed_fit_leaves_the_model_unfitted(model):
    model = clone(model)
    with pytest.raises(ValueError, match="one class"):
        model.fit([[1], [2]], [0, 0])
    with pytest.raises(NotFittedError):
        model.predict([[1]])


def test_reordered_columns_are_refused():
    X, y = load_dataset("iris")
    with pytest.raises(ValueError, match="same order"):
        GaussianNB().fit(X, y).predict(X.iloc[:, ::-1])


def test_parallel_grid_search_and_pickle():
    X, y = load_dataset("wine")
    pipeline = make_pipeline(StandardScaler(), PCA(), SoftmaxRegression())
    search = GridSearchCV(pipeline, {"pca__n_components": [1, 2]}, n_jobs=2).fit(X, y)
    assert search.best_params_ == {"pca__n_components": 2}
    best = search.best_estimator_
    restored = pickle.loads(pickle.dumps(best))
    np.testing.assert_array_equal(restored.predict_proba(X), best.predict_proba(X))
    np.testing.assert_array_equal(restored[-1].history_.loss, best[-1].history_.loss)
