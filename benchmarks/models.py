"""The models against scikit-learn and mlxtend, on the same data for the same epochs."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from mlxtend import classifier as mlxtend
from sklearn import decomposition, linear_model, multiclass, naive_bayes
from sklearn.base import clone
from sklearn.metrics import log_loss

import helpers
from benchmarks.race import print_header, race, seconds

RATE = 0.002
ROWS_PER_BATCH = 50
SOLVERS = ("lbfgs", "newton-cg", "newton-cholesky")  # the last is far too slow on wide tables


class Size(NamedTuple):
    rows: int
    columns: int
    epochs: int
    layout: str = "array"

    def __str__(self) -> str:
        return f"{self.rows:,}x{self.columns}" + (
            "" if self.layout == "array" else f" {self.layout}"
        )


SIZES = [
    Size(150, 2, 100),
    Size(333, 4, 100),
    Size(7_000, 13, 20),
    Size(200_000, 50, 5),
    Size(3_000, 7, 50, "DataFrame, text labels"),
    Size(40_000, 33, 10, "Fortran order"),
]


def make_data(size: Size, n_classes: int = 2) -> tuple[Any, Any]:
    """Return overlapping classes, so that no perceptron stops early."""
    rng = np.random.default_rng(0)
    y = rng.permutation(size.rows) % n_classes
    centres = rng.normal(size=(n_classes, size.columns))
    centres -= centres.mean(axis=0)
    centres *= 1.5 / np.linalg.norm(centres, axis=1, keepdims=True)
    X = rng.normal(size=(size.rows, size.columns)) + centres[y]
    if size.layout.startswith("DataFrame"):
        return pd.DataFrame(X).add_prefix("feature "), "class " + pd.Series(y).astype(str)
    return (np.asfortranarray(X) if size.layout.startswith("Fortran") else X), y


def learners(epochs: int) -> dict[str, tuple[Any, Any]]:
    """Return our three per-sample learners, each with scikit-learn's version of the same rule."""
    ours: dict = {"learning_rate": RATE, "epochs": epochs, "batch_size": 1, "tol": None}
    run = {"max_iter": epochs, "tol": None, "random_state": 0}
    sgd = partial(linear_model.SGDClassifier, penalty=None, learning_rate="constant", eta0=RATE)
    return {
        "Perceptron": (helpers.Perceptron(1.0, epochs), linear_model.Perceptron(**run)),
        "ADALINE, SGD": (helpers.Adaline(**ours), sgd("squared_error", **run)),
        "Logistic, SGD": (helpers.LogisticRegression(**ours), sgd("log_loss", **run)),
    }


def same_scores_unshuffled(X: Any, y: Any, ours: Any, theirs: Any) -> bool:
    """The two shuffle differently, so compare what they learn from the rows in order."""
    inner = "estimator__" if hasattr(ours, "estimator") else ""
    ours = clone(ours).set_params(**{f"{inner}order": "cyclic"}).fit(X, y)
    theirs = clone(theirs).set_params(**{f"{inner}shuffle": False}).fit(X, y)
    return np.allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-6)


def same_accuracy(X: Any, y: Any, within: float, ours: Any, theirs: Any) -> bool:
    """mlxtend always shuffles and starts from random weights, so compare accuracies."""
    return abs(ours.score(X, y) - theirs.score(X, y)) <= within


def race_fits(
    name: str, size: Size, pair: tuple, data: tuple, agree: Callable[..., bool], target: float
) -> None:
    ours, theirs = (partial(model.fit, *data) for model in pair)
    race([name, str(size)], ours, theirs, agree, target)


def per_sample_against_scikit_learn(size: Size) -> None:
    data = make_data(size)
    for name, pair in learners(size.epochs).items():
        race_fits(name, size, pair, data, partial(same_scores_unshuffled, *data), 2)


