"""CSV and its relatives. The first rows show the layout, and then pandas reads the rest."""

import csv
import warnings
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.form import TOP_ROWS, Form, check_size
from helpers.tables.report import refusal, warn
from helpers.tables.values import is_gap, plain_mark, shows_mark

SEPARATORS = "\t;|,"  # a tie goes to the earlier, since decimal commas also fill every row
FEW_VALUES = 30  # a column with no more may be the labels, whose 1.0 must stay as it is written
Gaps = dict[int, set[str]]  # the columns that pandas may convert, and what marks their gaps
csv.field_size_limit(2**30)  # with a wrong separator, a whole wide row is one cell


def records(file: BytesIO, sep: str) -> Iterator[list[str]]:
    """Yield the rows of a UTF-8 file."""
    return csv.reader(map(bytes.decode, file), delimiter=sep, skipinitialspace=True)


def find_separator(content: bytes) -> str:
    """Choose the separator that cuts the most rows into the same number of cells."""
    head = content[: content.find(b"\n", 2**19) + 1 or None]

    def merit(sep: str) -> tuple[float, int]:
        top = islice(records(BytesIO(head), sep), TOP_ROWS)
        rows = [row for row in top if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        stray_quotes = sum("".join(row).count('"') for row in rows[:50])
        return max(widths.values(), default=0) / max(len(rows), 1), -stray_quotes

    best = max(SEPARATORS, key=merit)
    return " " if merit(best)[0] < 0.3 and merit(" ")[0] > 0.5 else best


class Separated:
    """A text file, of which only the first `rows` are read before `body` is called.

    `path` is given if the file there needed no converting: pandas reads a path on several cores.
    """

    def __init__(self, content: bytes, path: Path | None, sep: str, form: Form) -> None:
        self.content, self.path, self.sep, self.form = content, path, sep, form
        self.rows = list(islice(records(BytesIO(content), sep), TOP_ROWS))
        self.n_lines = content.count(b"\n")

    def body(self, first: int, convert: bool) -> pd.DataFrame:
        """Return the rows from `first` on. If `convert`, the clean columns come as numbers."""
        sample = [set(cells) for cells in zip_longest(*self.rows[first - 1 :][:100], fillvalue="")]
        mark, clean = self._clean_columns(sample) if convert else (".", {})
        width = max(map(len, self.rows))
        body = self._parse(first, width, mark, clean)
        still_clean = {j: gaps for j, gaps in clean.items() if _as_expected(body[j], gaps)}
        if still_clean != clean:
            body = self._parse(first, width, mark, still_clean)
        if gap_words := set().union(*still_clean.values()):
            self.form.gap_words |= gap_words
            self.form.marks.add(mark)
        if self.n_lines >= first + len(body):
            self._warn_of_swallowed_rows()
        return body.set_axis(range(first, first + len(body)))

    def widths(self) -> pd.Series:
        """Return how many cells each row has."""
        widths = np.fromiter(map(len, records(BytesIO(self.content), self.sep)), dtype=int)
        return pd.Series(widths, range(1, len(widths) + 1))

    def _clean_columns(self, sample: list[set[str]]) -> tuple[str, Gaps]:
        """Return the decimal mark, and the columns whose `sample` is plain numbers."""
        numbers = [{cell for cell in cells if not is_gap(cell)} for cells in sample]
        marks = [plain_mark(cells) for cells in numbers]
        mark = "." if self.sep == "," else self.form.decimal or ("." if "." in marks else ",")
        usual = self.sep == "," and "," not in marks  # here 1.234 is never over a thousand
        clean: Gaps = {j: set() for j, m in enumerate(marks) if m == "" and sample[j] == numbers[j]}
        if clean and _has_codes(self.content, self.sep):
            clean = {}
        for j, cells in enumerate(numbers):
            fractions = marks[j] == mark and (usual or shows_mark(cells, mark))
            if fractions and len(cells) > FEW_VALUES and self.form.decimal in (None, mark):
                clean[j] = sample[j] - cells | {""}
        return mark, clean

    def _parse(self, first: int, width: int, mark: str, clean: Gaps) -> pd.DataFrame:
        check_size(self.n_lines * width, "cells")
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                return pd.read_csv(
                    self.path or BytesIO(self.content),
                    compression=None,
                    skiprows=first - 1,
                    sep=self.sep,
                    decimal=mark,
                    names=range(width),
                    dtype={j: object for j in range(width) if j not in clean},
                    na_values={j: gaps for j, gaps in clean.items() if gaps},
                    keep_default_na=False,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                )
        except pd.errors.ParserError:
            if (widest := self.widths().max()) > width:
                return self._parse(first, widest, mark, clean)
            raise refusal(_('A cell opens with " and never closes. Remove that mark.')) from None

    def _warn_of_swallowed_rows(self) -> None:
        """Two stray quotation marks turn all the rows between them into one cell."""
        for n, row in enumerate(records(BytesIO(self.content), self.sep), start=1):
            if any("\n" in cell and cell.count(self.sep) >= max(1, len(row) - 1) for cell in row):
                warning = _(
                    "A quoted cell in row {row} runs over several lines. "
                    "If those are rows, remove the stray quotation mark."
                )
                warn(warning, row=n)
                return


def _has_codes(content: bytes, sep: str) -> bool:
    """Tell whether a cell may begin like the code 007 or the label +1, which must stay so."""
    everything = np.frombuffer(content, np.uint8)
    for start in range(0, len(content), 2**17):  # in blocks, five times quicker than a pattern
        block = everything[start : start + 2**17 + 2]
        before, first, second = block[:-2], block[1:-1], block[2:]
        opens = (before == ord(sep)) | (before <= ord('"'))  # or a line end, a space or a quote
        if (opens & ((first == ord("0")) | (first == ord("+"))) & (second - ord("0") < 10)).any():
            return True
    return False


def _as_expected(column: pd.Series, gaps: set[str]) -> bool:
    """Tell whether a column stays as it began: fractions, or whole numbers with no gap."""
    values = column.to_numpy()
    return values.dtype == float if gaps else values.dtype == "int64" and abs(values).max() < 1e15
