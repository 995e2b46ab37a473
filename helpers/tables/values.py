"""What a cell says: a number, a gap or a word."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.report import listing, warn

SHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"}
ALWAYS_GAPS = {"", "?", "NaN", "nan", *SHEET_ERRORS}
# Among numbers these can only be gaps. Among words, "NA" may be North America.
GAP_WORDS = {"na", "n/a", "n.a.", "<na>", "null", "none", "nil", "missing", "欠損", "不明"}
GAP_WORDS |= {".", "-", "--", "–", "—", "ー", *map(str.lower, ALWAYS_GAPS)}
SPACES = " \t\n\r\xa0\u3000\u200b\u202f\ufeff"
UNITS = "%$€£¥円"
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d+)?|inf"
        rf"|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+(?:[{mark}]\d*)?)",
        re.IGNORECASE | re.ASCII,
    )
    for mark, group in (".,", ",.")
}
_DIGITS_ONLY = {mark: str.maketrans(mark, ".", group + " '’") for mark, group in (".,", ",.")}
# Leading zeros, or more digits than a float keeps: a number would not say the same.
CODE = re.compile(r"[0０]\d+|\d{16,}")
_PLAIN = re.compile(r"(?:-?(?:0|[1-9][0-9]{0,14}+)(?:[.,][0-9]++(?:[eE][-+]?[0-9]++)?+)?+\0)*+")
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class Column(NamedTuple):
    """A column as its distinct values, so that each is examined once."""

    name: str
    rows: pd.Index
    codes: np.ndarray  # for each row, a position in `values`
    values: np.ndarray  # tidy text, or a spreadsheet's floats

    def spread(self, readings: np.ndarray) -> pd.Series:
        """Give each row the reading of its value."""
        return pd.Series(pd.Series(readings).array.take(self.codes), name=self.name, copy=False)

    def where(self, value: object) -> str:
        """Say where `value` first stands, for a message."""
        row = self.rows[np.argmax((self.values == value)[self.codes])]
        place = _("{value} in row {row} of the column {name!r}")
        return place.format(value=listing([value]), row=row, name=self.name)


def to_column(cells: pd.Series, missing: Collection[str]) -> Column:
    """Tidy `cells`, emptying those that the user declared `missing`."""
    codes, distinct = pd.factorize(cells.to_numpy(), use_na_sentinel=cells.dtype == object)
    values = distinct.tolist()
    if plain_mark(values) is None:
        values = [cell if isinstance(cell, float) else tidy(cell) for cell in values]
    if missing:
        values = ["" if tidy(value) in missing else value for value in values]
    return Column(str(cells.name), cells.index, codes, np.array(values, dtype=object))


def tidy(cell: object) -> str:
    """Return `cell` as text with no stray spaces, and with accents joined to their letters."""
    if isinstance(cell, float):
        return "" if cell != cell else str(cell).removesuffix(".0")
    return normalize("NFC", str(cell).strip(SPACES))


def folded(text: str) -> str:
    """Reduce `text` to what is left without case, character width, a final full stop or .0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", normalize("NFKC", text)).casefold().rstrip(".。")


def is_gap(text: str) -> bool:
    """Tell whether `text` is a usual way to write "no value" in a column of numbers."""
    return text.lower() in GAP_WORDS


def is_number(text: str, marks: str = ".,") -> bool:
    """Tell whether `text` is a number with one of the decimal `marks`."""
    digits = bare(text)
    return any(_NUMBER[mark].fullmatch(digits) for mark in marks)


def to_number(value: str | float, mark: str) -> float:
    """Read `value` with the decimal `mark`. A gap is NaN; any other word is a ValueError."""
    if isinstance(value, float):
        return value
    if is_gap(value):
        return np.nan
    if not _NUMBER[mark].fullmatch(digits := bare(value)):
        raise ValueError(value)
    return float(digits.translate(_DIGITS_ONLY[mark]))


def bare(text: str) -> str:
    """Return a number in ASCII, and without its unit."""
    return normalize("NFKC", text).replace("−", "-").strip(UNITS + " ")


def unit_of(value: str | float) -> str:
    """Return the sign beside a number, such as "%", or "" if there is none."""
    text = normalize("NFKC", value) if isinstance(value, str) else ""
    return next((sign for sign in UNITS if sign in text), "")


def plain_mark(values: Collection) -> str | None:
    """Return the decimal mark of clean numbers such as -1.5, "" if they are whole, or else None.

    This is the commonest column, and one match is far quicker than a loop over its cells.
    """
    try:
        joined = "\0".join([*values, ""])
    except TypeError:  # a spreadsheet's floats
        return None
    marks = "".join(mark for mark in ".," if mark in joined)
    return marks if len(marks) < 2 and _PLAIN.fullmatch(joined) else None


def shows_mark(texts: Iterable[str], mark: str) -> bool:
    """Tell whether `mark` must be the decimal mark of a plain number: in 1.5, but not 1.500."""
    return any(mark in text and not _TWO_WAYS.fullmatch(text) for text in texts)


def warn_of_lookalikes(name: str, texts: Collection[str]) -> None:
    """Warn of categories such as "Yes" and "yes", which are probably meant to be one."""
    seen: dict[str, str] = {}
    for text in sorted(texts) if len(texts) <= 100 else ():  # more are free text
        if (twin := seen.setdefault(folded(text), text)) != text:
            warning = _(
                "The column {name!r} has both {one!r} and {other!r}, which are kept apart. "
                "If they mean the same, mend the file."
            )
            warn(warning, name=name, one=twin, other=text)
            return
