"""Which columns of a table can serve as features."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from helpers.language import _
from helpers.tables.labels import find_column

MOST_CATEGORIES = 20  # 0/1 columns for one feature; its rarest categories share the last
_IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|[\W_]no\.?$"
    r"|^(no\.?|nr\.?|#|row|index|unnamed: \d+|(row|user|customer|patient)id)$)"
    r"|[^A-Z](Id|ID)$|番号$"
)
_DATE = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}\b|\d\d?:\d\d")


def choose_columns(
    X: pd.DataFrame, leave_out: Iterable[str] | str = (), keep: Iterable[str] | str = ()
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Keep the columns that can serve as features. The labels play no part in the choice.

    Parameters
    ----------
    X : DataFrame
    leave_out, keep : column names, optional
        Columns to leave out, or to keep, whatever they look like.

    Returns
    -------
    features : DataFrame
        The columns kept. An infinite value becomes a gap.
    overview : DataFrame
        For each column of `X`: how many different values and gaps it has, and what becomes of it.

    Examples
    --------
    >>> X = pd.DataFrame({"User ID": [7, 3, 5], "age": [20, 31, 31], "site": ["a", "a", "a"]})
    >>> list(choose_columns(X)[0])
    ['age']
    """
    X = X.replace([np.inf, -np.inf], np.nan)
    reasons = {name: _reason_to_leave_out(X[name], alone=X.shape[1] == 1) for name in X}
    reasons |= dict.fromkeys(_find(X, keep), "")
    reasons |= dict.fromkeys(_find(X, leave_out), _("left out: you asked for it"))
    uses = [reasons[name] or _use(X[name]) for name in X]
    overview = pd.DataFrame({_("values"): X.nunique(), _("gaps"): X.isna().sum(), _("use"): uses})
    if all(reasons.values()):
        problem = _("No column can serve as a feature. To use one anyway, name it in `keep`.")
        raise ValueError("\n".join([problem, *(f"{n!r}, {why}" for n, why in reasons.items())]))
    return X[[name for name in X if not reasons[name]]], overview


def _find(X: pd.DataFrame, names: Iterable[str] | str) -> list[str]:
    names = [names] if isinstance(names, str) else names
    return [find_column(list(X), name) for name in names]


def _reason_to_leave_out(column: pd.Series, alone: bool) -> str:
    values = column.dropna()
    distinct = values.nunique()
    if distinct == 0:
        return _("left out: empty")
    if is_numeric_dtype(column):
        if distinct == 1:
            return _("left out: always the same")
        if (values % 1 != 0).any():
            return ""
        counts_rows = not alone and _counts_rows(values.to_numpy())
        named = _IDENTIFIER.search(str(column.name)) and distinct > min(10, len(values) / 2)
        return _("left out: an identifier") if counts_rows or named else ""
    if column.nunique(dropna=False) == 1:  # "yes" or nothing is two categories
        return _("left out: always the same")
    if distinct > 2 and all(_DATE.match(str(value)) for value in values.unique()[:100]):
        return _("left out: dates or times")
    if distinct > 10 and (
        values.duplicated(keep=False).mean() < 0.5 or _IDENTIFIER.search(str(column.name))
    ):
        return _("left out: names or free text")
    if distinct == len(column) > 2:
        return _("left out: names or free text")
    return ""


def _counts_rows(numbers: np.ndarray) -> bool:
    """Tell whether whole `numbers` are a numbering, even after rows were deleted or sorted."""
    if len(numbers) < 10:
        return False
    by_ones = (np.diff(np.sort(numbers)) == 1).mean()
    in_order = abs(np.sign(np.diff(numbers)).sum()) == len(numbers) - 1
    return by_ones >= (0.4 if in_order else 0.8)


def _use(column: pd.Series) -> str:
    if is_numeric_dtype(column):
        return _("number")
    if column.nunique(dropna=False) > MOST_CATEGORIES:
        return _("category; the rare ones are merged")
    return _("category")
