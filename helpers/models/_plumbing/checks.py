"""Check what a model is given, and say what to do when it cannot be used."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

from helpers.language import N_, _


def _count(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 1


def _amount(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < 1e100


def _one_of(*choices: str) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, str) and value in choices


def _flag(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def _two_targets(value: Any) -> bool:
    pair = np.asarray(value, dtype=object)
    return pair.shape == (2,) and all(isinstance(v, Real) for v in pair) and pair[0] != pair[1]


def _function(value: Any) -> bool:
    return callable(value) and not isinstance(value, type)


def _seed(value: Any) -> bool:
    generator = isinstance(value, np.random.Generator | np.random.RandomState)
    return generator or (isinstance(value, Integral) and int(value) >= 0)


def _or_none(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: value is None or test(value)


HYPERPARAMETERS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "learning_rate": (
        lambda value: _one_of("auto")(value) or (_amount(value) and value > 0),
        N_('a positive number below 1e100, such as 0.01, or "auto"'),
    ),
    "epochs": (_count, N_("a whole number, 1 or more")),
    "batch_size": (
        _or_none(_count),
        N_("None for batch descent, 1 for SGD, or a larger whole number for mini-batches"),
    ),
    "order": (_one_of("cyclic", "shuffle", "random"), N_('"cyclic", "shuffle" or "random"')),
    "l2": (_amount, N_("0 or a positive number below 1e100")),
    "tol": (_or_none(_amount), N_("a small positive number, or None to run every epoch")),
    "pocket": (_flag, N_("True or False")),
    "record": (_one_of("epochs", "steps"), N_('"epochs" or "steps"')),
    "rule": (_one_of("score", "distance"), N_('"score" or "distance"')),
    "n_components": (_or_none(_count), N_("a whole number, 1 or more, or None for all")),
    "random_state": (
        _or_none(_seed),
        N_("a whole number, 0 or more, or None for a new seed each time"),
    ),
    "estimator": (
        lambda value: hasattr(value, "fit") and not isinstance(value, type),
        N_("a classifier, made with brackets after its name as in Adaline()"),
    ),
    "step": (
        _function,
        N_("a function, without brackets after its name, or an object such as Momentum()"),
    ),
    "loss": (_or_none(_function), N_("a function of the scores and the targets, or None")),
    "targets": (_two_targets, N_("two different numbers, such as (-1, 1) or (0, 1)")),
}


@contextmanager
def undone_on_error(model: BaseEstimator) -> Iterator[None]:
    """Leave `model` as it was if the block fails. Ctrl-C keeps the epochs of a new history."""
    before = vars(model).copy()
    try:
        yield
    except BaseException as error:
        has_trained = vars(model).get("history_") is not before.get("history_")
        if not (has_trained and isinstance(error, KeyboardInterrupt)):
            model.__dict__ = before
        raise


def check_hyperparameters(model: BaseEstimator) -> None:
    """Refuse a hyperparameter that makes no sense, and say what would."""
    for name, value in vars(model).items():
        if name in HYPERPARAMETERS and not HYPERPARAMETERS[name][0](value):
            message, wanted = _("{name} must be {wanted}; got {value!r}."), HYPERPARAMETERS[name][1]
            raise ValueError(message.format(name=name, wanted=_(wanted), value=value))


def check_features(model: BaseEstimator, X: ArrayLike, *, fitting: bool = False) -> np.ndarray:
    """Return `X` as a read-only matrix of finite floats, with the columns that `model` knows."""
    if not fitting:
        check_is_fitted(model)
    matrix = as_matrix(X)
    if isinstance(X, pd.DataFrame) or hasattr(model, "feature_names_in_"):
        validate_data(model, X, reset=fitting, skip_check_array=True)
    elif fitting:
        model.n_features_in_ = matrix.shape[1]
    elif matrix.shape[1] != model.n_features_in_:
        validate_data(model, matrix, reset=False)  # raises the error that scikit-learn users know
    # One pass finds NaN, infinity and numbers too large to square.
    flat = matrix.ravel(order="K")
    if not np.isfinite(np.vdot(flat, flat)):
        row, column = np.unravel_index(np.argmax(np.abs(matrix)), matrix.shape)
        name = repr(X.columns[column]) if isinstance(X, pd.DataFrame) else column
        message = _(
            "X contains NaN, infinity or a number too large to square: row {row}, column {name} "
            "is {value}. Drop such rows, for example with dropna(), or fill the gaps with "
            "scikit-learn's SimpleImputer."
        )
        raise ValueError(message.format(row=row, name=name, value=matrix[row, column]))
    return matrix


def as_matrix(X: Any) -> np.ndarray:
    """Return `X` as a read-only matrix of floats, without copying it if it is one already."""
    if isinstance(X, pd.DataFrame):
        try:
            X = X.to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError) as error:
            message = _(
                "X must hold numbers, but these columns do not: {names}. Drop them, or turn "
                "categories into 0/1 columns with pd.get_dummies(X)."
            )
            names = list(X.select_dtypes(exclude=["number", "bool"]))
            raise ValueError(message.format(names=names)) from error
    # check_array takes longer than a whole fit on iris, so a ready matrix goes past it.
    if not (type(X) is np.ndarray and X.dtype == float and X.ndim == 2 and X.size):
        X = check_array(X, dtype=float, ensure_all_finite=False, input_name="X")
    return _read_only(X)


def by_rows(X: np.ndarray) -> np.ndarray:
    """Return `X` stored row by row, as the compiled loops read it."""
    return _read_only(np.ascontiguousarray(X))


def _read_only(array: np.ndarray) -> np.ndarray:
    # Numba compiles a loop again for each kind of array, so all are made one kind.
    view = array.view()
    view.flags.writeable = False
    return view


def encode_labels(y: Any, n_samples: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes of `y`, and each sample's position among them."""
    if y is None or issparse(y):
        raise ValueError(_("A classifier requires y to be passed, but the target y is None."))
    if not isinstance(y, pd.Series):
        y = np.asarray(y, dtype=object if isinstance(y, list) else None)  # or NaN becomes "nan"
        if y.ndim != 1:
            y = column_or_1d(y, warn=True)
    if len(y) != n_samples:
        message = _(
            "X has {rows} rows but y has {labels} labels. Give one label for each row; "
            "if you dropped rows from one, drop the same rows from the other."
        )
        raise ValueError(message.format(rows=n_samples, labels=len(y)))
    first_seen, found = pd.factorize(y)
    if first_seen.min() < 0:
        message = _("y contains NaN: row {row} has no label. Drop the rows without one.")
        raise ValueError(message.format(row=first_seen.argmin()))
    found = np.asarray(found)
    if found.dtype == object and not any(isinstance(label, str) for label in found):
        found = np.array(found.tolist())
    if found.dtype.kind == "f" and not (np.isfinite(found) & (found == found.round())).all():
        message = _(
            "Unknown label type: y is continuous, and predicting a quantity is regression. "
            "A classifier needs a few distinct labels; pd.cut(y, 3).astype(str) makes some."
        )
        raise ValueError(message)
    try:
        classes, position = np.unique(found, return_inverse=True)
    except TypeError:
        raise ValueError(_("y mixes numbers and text. Use y.astype(str).")) from None
    return classes, position[first_seen]
