"""Plain things in place of models: a function for its regions, and a list for its losses."""

from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.language import _

MOST_NEW_LABELS = 5  # a function that gives more which y lacks is giving scores


class PlainClassifier:
    """A function from rows to labels. It gets a DataFrame if `X` is one, and otherwise an array."""

    def __init__(self, function: Callable, X: Any, y: np.ndarray) -> None:
        self.function = function
        # Regions are traced when the figure is drawn. By then a loop may have changed the weights
        # that the function reads, so it is copied with them where that can be done.
        with suppress(Exception):
            self.function = cloudpickle.loads(cloudpickle.dumps(function))
        if isinstance(X, pd.DataFrame):
            self.feature_names_in_ = X.columns
        given = self.predict(X if isinstance(X, pd.DataFrame) else np.asarray(X))
        known = pd.unique(y[pd.notna(y)]).tolist()
        new = [label for label in pd.unique(given[pd.notna(given)]).tolist() if label not in known]
        if new and (given.dtype == bool or len(new) > MOST_NEW_LABELS or not {*known} <= {*given}):
            message = _(
                "The function must return labels like those of y, {labels}, and it returned "
                "{values}. np.where(scores > 0, one, other) turns scores into labels."
            )
            raise ValueError(message.format(labels=known, values=new[:3]))
        self.classes_ = np.array(sorted(known) + new, dtype=object)

    def predict(self, X: Any) -> np.ndarray:
        """Return the function's label for each row of `X`."""
        labels = np.asarray(self.function(X))
        if labels.shape not in ((len(X),), (len(X), 1)):
            message = _(
                "The function gets many rows at once, and must return a label for each. For "
                "{count} rows it returned the shape {shape}."
            )
            raise ValueError(message.format(count=len(X), shape=labels.shape))
        return labels.ravel()

    def __deepcopy__(self, memo: dict) -> "PlainClassifier":
        return self


def plain_run(losses: ArrayLike) -> Any:
    """Return a stand-in for a model that had `losses`. One that is not finite ends the run."""
    values = np.asarray(losses)
    if values.ndim != 1 or values.dtype.kind not in "iuf" or not np.isfinite(values[:1]).any():
        raise ValueError(_("A list of losses must hold one number for each epoch."))
    finite = np.isfinite(values).cumprod().astype(bool)
    history = SimpleNamespace(loss=values[finite].astype(float), counts_mistakes=False)
    return SimpleNamespace(history_=history, diverged_=not finite.all())
