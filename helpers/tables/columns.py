"""A column of cells, held as its distinct values."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.report import Report, listing
from helpers.tables.values import as_plain_lines, folded, tidy


class Column(NamedTuple):
    """A column as its distinct values, so that each is examined once."""

    name: str
    rows: pd.Index
    codes: np.ndarray  # for each row, a position in `values`
    values: np.ndarray

    def only(self, kept: np.ndarray) -> "Column":
        """Return the column with just the rows where `kept` is true."""
        codes, used = pd.factorize(self.codes[kept])
        return Column(self.name, self.rows[kept], codes, self.values[used])

    def filled(self) -> np.ndarray:
        """Tell, for each row, whether its cell holds anything."""
        return (self.values != "")[self.codes]

    def where(self, value: object) -> str:
        """Say where `value` first stands, for a message."""
        row = self.rows[np.argmax((self.values == value)[self.codes])]
        place = _("{value} in row {row} of the column {name!r}")
        return place.format(value=listing([value]), row=row, name=self.name)


def to_column(name: str, cells: pd.Series, missing: Collection[str]) -> Column:
    """Tidy `cells`, emptying those that the user declared `missing`."""
    codes, distinct = pd.factorize(cells.to_numpy())
    if missing or not as_plain_lines(distinct):
        for index, cell in enumerate(distinct):
            text = tidy(cell)
            distinct[index] = "" if text in missing else text if isinstance(cell, str) else cell
    return Column(name, cells.index, codes, distinct)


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