def per_sample_against_mlxtend(size: Size) -> None:
    # mlxtend takes seconds for one large epoch, and accepts neither DataFrames nor text labels.
    epochs = size.epochs if size.rows < 1000 else max(1, 30_000 // size.rows)
    data = make_data(size)
    run = {"eta": RATE, "epochs": epochs, "random_seed": 0}
    peers = [
        mlxtend.Perceptron(**run),
        mlxtend.Adaline(**run, minibatches=size.rows),
        mlxtend.LogisticRegression(**run, minibatches=size.rows),
    ]
    for (name, (ours, _)), peer in zip(learners(epochs).items(), peers, strict=True):
        agree = partial(same_accuracy, *data, 0.1 if name == "Perceptron" else 0.02)
        race_fits(name, size, (ours, peer), data, agree, 100)


def batches_against_mlxtend(size: Size) -> None:
    kinds = [
        ("ADALINE", helpers.Adaline, mlxtend.Adaline, 2),
        ("Logistic", helpers.LogisticRegression, mlxtend.LogisticRegression, 2),
        ("Softmax, 3 classes", helpers.SoftmaxRegression, mlxtend.SoftmaxRegression, 3),
        ("Softmax, 10 classes", helpers.SoftmaxRegression, mlxtend.SoftmaxRegression, 10),
    ]
    for name, Ours, Theirs, n_classes in kinds:
        data = make_data(size, n_classes)
        for kind, batch, rate in [("batch", size.rows, 0.3), ("mini-batch", ROWS_PER_BATCH, 0.05)]:
            ours = Ours(rate, size.epochs, batch, tol=None)
            # mlxtend sums the gradient where we average it.
            theirs = Theirs(
                rate / batch, size.epochs, minibatches=size.rows // batch, random_seed=0
            )
            agree = partial(same_accuracy, *data, 0.03)
            race_fits(f"{name}, {kind}", size, (ours, theirs), data, agree, 2)


def naive_bayes_against_scikit_learn(size: Size) -> None:
    for n_classes in (3, 10):
        X, y = make_data(size, n_classes)
        pair = helpers.GaussianNB(), naive_bayes.GaussianNB(var_smoothing=0)
        name = f"{n_classes} classes"
        race_fits(f"fit, {name}", size, pair, (X, y), lambda a, b: np.allclose(a.var_, b.var_), 3)
        ours, theirs = (partial(model.predict_proba, X) for model in pair)
        race([f"predict_proba, {name}", str(size)], ours, theirs, np.allclose, 3)


def wrappers_against_scikit_learn(size: Size) -> None:
    ours, theirs = learners(size.epochs)["ADALINE, SGD"]
    for n_classes in (3, 10):
        data = make_data(size, n_classes)
        for pair in [
            (helpers.OneVsRest(ours), multiclass.OneVsRestClassifier(theirs)),
            (helpers.Pairwise(ours), multiclass.OneVsOneClassifier(theirs)),
        ]:
            name = f"{type(pair[0]).__name__}, {n_classes} classes"
            race_fits(name, size, pair, data, partial(same_scores_unshuffled, *data), 2)


def optimum_against_scikit_learn(name: str, X: Any, y: Any, l2: float) -> None:
    """Race the default fit against the solver that comes within 1e-6 of its loss soonest."""
    Ours = helpers.LogisticRegression if len(set(y)) == 2 else helpers.SoftmaxRegression
    ours, times = Ours(l2=l2), {}
    lowest = ours.fit(X, y).loss(X, y)

    def arrives(peer: Any) -> bool:
        loss = log_loss(y, peer.predict_proba(X)) + l2 / 2 * (peer.coef_**2).sum()
        return abs(loss - lowest) < 1e-6

    with warnings.catch_warnings(action="ignore"):
        for solver in SOLVERS[: 2 if X.shape[1] > 1000 else None]:
            for tol in 10.0 ** -np.arange(3, 9):  # the loosest that will do
                peer = linear_model.LogisticRegression(
                    C=1 / (l2 * len(X)) if l2 else np.inf, solver=solver, tol=tol, max_iter=300
                )
                if arrives(peer.fit(X, y)):
                    times[peer] = min(seconds(partial(peer.fit, X, y)) for _turn in range(2))
                    break
        peer = min(times, key=times.__getitem__)
        description = [f"{name}, l2={l2:g}", f"{len(set(y))} classes, {peer.solver}"]
        fits = partial(ours.fit, X, y), partial(peer.fit, X, y)
        race(description, *fits, lambda _ours, theirs: arrives(theirs), 2)


def default_fits() -> None:
    print_header("Default fit against scikit-learn's fastest solver", "Problem")
    for name in ("iris", "wine", "breast_cancer", "digits"):
        optimum_against_scikit_learn(f"Raw {name}", *helpers.load_dataset(name), 0.001)
    for size in [*SIZES[1:], Size(120, 3000, 0)]:
        for n_classes in (2, 5):
            l2 = 1 / size.rows if size.columns > size.rows else 0
            optimum_against_scikit_learn(str(size), *make_data(size, n_classes), l2)


def pca_against_scikit_learn(size: Size) -> None:
    X, _ = make_data(size, 3)
    ours, theirs = helpers.PCA().fit_transform, decomposition.PCA(2).fit_transform
    race(["fit_transform", str(size)], partial(ours, X), partial(theirs, X), np.allclose, 1)


def main() -> None:
    arrays = [size for size in SIZES if not size.layout.startswith("DataFrame")]
    for title, races, sizes in [
        ("Against scikit-learn", per_sample_against_scikit_learn, SIZES),
        ("Against mlxtend", per_sample_against_mlxtend, arrays),
        ("Against mlxtend", batches_against_mlxtend, arrays),
        ("GaussianNB against scikit-learn", naive_bayes_against_scikit_learn, SIZES),
        ("Against scikit-learn's wrappers", wrappers_against_scikit_learn, SIZES),
        ("PCA against scikit-learn", pca_against_scikit_learn, SIZES),
    ]:
        print_header(title, "Data")
        for size in sizes:
            races(size)
    default_fits()
