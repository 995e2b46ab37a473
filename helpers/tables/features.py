"""The feature columns: each becomes numbers or words."""

import re
from collections.abc import Collection
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.columns import Column, warn_of_lookalikes
from helpers.tables.report import Report, listing
from helpers.tables.values import CODE, UNITS, as_plain_lines, is_gap, is_number, tidy, to_number

ALWAYS_GAPS = {"", "?", "#N/A", "NaN", "nan"}  # even among words
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def read_features(
    columns: list[Column],
    categorical: Collection[str],
    decimal: str | None,
    separator: str | None,
    report: Report,
) -> tuple[pd.DataFrame, set[str]]:
    """Make each column numbers or words. Also return the words that mark gaps among the numbers."""
    readings = {
        column.name: {} if column.name in categorical else _readings(column.values, decimal or ".,")
        for column in columns
    }
    marks_seen = {mark for found in readings.values() if len(found) == 1 for mark in found}
    numbers, gap_words = {}, set()
    for column in columns:
        if found := readings[column.name]:
            values = _settle(column, found, marks_seen, separator, report)
            if np.isnan(values).all() and any(column.values):
                continue  # nothing but "None" and the like: these are words
            gap_words |= set(column.values[np.isnan(values)])
            whole = (np.abs(values) < 1e15).all() and (values % 1 == 0).all()
            numbers[column.name] = values.astype("int64" if whole else float)[column.codes]
            _note_unit(column, values, report)
    if words := sorted(gap_words - {""}):
        report.notes.append(
            _("Read as gaps in the features: {words}.").format(words=listing(words))
        )
    table = {}
    for column in columns:
        if column.name in numbers:
            table[column.name] = numbers[column.name]
            continue
        if column.name not in categorical:
            _warn_of_stray_words(column, decimal or ".", report)
        gaps = {""} if column.name in categorical else ALWAYS_GAPS | gap_words
        texts = [np.nan if value in gaps else tidy(value) for value in column.values]
        warn_of_lookalikes(column.name, {text for text in texts if isinstance(text, str)}, report)
        table[column.name] = np.array(texts, dtype=object)[column.codes]
    return pd.DataFrame(table), gap_words


def _settle(
    column: Column,
    readings: dict[str, np.ndarray],
    marks_seen: set[str],
    separator: str | None,
    report: Report,
) -> np.ndarray:
    """Choose between the readings of 1.234 or 1,234, by the other columns or by the separator."""
    first, *others = readings.values()
    if not others or np.array_equal(first, others[0], equal_nan=True):
        return first
    example = column.values[np.argmax(np.abs(first - others[0]) > 0)]
    dotted = "." in example
    # Between commas, a column of "1,2" is as likely a list of answers as it is decimals.
    if len(marks_seen) == 1 and not (separator == "," and dotted and marks_seen == {","}):
        return readings[next(iter(marks_seen))]
    usual = not marks_seen and (separator == "," or dotted and separator != ";")
    if not usual:
        raise ValueError(
            f"{column.where(example)} may have a decimal mark or a thousands separator. "
            "Pass decimal='.' if this file writes a half as 0.5, or decimal=',' if as 0,5."
        )
    if not dotted or separator == "\t":
        warning = _(
            "{place} is read as {number:g}. If a half is 0,5 in this file, pass decimal=','."
        )
        report.warnings.append(
            warning.format(place=column.where(example), number=to_number(example, "."))
        )
    return readings["."]


def _note_unit(column: Column, numbers: np.ndarray, report: Report) -> None:
    example = column.values[np.argmin(np.isnan(numbers))]
    if any(sign in normalize("NFKC", str(example)) for sign in UNITS):
        note = _("The column {name!r} is read as numbers, without the sign in {example!r}.")
        report.notes.append(note.format(name=column.name, example=example))


def _warn_of_stray_words(column: Column, mark: str, report: Report) -> None:
    """Warn of a column that would be numbers but for a few cells."""
    if not any(is_number(str(value)) for value in column.values[:1000]):
        return
    texts = [str(value) for value in column.values]
    filled = np.array([not is_gap(text) for text in texts])
    numeric = np.array([is_number(text) for text in texts])
    nearly = np.array([is_number(text.strip("()-<>~ ")) for text in texts])  # (12), 12- or <12
    if nearly[column.codes].sum() < 0.75 * filled[column.codes].sum():
        return
    if codes := [text for text in texts if CODE.fullmatch(text)]:
        note = _("The column {name!r} holds codes such as {code!r}, and is kept as text.")
        report.notes.append(note.format(name=column.name, code=codes[0]))
        return
    words = column.values[filled & ~numeric]
    if len(words):
        warning = _(
            "{place} is not a number, so the column is kept as text. "
            "Mend the cell, or pass missing={words} to read it as a gap."
        )
        report.warnings.append(warning.format(place=column.where(words[0]), words=list(words[:5])))
        return
    odd = [value for value in column.values if not is_number(str(value), mark)]
    warning = _(
        "The numbers are not all written in one way, or not as decimal= says, "
        "so the column is kept as text: see {place}."
    )
    example = next((value for value in odd if not is_gap(value)), column.values[0])
    report.warnings.append(warning.format(place=column.where(example)))


def _readings(values: np.ndarray, marks: str) -> dict[str, np.ndarray]:
    """Read `values` with each of the decimal `marks` under which they are all numbers or gaps."""
    if lines := as_plain_lines(values):
        used = "".join(mark for mark in ".," if mark in lines)
        certain = any(used in text and not _TWO_WAYS.fullmatch(text) for text in values)
        if len(used) < 2 and used in marks and certain:
            numbers = np.full(len(values), np.nan)
            numbers[values != ""] = np.array(lines.replace(",", ".").split(), dtype=float)
            return dict.fromkeys(used or marks, numbers)
    readings = {}
    for mark in marks:
        try:
            readings[mark] = np.array([to_number(value, mark) for value in values])
        except ValueError:
            continue
    units = {sign for value in values for sign in UNITS if sign in str(value)} if readings else ()
    return readings if len(units) <= 1 else {}
