"""Fit the lesson's other parameters to its tables, and say so where one cannot be followed."""

from collections.abc import Sequence

import pandas as pd

from course.common.example import Example
from course.common.words import word
from helpers.language import _

ALSO_CALLED = {"humid": "high"}


def read_day(day: Sequence[str], weather: pd.DataFrame) -> dict[str, str]:
    """Return the value of each column of `weather` on `day`, given in English or as shown."""
    spellings = {word(value): value for value in weather.to_numpy().ravel()} | ALSO_CALLED
    values = [spellings.get(text, text) for text in (str(text).strip().lower() for text in day)]
    chosen = dict(zip(weather, values, strict=False))
    if len(values) != weather.shape[1] or not weather.eq(pd.Series(chosen)).any().all():
        options = "; ".join(
            f"{word(name)}: {', '.join(map(word, weather[name].unique()))}" for name in weather
        )
        message = _("`day` is {day!r}. It needs one word for each of these, in order. {options}.")
        raise ValueError(message.format(day=day, options=options))
    return chosen


def measurements(example: Example, count: int) -> pd.Series:
    """Return the first `count` values of the second feature in the second class."""
    column = example.X.iloc[:, 1]
    values = column[example.y == example.classes[1]].head(count)
    if values.nunique() > 1:
        return values
    print(_("Equal values give a likelihood with no peak. Distinct ones of any class are used."))
    return column.drop_duplicates().head(max(count, 2))


def query_within(column: pd.DataFrame, query: float) -> float:
    """Return `query`, or the median if a picture of `column` could not show both."""
    values = column.iloc[:, 0]
    reach = (values.max() - values.min()) / 10  # as far as the curves are drawn
    if values.min() - reach <= query <= values.max() + reach:
        return query
    print(_("`query` is far outside this feature's range, so the median is used."))
    return float(values.median())


def plane_of(example: Example, feature_pair: Sequence[str]) -> pd.DataFrame:
    """Return the columns `feature_pair`, or else the example's own two features."""
    names = [name if name in example.table else word(name) for name in feature_pair]
    if len(names) == len(set(names) & set(example.table)) == 2:
        return example.table[names]
    print(_("`feature_pair` does not name two full columns of this table, so `features` is used."))
    return example.X


def priors_for(example: Example, priors: Sequence[float]) -> list[float]:
    """Return `priors` if there is one for each class, or else some that favour the last class."""
    count = len(example.classes)
    if len(priors) == count:
        return list(priors)
    message = _("`priors` does not have {count} entries, so the last class is given 0.8.")
    print(message.format(count=count))
    return [0.2 / (count - 1)] * (count - 1) + [0.8]
