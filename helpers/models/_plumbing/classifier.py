"""What every classifier shares: the user's labels outside, class numbers inside."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from helpers.language import _
from helpers.models._plumbing.checks import (
    check_features,
    check_hyperparameters,
    encode_labels,
    undone_on_error,
)


class Classifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier that predicts the class with the largest score."""

    binary = False
    classes_: np.ndarray

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the predicted label of each row of `X`."""
        scores = self._class_scores(X)
        winners = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[winners]

    def _class_scores(self, X: ArrayLike) -> np.ndarray:
        return self.decision_function(X)

    @contextmanager
    def _fitting(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None, afresh: bool = True
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Give a fit its checked `X` and class numbers, and undo the fit if it fails."""
        with undone_on_error(self):
            yield self._new_samples(X, y, classes) if afresh else self._known_samples(X, y)

    def _new_samples(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Check the input, learn the classes, and return `X` and the class number of each row."""
        check_hyperparameters(self)
        X = check_features(self, X, fitting=True)
        found, labels = encode_labels(y, len(X))
        known = found if classes is None else np.unique(classes)
        name = type(self).__name__
        if len(known) < 2:
            message = _(
                "y holds only one class, {classes}, so {model} has nothing to tell apart. "
                "Include rows of another class; with partial_fit, list them all in classes=[...]."
            )
            raise ValueError(message.format(classes=known.tolist(), model=name))
        if self.binary and len(known) > 2:
            message = _(
                "Only binary classification is supported. {model} separates two classes, and y has "
                "{count}. Keep two, or use OneVsRest({call}), Pairwise({call}) or "
                "SoftmaxRegression()."
            )
            call = f"{name}({'step' * hasattr(self, 'step')})"
            raise ValueError(message.format(model=name, count=len(known), call=call))
        self.classes_ = known
        return X, labels if classes is None else self._positions(found)[labels]

    def _known_samples(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Like `_new_samples`, for a model that already knows its features and classes."""
        check_hyperparameters(self)
        X = check_features(self, X)
        found, labels = encode_labels(y, len(X))
        return X, self._positions(found)[labels]

    def _positions(self, found: np.ndarray) -> np.ndarray:
        positions = pd.Index(self.classes_).get_indexer(found)
        if positions.min() < 0:
            message = _(
                "y has the labels {labels}, but the model's classes are {classes}. Give the first "
                "partial_fit all of them: classes=[...]."
            )
            unknown = found[positions < 0].tolist()
            raise ValueError(message.format(labels=unknown, classes=self.classes_.tolist()))
        return positions

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = not self.binary
        return tags
