"""From a table as it was read to what the models can learn from (lesson 11)."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers.language import _
from helpers.tables.labels import find_column
from helpers.tables.report import listing, refusal

NEW_PENGUINS = Path(__file__).with_name("new_penguins.csv")  # invented birds, with no labels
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


def choose_rows(y: pd.Series, most: int, seed: int = 0) -> tuple[pd.Index, list[str]]:
    """Return the rows to cross-validate on, and notes that say what is left out.

    A class with one row goes, as it cannot be both learnt and tested. Of more than `most` rows,
    each class keeps its share, but at least five rows if it has them.

    Examples
    --------
    >>> rows, notes = choose_rows(pd.Series(["a", "a", "b", "b", "c"]), most=100)
    >>> rows.tolist()
    [0, 1, 2, 3]
    """
    sizes = y.map(y.value_counts())
    kept, notes = y[sizes > 1], []
    if kept.nunique() < 2 or len(kept) < len(y) / 2:
        problem = _(
            "The target {name!r} has {count} different label(s) in {rows} rows: {labels}. "
            "Classification needs at least two classes, and labels that come more than once. "
            "Choose another target."
        )
        labels = y.unique().tolist()
        raise refusal(problem, name=y.name, count=len(labels), rows=len(y), labels=listing(labels))
    if len(kept) < len(y):
        note = _("Classes with a single row are left out: {classes}.")
        notes.append(note.format(classes=listing(y[sizes == 1].tolist())))
    if len(kept) > most:
        shuffled = kept.sample(frac=1, random_state=seed)
        quota = (sizes[shuffled.index] * most / len(kept)).round().clip(lower=5)
        kept = kept[(shuffled.groupby(shuffled).cumcount() < quota)[kept.index]]
        note = _("To save time, a random sample of {used:,} of the {rows:,} rows is used.")
        notes.append(note.format(used=len(kept), rows=len(y)))
    return kept.index, notes


def make_folds(y: pd.Series, n_folds: int, seed: int = 0) -> list[tuple[np.ndarray, np.ndarray]]:
    """Deal each class evenly into folds, and return each fold's training and test positions.

    There are fewer than `n_folds` if no class has that many rows. A class of two rows or more is
    in every training set.
    """
    splitter = StratifiedKFold(
        min(n_folds, y.value_counts().max()), shuffle=True, random_state=seed
    )
    with warnings.catch_warnings():
        # Some test sets then lack a rare class, which is harmless once the folds are pooled.
        warnings.filterwarnings("ignore", "The least populated class")
        return list(splitter.split(y, y))


def make_encoder(X: pd.DataFrame) -> ColumnTransformer:
    """Return the unfitted step that turns the columns of `X` into scaled numbers without gaps.

    Put it in a pipeline with the model, so that it learns from the training rows alone.
    """
    numbers = [name for name in X if is_numeric_dtype(X[name])]
    categories = [name for name in X if name not in numbers]
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    one_hot = OneHotEncoder(
        max_categories=MOST_CATEGORIES,
        handle_unknown="infrequent_if_exist",
        feature_name_combiner=_name_category,
        sparse_output=False,
    )
    return ColumnTransformer(
        [
            ("numbers", make_pipeline(fill, StandardScaler()), numbers),
            ("categories", one_hot, categories),
        ],
        verbose_feature_names_out=False,
    )


def _name_category(feature: str, category: object) -> str:
    if category == "infrequent_sklearn":
        category = _("(other)")
    return f"{feature} = {_('(gap)') if pd.isna(category) else category}"
