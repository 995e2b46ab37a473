"""The target column: finding it, and keeping its labels as they were written."""

import re
from numbers import Integral

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.report import listing, refusal, warn
from helpers.tables.values import Column, folded, is_gap, is_number, tidy, warn_of_lookalikes

MOST_NUMERIC_CLASSES = 30
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_WHOLE = re.compile(r"[-+]?\d+(?:[.,]0{1,2})?")


def find_column(names: list[str], target: str | int) -> str:
    """Return the one of `names` that `target` means, by its name or its position."""
    if isinstance(target, Integral) and -len(names) <= int(target) < len(names):
        return names[int(target)]
    if isinstance(target, str | Integral):
        for spelling in (tidy, lambda name: folded(tidy(name))):
            matches = [name for name in names if spelling(name) == spelling(str(target))]
            if len(matches) == 1:
                return matches[0]
    problem = _(
        "There is no column {target!r}. Give a position from 0 to {last}, "
        "or one of the names {names}."
    )
    raise refusal(problem, target=target, last=len(names) - 1, names=listing(names, 100))


def refuse_regression(target: Column, features: pd.DataFrame) -> None:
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
        problem = _(
            "The target {name!r} has {count} different numbers, such as {examples}. Predicting a "
            "quantity is regression, and this course is about classification. Choose another "
            "target, or, if these numbers do name classes, pass as_classes=True."
        ).format(name=target.name, count=len(counts), examples=listing(counts.index[:3]))
        others = [name for name in features if 1 < features[name].nunique() <= 12]
        hint = _("Columns with few values: {names}.").format(names=listing(others, 10))
        raise ValueError(f"{problem} {hint}" if others else problem)


def read_labels(target: Column, gap_words: set[str]) -> pd.Series:
    """Return the labels, with a warning of any that may not be a class."""
    texts = [tidy(value) for value in target.values]
    classes = set(texts)
    warn_of_lookalikes(target.name, classes)
    words = {text for text in classes if not is_number(text)}
    doubtful = words & {"?", *gap_words}
    if words != classes and all(map(is_gap, words)):
        doubtful = words
    if doubtful:
        warning = _(
            "The label {label} is kept as a class. If it means that a row has no label, "
            "pass missing={words}."
        )
        warn(warning, label=listing(sorted(doubtful)), words=sorted(doubtful))
    return target.spread(as_written(texts))


def as_written(texts: list[str]) -> np.ndarray:
    """Return `texts` as integers if that changes none of them."""
    whole = all(map(_INTEGER.fullmatch, texts))
    return np.array([*map(int, texts)], dtype="int64") if whole else np.array(texts, dtype=object)
