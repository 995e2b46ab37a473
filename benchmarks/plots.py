"""`plot_regions` against mlxtend at its defaults, from a new figure to a PNG."""

import warnings
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
from mlxtend.plotting import plot_decision_regions
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import helpers
from benchmarks.models import Size, make_data
from benchmarks.race import print_header, race


def to_png(draw: Callable[[], Any]) -> tuple[int, int]:
    """Draw in Matplotlib's default style, and return the size of the picture."""
    png = BytesIO()
    draw().figure.savefig(png, format="png")
    plt.close("all")
    return Image.open(png).size


def main() -> None:
    plt.switch_backend("agg")
    warnings.filterwarnings("ignore", module="mlxtend")
    print_header("plot_regions against mlxtend", "Data")
    for model, rows, n_classes in [
        (helpers.Perceptron(epochs=10), 150, 2),
        (helpers.SoftmaxRegression(), 150, 3),
        (LogisticRegression(), 150, 3),
        (helpers.GaussianNB(), 150, 3),
        (helpers.SoftmaxRegression(), 10_000, 10),
        (KNeighborsClassifier(), 400, 4),
        (SVC(), 150, 3),
    ]:
        X, y = make_data(Size(rows, 2, 0), n_classes)
        model.fit(X, y)
        ours = partial(to_png, partial(helpers.plot_regions, model, X, y))
        theirs = partial(to_png, partial(plot_decision_regions, X, y, model))
        name = f"{type(model).__name__}, {n_classes} classes"
        race([name, f"{rows:,}x2"], ours, theirs, lambda a, b: a == b, 2)
