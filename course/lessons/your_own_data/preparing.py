"""From a table as it was read to what the models can learn from (lesson 11)."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course.common.columns import MOST_CATEGORIES
from helpers.language import _
from helpers.tables.report import listing, refusal

NEW_PENGUINS = Path(__file__).with_name("new_penguins.csv")  # invented birds, with no labels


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
