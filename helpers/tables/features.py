"""The feature columns: each becomes numbers or words."""

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.form import Form
from helpers.tables.report import listing, refusal, warn
from helpers.tables.values import (
    ALWAYS_GAPS,
    CODE,
    Column,
    bare,
    is_gap,
    is_number,
    plain_mark,
    shows_mark,
    tidy,
    to_column,
    to_number,
    unit_of,
    warn_of_lookalikes,
)

Readings = dict[str, np.ndarray]  # a column's values as numbers, under each possible decimal mark


def read_features(table: pd.DataFrame, form: Form) -> pd.DataFrame:
    """Make each column of `table` numbers or words."""
    features = dict(table.reset_index(drop=True).items())
    columns = [to_column(table[n], form.missing) for n in table if features[n].dtype == object]
    candidates = [column for column in columns if _may_be_numbers(column, form)]
    numbers = read_numbers(candidates, form)
    for column in candidates:
        if column.name in numbers:
            features[column.name] = column.spread(numbers[column.name])
        elif _mostly_numbers(column):
            reason = why_not_numbers(column, form.decimal)
            warn(_("{reason} The column is kept as text."), reason=reason)
    if words := sorted(form.gap_words - {""}):
        form.note(_("Read as gaps in the features: {words}."), words=listing(words))
    for column in (column for column in columns if column.name not in numbers):
        gaps = {""} if column.name in form.categorical else ALWAYS_GAPS | form.gap_words
        texts = [np.nan if v in gaps else v if type(v) is str else tidy(v) for v in column.values]
        warn_of_lookalikes(column.name, {text for text in texts if isinstance(text, str)})
        features[column.name] = column.spread(np.array(texts, dtype=object))
    return pd.DataFrame({name: whole_if_possible(v) for name, v in features.items()}, copy=False)


def _may_be_numbers(column: Column, form: Form) -> bool:
    some = any(is_number(str(value)) for value in column.values[:1000]) or not any(column.values)
    if column.name in form.categorical or not some:
        return False
    if code := next((v for v in column.values if isinstance(v, str) and CODE.fullmatch(v)), None):
        note = _("The column {name!r} holds codes such as {code!r}, and is kept as text.")
        form.note(note, name=column.name, code=code)
    return not code


def _mostly_numbers(column: Column) -> bool:
    filled = np.array([not is_gap(str(value)) for value in column.values])
    nearly = np.array([is_number(str(v).strip("()-<>~ ")) for v in column.values])  # (12) or <12
    return nearly[column.codes].sum() >= 0.75 * filled[column.codes].sum()


def whole_if_possible(column: pd.Series) -> pd.Series:
    """Return a `column` of whole floats as integers, and any other as it is."""
    if column.dtype != float or not (x := column.to_numpy())[0].is_integer():
        return column
    return column.astype("int64") if (x == x.round()).all() and abs(x).max() < 1e15 else column


def read_numbers(columns: list[Column], form: Form, usual: str = "") -> dict[str, np.ndarray]:
    """Return the values of the `columns` that are numbers. `usual` is an earlier file's mark."""
    readings = [(column, _readings(column.values, form.decimal or ".,")) for column in columns]
    shown = form.marks.union(*(found for _column, found in readings if len(found) == 1))
    numbers = {}
    for column, found in (pair for pair in readings if pair[1]):
        mark = form.decimal or _choose_mark(column, found, shown, usual, form)
        numbers[column.name] = values = found[mark]
        form.gap_words |= set(map(tidy, column.values[np.isnan(values)]))
        if unit := unit_of(example := column.values[np.argmin(np.isnan(values))]):
            note = _("The column {name!r} is read as numbers, without the sign in {example!r}.")
            form.note(note, name=column.name, example=example)
            form.percentages |= {column.name} if unit == "%" else set()
    return numbers


def _readings(values: np.ndarray, marks: str) -> Readings:
    """Read `values` with each of the decimal `marks` under which they are all numbers or gaps."""
    filled = values != ""
    mark = plain_mark(texts := values[filled].tolist())
    if mark == "" or mark and mark in marks and shows_mark(texts, mark):
        numbers = np.full(len(values), np.nan)
        numbers[filled] = [float(text.replace(",", ".")) for text in texts]
        return dict.fromkeys(mark or marks, numbers)
    readings = {}
    for mark in marks:
        try:
            readings[mark] = np.array([to_number(value, mark) for value in values])
        except ValueError:
            continue
    units = {unit_of(value) for value in texts if not is_gap(str(value))} if readings else set()
    # A price may lack its sign, but 0.12 beside 11% could mean 12% or 0.12%.
    return readings if len(units if "%" in units else units - {""}) <= 1 else {}


def _choose_mark(column: Column, found: Readings, shown: set[str], usual: str, form: Form) -> str:
    """Choose the decimal mark of `column`: by its own cells, by other columns, or by custom."""
    (mark, numbers), *others = found.items()
    if others and np.array_equal(numbers, others[0][1], equal_nan=True):
        return mark
    example = next(v for v in column.values if isinstance(v, str) and {*bare(v)} & {".", ","})
    dotted = "." in bare(example)
    if usual in found and shown <= {usual}:
        mark, sure = usual, True
    elif not others:  # "1,3" may be two answers to one question
        sure = mark == "." or "," in form.marks or form.sep != "," and "." not in shown
    elif shown == {"."} or shown == {","} and form.sep != ",":
        mark = next(iter(shown))
        sure = mark == "." or form.sep == ";"
    elif not shown and (form.sep == "," or dotted and form.sep != ";"):
        sure = dotted and form.sep != "\t"
    else:
        problem = _(
            "{place} may have a decimal mark or a thousands separator. "
            "Pass decimal='.' if this file writes a half as 0.5, or decimal=',' if as 0,5."
        )
        raise refusal(problem, place=column.where(example))
    if not sure:
        doubt = _("{place} is read as {x:.15g}. If a half is 0{mark}5 here, pass decimal='{mark}'.")
        other = ".,".replace(mark, "")
        warn(doubt, place=column.where(example), x=to_number(example, mark), mark=other)
    form.marks.add(mark)
    return mark


def why_not_numbers(column: Column, mark: str | None) -> str:
    """Name the cell that keeps `column` from being numbers, and say what to do."""
    filled = [value for value in column.values if not is_gap(str(value))]
    if words := [value for value in filled if not is_number(str(value))]:
        reason = _(
            "{place} is not a number. Mend the cell, or pass missing={words} to read it as a gap."
        )
        return reason.format(place=column.where(words[0]), words=words[:5])
    odd = [
        value for value in filled if isinstance(value, str) and not is_number(value, mark or ".")
    ]
    odd += [value for value in filled if unit_of(value) != unit_of(filled[0])]
    reason = _(
        "The numbers are not all written in one way, or not as decimal= says: see {place}. "
        "Give them all the same decimal mark and sign."
    )
    return reason.format(place=column.where((odd or filled)[0]))
