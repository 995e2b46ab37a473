"""What every classifier shares: the user's labels outside, class numbers inside."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from helpers.models.checks import (
    check_features,
    check_hyperparameters,
    encode_labels,
    undone_on_error,
)


class Classifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier that predicts the class with the largest score."""

    binary = False
    classes_: np.ndarray

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        for name in {"fit", "partial_fit"} & set(vars(cls)):
            setattr(cls, name, undone_on_error(getattr(cls, name)))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the predicted label of each row of `X`."""
        scores = self._class_scores(X)
        winners = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[winners]

    def _class_scores(self, X: ArrayLike) -> np.ndarray:
        return self.decision_function(X)

    def _start_fit(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Check the input, learn the classes, and return `X` and the class number of each row."""
        check_hyperparameters(self)
        X = check_features(self, X, fitting=True)
        found, labels = encode_labels(y, len(X))
        known = found if classes is None else np.unique(classes)
        name = type(self).__name__
        if len(known) < 2:
            raise ValueError(
                f"y holds only one class, {known.tolist()}, so {name} has nothing to tell apart. "
                "Include rows of another class; with partial_fit, list them all in classes=[...]."
            )
        if self.binary and len(known) > 2:
            raise ValueError(
                f"Only binary classification is supported. {name} separates two classes, and y has "
                f"{len(known)}. Keep two, or use OneVsRest({name}()), Pairwise({name}()) or "
                "SoftmaxRegression()."
            )
        self.classes_ = known
        return X, labels if classes is None else self._positions(found)[labels]

    def _known_samples(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Like `_start_fit`, for a model that already knows its features and classes."""
        check_hyperparameters(self)
        X = check_features(self, X)
        found, labels = encode_labels(y, len(X))
        return X, self._positions(found)[labels]

    def _positions(self, found: np.ndarray) -> np.ndarray:
        positions = pd.Index(self.classes_).get_indexer(found)
        if positions.min() < 0:
            raise ValueError(
                f"y has the labels {found[positions < 0].tolist()}, but the model's classes are "
                f"{self.classes_.tolist()}. Give the first partial_fit all of them: classes=[...]."
            )
        return positions

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = not self.binary
        return tags
