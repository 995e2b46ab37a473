"""The running example of a lesson, as its parameters choose it."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_classif

from course.common.columns import choose_columns
from course.common.words import word
from helpers import language
from helpers.datasets import DATA, TARGETS, load_dataset
from helpers.language import _
from helpers.tables import read_table

MOST_ROWS = 600  # so that labs stay instant and pictures clear
FEWEST_IN_A_CLASS = 3
ROWS = {
    "breast_cancer": "tumours",
    "digits": "pictures",
    "iris": "flowers",
    "penguins": "penguins",
    "spambase": "mails",
    "wine": "wines",
}


@dataclass(repr=False)
class Example:
    """Some classes of a table, and some of its features. Printing it says what was chosen.

    Attributes
    ----------
    X : DataFrame
        The chosen features, without gaps. Its rows are numbered from 0.
    y : Series
        The class of each row.
    table : DataFrame
        Every numeric feature that has no gap in those rows.
    classes : list
        In the order asked for. Of two, the first is the negative class and the second the positive.
    names : dict
        The text to show for each class: `class_names=` for the plots.
    samples : str
        What the rows are, in the plural: "flowers", "wines", or just "samples".
    """

    X: pd.DataFrame
    y: pd.Series
    table: pd.DataFrame
    classes: list
    names: dict
    samples: str
    notes: list[str]

    def targets(self, negative: int = -1) -> np.ndarray:
        """Return 1 for each row of the positive class, and `negative` for the others."""
        return np.where(self.y == self.classes[-1], 1, negative)

    def target_names(self, negative: int = -1) -> dict[int, str]:
        """Return the text to show for each of the `targets`, such as "virginica (+1)"."""
        marks = ("−1", "+1") if negative == -1 else (negative, 1)
        ends = zip((negative, 1), (self.classes[0], self.classes[-1]), marks, strict=True)
        return {target: f"{self.names[label]} ({mark})" for target, label, mark in ends}

    def __repr__(self) -> str:
        sizes = ", ".join(f"{self.names[k]} {(self.y == k).sum()}" for k in self.classes)
        summary = _("{count} {samples}: {sizes}. Features: {features}.").format(
            count=len(self.y), samples=self.samples, sizes=sizes, features=", ".join(self.X)
        )
        return "\n".join([summary, *self.notes])


def choose_example(
    dataset: str,
    path: str = "",
    target: str | int | None = None,
    features: Sequence | None = None,
    classes: Sequence | None = None,
    *,
    n_features: int = 2,
    n_classes: int | None = 2,
) -> Example:
    """Take a lesson's example from the bundled `dataset`, or else from the file at `path`.

    Without `classes` it takes the `n_classes` largest, or all. Without `features` it takes those
    that best tell them apart. Names left over from another bundled table count as none, so that
    changing `dataset` alone is enough.

    Examples
    --------
    >>> choose_example("iris", features=[2, "petal width (cm)"], classes=["setosa", "virginica"])
    100 flowers: setosa 50, virginica 50. Features: petal length (cm), petal width (cm).
    """
    X, y = read_table(path, target) if path else load_dataset(dataset)
    notes = list(X.attrs.get("notes", []))
    shown = str if path else word
    X = choose_columns(X, keep=[name for name in features or () if name in X])[0]
    X = X.select_dtypes("number").astype(float).rename(columns=shown)
    if X.shape[1] < n_features:
        message = _("This lesson needs {wanted} numeric features, and the table has {count}.")
        raise ValueError(message.format(wanted=n_features, count=X.shape[1]))

    sizes = y.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    chosen = _find("classes", classes, {k: shown(k) for k in sizes.index}, n_classes)
    if not chosen:
        chosen = sorted(sizes.index[sizes >= FEWEST_IN_A_CLASS][:n_classes])
        notes += [_("The largest classes are used. To choose, set `classes`.")] * (
            len(chosen) < len(sizes)
        )
    by_position = [X.columns[f] if f in range(X.shape[1]) else f for f in _listed(features)]
    asked = [name if name in X else shown(name) for name in by_position]
    X, y = X[y.isin(chosen)], y[y.isin(chosen)]
    if not (columns := _find("features", asked, {name: name for name in X}, n_features)):
        columns = _most_telling(X, y, n_features)
        notes += [_("The most telling features are used. To choose, set `features`.")] * (
            n_features < X.shape[1]
        )

    rows = X[columns].dropna().index
    if len(rows) < len(X):
        notes.append(_("Rows with gaps, left out: {count}.").format(count=len(X) - len(rows)))
    if len(rows) > MOST_ROWS:
        notes.append(_("A random sample of the {count:,} rows is used.").format(count=len(rows)))
        rows = _sample(y[rows])
    X, y = X.loc[rows].reset_index(drop=True), y[rows].reset_index(drop=True)
    _check(X[columns], y, chosen, n_classes)
    names = {label: shown(label) for label in chosen}
    samples = word("samples" if path else ROWS[dataset])
    table = X.loc[:, X.notna().all() & (X.nunique() > 1)]
    return Example(X[columns], y, table, chosen, names, samples, notes)


def _listed(names: Any) -> list:
    return [] if names is None else [names] if np.ndim(names) == 0 else list(names)


def _find(parameter: str, asked: Any, known: dict, count: int | None) -> list:
    """Return the keys of `known` that are `asked` for, by themselves or by the text shown."""
    keys = {str(key): key for key in known} | {text: key for key, text in known.items()}
    asked = [str(name) for name in _listed(asked)]
    strangers = [name for name in asked if name not in keys]
    if not asked or (
        strangers and any(set(asked) <= names for names in _bundled_names(language.current))
    ):
        return []
    if strangers:
        nearest = get_close_matches(strangers[0], known.values(), n=8, cutoff=0)
        message = _(
            "`{parameter}` has {name!r}, which the table lacks. It has, for example: {names}."
        )
        raise ValueError(message.format(parameter=parameter, name=strangers[0], names=nearest))
    found = list(dict.fromkeys(keys[name] for name in asked))
    if len(found) != (count or max(len(found), 2)):
        message = _("`{parameter}` must name {wanted} different ones here, or be empty: {asked}")
        raise ValueError(message.format(parameter=parameter, wanted=count or 2, asked=asked))
    return found


@cache
def _bundled_names(_language: str) -> list[set[str]]:
    """Return the columns and classes of each bundled table, in English and as shown."""
    tables = {name: pd.read_csv(DATA / f"{name}.csv", encoding="utf-8") for name in TARGETS}
    names = [{*table, *map(str, table[TARGETS[name]])} for name, table in tables.items()]
    return [english | set(map(word, english)) for english in names]


def _most_telling(X: pd.DataFrame, y: pd.Series, count: int) -> list[str]:
    """Choose features one by one, each for what it adds to those before it."""
    left = X.fillna(X.mean()).fillna(0)
    left = (left - left.mean()) / left.std().replace(0, 1)
    chosen: list[str] = []
    for _turn in range(count):
        with warnings.catch_warnings(action="ignore"):  # of a feature that is constant here
            scores = pd.Series(f_classif(left, y)[0], left.columns).fillna(0)
        # A measurement makes a better axis than a code does, and a copy of an axis makes none.
        fit = (X.nunique() > 2).astype(int) + 2 * (left.std() > 1e-4)
        best = scores[fit == fit.drop(chosen).max()].drop(chosen, errors="ignore").idxmax()
        chosen.append(best)
        left = left - np.outer(left[best], left[best] @ left / (left[best] @ left[best] or 1))
    return [name for name in X if name in chosen]


def _sample(y: pd.Series) -> pd.Index:
    """Return about `MOST_ROWS` rows, in which every class keeps its share and at least a few."""
    shuffled = y.sample(frac=1, random_state=0)
    quota = (shuffled.map(y.value_counts()) * MOST_ROWS // len(y)).clip(lower=10)
    return shuffled.index[shuffled.groupby(shuffled).cumcount() < quota].sort_values()


def _check(X: pd.DataFrame, y: pd.Series, classes: list, n_classes: int | None) -> None:
    usable = [label for label in classes if (y == label).sum() >= FEWEST_IN_A_CLASS]
    if len(usable) < max(n_classes or 2, len(classes)):
        message = _("This lesson needs {wanted} classes with three or more complete rows each.")
        raise ValueError(message.format(wanted=max(n_classes or 2, len(classes))))
    for name in X.columns[X.nunique() < 2]:
        message = _("{name!r} is the same in all these rows. Choose other `features`.")
        raise ValueError(message.format(name=name))
