"""From a column of cells to numbers or words."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.report import Report, listing

# Among numbers these can only be gaps. Among words, "NA" may be North America.
GAP_WORDS = {"", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "nil", "missing", "."}
GAP_WORDS |= {"-", "--", "–", "—", "ー", "#n/a", "#div/0!", "#value!", "#num!", "欠損", "不明"}
ALWAYS_GAPS = {"", "?", "#N/A", "NaN", "nan"}
SPACES = " \t\n\r\xa0\u3000\u200b\u202f\ufeff"
UNITS = "%$€£¥円"
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[-+]?\d+)?|[-+]?inf",
        re.IGNORECASE | re.ASCII,
    )
    for mark, group in (".,", ",.")
}
_DIGITS_ONLY = {mark: str.maketrans(mark, ".", group + " '’") for mark, group in (".,", ",.")}
# Leading zeros, or more digits than a float keeps: a number would not say the same.
_CODE = re.compile(r"0\d+|\d{16,}")
_PLAIN_NUMBERS = re.compile(r"(?:-?(?:0|[1-9][0-9]{0,14}+)(?:\.[0-9]++)?+\n)*+")
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def tidy(cell: str | float) -> str:
    """Return `cell` as text with no stray spaces, and with accents joined to their letters."""
    return normalize("NFC", str(cell).strip(SPACES))


def is_gap(text: str) -> bool:
    """Tell whether `text` is a usual way to write "no value" in a column of numbers."""
    return text.lower() in GAP_WORDS


def is_number(text: str) -> bool:
    """Tell whether `text` is a number with either decimal mark."""
    bare = _bare(text)
    return any(pattern.fullmatch(bare) for pattern in _NUMBER.values())


def _bare(text: str) -> str:
    text = text if text.isascii() else normalize("NFKC", text).replace("−", "-")
    return text.strip(UNITS + " ")


class Column(NamedTuple):
    """A column as its distinct values, so that each is examined once."""

    name: str
    rows: pd.Index
    codes: np.ndarray  # for each row, a position in `values`
    values: np.ndarray

    def where(self, value: object) -> str:
        """Say where `value` first stands, for a message."""
        row = self.rows[np.argmax((self.values == value)[self.codes])]
        place = _("{value} in row {row} of the column {name!r}")
        return place.format(value=listing([value]), row=row, name=self.name)


def to_column(name: str, cells: pd.Series, missing: Collection[str]) -> Column:
    """Tidy `cells`, emptying those that the user declared `missing`."""
    codes, distinct = pd.factorize(cells.to_numpy())
    if missing or not _all_plain(distinct):
        for index, cell in enumerate(distinct):
            text = tidy(cell)
            distinct[index] = "" if text in missing else text if isinstance(cell, str) else cell
    return Column(name, cells.index, codes, distinct)


def _all_plain(values: np.ndarray) -> bool:
    """Recognise the commonest column, clean numbers such as -1.5, without a Python loop."""
    try:
        lines = "\n".join(values[values != ""]) + "\n"
    except TypeError:  # a spreadsheet's floats
        return False
    whole_cells = lines.count("\n") == np.count_nonzero(values != "")
    return whole_cells and _PLAIN_NUMBERS.fullmatch(lines) is not None


def _readings(values: np.ndarray, marks: str) -> dict[str, np.ndarray]:
    """Read `values` with each of the decimal `marks` under which they are all numbers or gaps."""
    if "." in marks and _all_plain(values):
        if any("." in text and not _TWO_WAYS.fullmatch(text) for text in values):
            marks = "."
        if marks == "." or not any("." in text for text in values):
            return dict.fromkeys(marks, np.where(values == "", "nan", values).astype(float))
    readings = {}
    for mark in marks:
        try:
            readings[mark] = np.array([_number(value, mark) for value in values])
        except ValueError:
            continue
    units = {sign for value in values for sign in UNITS if sign in str(value)} if readings else ()
    return readings if len(units) <= 1 else {}


def _number(value: str | float, mark: str) -> float:
    if isinstance(value, float):
        return value
    if is_gap(value):
        return np.nan
    bare = _bare(value)
    if not _NUMBER[mark].fullmatch(bare) or _CODE.fullmatch(bare):
        raise ValueError(value)
    return float(bare.translate(_DIGITS_ONLY[mark]))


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
        texts = [np.nan if value in gaps else str(value) for value in column.values]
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
            warning.format(place=column.where(example), number=_number(example, "."))
        )
    return readings["."]


def _note_unit(column: Column, numbers: np.ndarray, report: Report) -> None:
    example = column.values[np.argmin(np.isnan(numbers))]
    if any(sign in normalize("NFKC", str(example)) for sign in UNITS):
        note = _("The column {name!r} is read as numbers, without the sign in {example!r}.")
        report.notes.append(note.format(name=column.name, example=example))


def _warn_of_stray_words(column: Column, mark: str, report: Report) -> None:
    """Warn of a column that would be numbers but for a few cells."""
    texts = [str(value) for value in column.values]
    filled = np.array([not is_gap(text) for text in texts])
    numeric = np.array([is_number(text) for text in texts])
    if not filled.any() or numeric[column.codes].sum() < 0.75 * filled[column.codes].sum():
        return
    if codes := [text for text in texts if _CODE.fullmatch(text)]:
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
    odd = [value for value in column.values if not _NUMBER[mark].fullmatch(str(value))]
    warning = _(
        "The numbers are not all written in one way, or not as decimal= says, "
        "so the column is kept as text: see {place}."
    )
    example = next((value for value in odd if not is_gap(value)), column.values[0])
    report.warnings.append(warning.format(place=column.where(example)))


def folded(text: str) -> str:
    """Reduce `text` to what is left without case, character width or a final full stop."""
    return normalize("NFKC", text).casefold().rstrip(".。")


def warn_of_lookalikes(name: str, texts: Iterable[str], report: Report) -> None:
    """Warn of categories such as "Yes" and "yes", which are probably meant to be one."""
    texts = list(texts)
    if len(texts) > 100:  # free text, not categories
        return
    seen: dict[str, str] = {}
    for text in sorted(texts):
        twin = seen.setdefault(folded(re.sub(r"^(-?\d+)\.0+$", r"\1", text)), text)
        if twin != text:
            warning = _(
                "The column {name!r} has both {one!r} and {other!r}, which are kept apart. "
                "If they mean the same, mend the file."
            )
            report.warnings.append(warning.format(name=name, one=twin, other=text))
            return
