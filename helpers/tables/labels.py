"""The target column: finding it, and keeping its labels as they were written."""

import re
from collections.abc import Collection
from numbers import Integral

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.columns import Column, warn_of_lookalikes
from helpers.tables.report import Report, listing
from helpers.tables.values import folded, is_gap, is_number, tidy

MOST_NUMERIC_CLASSES = 30
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_WHOLE = re.compile(r"[-+]?\d+(?:[.,]0{1,2})?")


def find_column(names: list[str], target: str | int) -> int:
    """Return the position in `names` of `target`, a name or a position."""
    if isinstance(target, Integral) and -len(names) <= int(target) < len(names):
        return int(target) % len(names)
    if isinstance(target, str | Integral):
        for spelling in (tidy, lambda name: folded(tidy(name))):
            matches = [j for j, name in enumerate(names) if spelling(name) == spelling(str(target))]
            if len(matches) == 1:
                return matches[0]
    raise ValueError(
        f"There is no column {target!r}. Give a position from 0 to {len(names) - 1}, "
        f"or one of the names {listing(names, 100)}."
    )


def refuse_regression(target: Column, features: list[Column]) -> None:
    """Raise an error if `target` holds measurements rather than classes."""
    counts = pd.Series(np.bincount(target.codes), [tidy(value) for value in target.values])
    counts = counts[[not is_gap(text) for text in counts.index]].groupby(level=0).sum()
    if len(counts) < 3 or not all(map(is_number, counts.index)):
        return
    mostly_distinct = len(counts) > counts.sum() / 2
    if all(map(_WHOLE.fullmatch, counts.index)):
        numbered = set(counts.index) <= set(map(str, range(len(counts) + 1))) and counts.min() > 1
        many = len(counts) > MOST_NUMERIC_CLASSES or mostly_distinct and len(counts) > 10
        continuous = many and not numbered
    else:
        continuous = mostly_distinct or len(counts) > 10
    if continuous:
        others = [column.name for column in features if 1 < len(column.values) <= 12]
        hint = f" Columns with few values: {listing(others, 10)}." if others else ""
        raise ValueError(
            f"The target {target.name!r} has {len(counts)} different numbers, such as "
            f"{listing(counts.index[:3])}. Predicting a quantity is regression, and this course "
            f"is about classification. Choose another target.{hint} "
            "If these numbers do name classes, pass as_classes=True."
        )


def read_labels(target: Column, gap_words: Collection[str], report: Report) -> pd.Series:
    """Return the labels as integers if that changes none of them, else as text."""
    texts = [tidy(value) for value in target.values]
    classes = set(texts)
    warn_of_lookalikes(target.name, classes, report)
    words = {text for text in classes if not is_number(text)}
    doubtful = words & {"?", *gap_words}
    if words != classes and all(map(is_gap, words)):
        doubtful = words
    if doubtful:
        warning = _(
            "The label {label} is kept as a class. If it means that a row has no label, "
            "pass missing={words}."
        )
        report.warnings.append(
            warning.format(label=listing(sorted(doubtful)), words=sorted(doubtful))
        )
    labels = np.array(texts, dtype=object)
    if all(map(_INTEGER.fullmatch, classes)):
        labels = np.array([int(text) for text in texts], dtype="int64")
    return pd.Series(labels[target.codes], name=target.name)
