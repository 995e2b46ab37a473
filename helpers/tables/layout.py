"""Where the table stands among the cells, and what its columns are called."""

from collections import Counter
from statistics import median_high

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.files import Cells
from helpers.tables.report import Report, listing
from helpers.tables.values import is_gap, is_number, tidy

NO_ROWS = "The file has no rows of data."
MOST_TITLE_ROWS = 100
TOTALS = {"total", "grand total", "sum", "mean", "average", "合計", "総計", "計", "平均"}


class Top:
    """The first rows of a file, and the evidence in them for where the header is."""

    def __init__(self, rows: dict[int, list]) -> None:
        width = max(map(len, rows.values()), default=0)
        tidied = {n: [*map(tidy, row), *[""] * (width - len(row))] for n, row in rows.items()}
        self.rows = {n: row for n, row in tidied.items() if any(row)}
        if not self.rows:
            raise ValueError(NO_ROWS)
        self.filled = {n: sum(map(bool, row)) for n, row in self.rows.items()}
        self.usual = median_high([count for count in self.filled.values() if count > 1] or [1])
        if self.usual == 1:
            raise ValueError(
                "The file has a single column, and a table needs features and a target. "
                "If an unusual character separates the cells, name it, such as sep=':'."
            )
        full = [row for n, row in self.rows.items() if self.filled[n] > self.usual / 2]
        self.counts = [Counter(column) for column in zip(*self.rows.values(), strict=True)]
        self.numeric = [
            j for j, column in enumerate(zip(*full[1:][-50:], strict=True)) if _numeric(column)
        ]

    def words_and_numbers(self, n: int) -> tuple[int, int]:
        """Count the words and the numbers that row `n` has in the numeric columns."""
        cells = [self.rows[n][j] for j in self.numeric if not is_gap(self.rows[n][j])]
        numbers = sum(map(is_number, cells))
        return len(cells) - numbers, numbers

    def is_sparse_sample(self, n: int) -> bool:
        """Tell whether the little that row `n` holds is like the data, and not like a title."""
        filled = [(j, cell) for j, cell in enumerate(self.rows[n]) if cell]
        return all(
            is_number(cell) if j in self.numeric else self.counts[j][cell] > 1 for j, cell in filled
        ) and (len(filled) > 1 or not self.rows[n][0])

    def is_header(self, n: int) -> bool | None:
        """Tell whether row `n` names the columns; None if the evidence is divided."""
        row = self.rows[n]
        words, numbers = self.words_and_numbers(n)
        copies = sum(other == row for other in self.rows.values()) if words else 1
        # Does the row's word in each column of categories come again further down?
        recurs = [
            counts[row[j]] > copies
            for j, counts in enumerate(self.counts)
            if j not in self.numeric
            and not is_gap(row[j])
            and (counts[row[j]] > copies or len(counts) - 1 <= counts.total() / 2)
        ]
        # pandas names the columns of an array 0, 1, 2, ..., after a blank for its index.
        named = (row if row[0] else row[1:])[:numbers]
        if numbers >= 2 and named == [str(j) for j in range(numbers)] and not any(recurs):
            fits_in = all(self.counts[j][row[j]] > 1 for j in self.numeric)
            return None if fits_in else True
        if words:
            return None if numbers > words or numbers and any(recurs) else True
        if numbers:
            return None if recurs and not any(recurs) else False
        if 2 * sum(recurs) < max(len(recurs), 1):
            return True
        return False if all(recurs) and (len(recurs) > 1 or self.numeric) else None


def _numeric(column: tuple[str, ...]) -> bool:
    cells = [cell for cell in column if not is_gap(cell)]
    return sum(map(is_number, cells)) > len(cells) / 2


def _find_start(top: Top) -> int:
    """Return the first row of the table, which is its header if it has one."""
    candidates = []
    for n in list(top.rows)[:MOST_TITLE_ROWS]:
        words, numbers = top.words_and_numbers(n)
        if top.filled[n] > max(1, top.usual / 2) or top.is_sparse_sample(n):
            candidates.append(n)
        following = next((m for m in top.rows if m > n), n)
        set_apart = following > n + 1 and top.is_header(following) and not numbers
        if top.filled[n] >= top.usual and (numbers > words or not top.numeric) and not set_apart:
            break
    if not top.numeric:  # here only the first cell of a header, above an index, may be empty
        candidates = [n for n in candidates if top.filled[n] >= top.usual - 1] or candidates
    headers = [n for n in candidates if top.is_header(n)]
    if headers and top.is_header(candidates[0]) is not False:
        # A row of group names or of units repeats itself; a title has an empty row below it.
        variety = {n: len(set(top.rows[n]) - {""}) for n in headers}
        return max(headers, key=lambda n: (variety[n], n > 1 and n - 1 not in top.rows))
    full = [n for n in headers if top.filled[n] >= top.usual]
    return (full or candidates or list(top.rows))[0]


def find_table(
    cells: Cells, header: bool | str | None, skip_rows: int | None, report: Report
) -> tuple[list[str], pd.DataFrame]:
    """Return the names in the header ("" where there is none) and the rows of data."""
    if cells.names is not None:
        return cells.names, cells.body
    top = Top({n: row for n, row in cells.top.items() if n > (skip_rows or 0)})
    start = _find_start(top) if skip_rows is None else min(top.rows)
    if titles := [" ".join(filter(None, row)) for n, row in top.rows.items() if n < start]:
        note = _("The table starts in row {row}. Left out above it: {titles}.")
        like_a_row = any(top.filled[n] >= max(top.usual, 3) for n in top.rows if n < start)
        messages = report.warnings if like_a_row else report.notes
        messages.append(note.format(row=start, titles=listing(titles)))
    has_header = top.is_header(start) if header == "auto" else bool(header)
    if has_header is None:
        raise ValueError(
            f"Row {start} could be a header or data: {listing(top.rows[start], 8)}. "
            "Pass header=True if it names the columns, or header=False if it is a sample."
        )
    width = cells.body.shape[1]
    names = (top.rows[start] + [""] * width)[:width] if has_header else [""] * width
    body = cells.body.loc[start + has_header :]
    if not has_header:
        note = _(
            "There is no header, so columns are named by position. If there is, pass header=True."
        )
        report.notes.append(note)
    body = _drop_other_rows(body, top, start if has_header else None, report)
    if cells.widths is not None and len(body):
        widths = cells.widths[body.index]
        names = _check_widths(names, body, widths, cells.widths[start], report)
    return names, body


def _drop_other_rows(
    body: pd.DataFrame, top: Top, header_row: int | None, report: Report
) -> pd.DataFrame:
    """Leave out empty rows, a row of units, repeats of the header, remarks and totals."""
    first, *others = (body[j].to_numpy() for j in body)
    lonely = np.arange(len(body))  # rows with nothing after their first cell
    for column in others:
        lonely = lonely[column[lonely] == ""]
    empty = [body.index[i] for i in lonely if not tidy(first[i])]
    filled = np.setdiff1d(np.arange(len(body)), body.index.get_indexer(empty), assume_unique=True)
    suspects = [
        i for i in lonely if top.usual > 2 and tidy(first[i]) and not is_number(tidy(first[i]))
    ]
    suspects += [i for i in filled[-2:] if tidy(first[i]).casefold().rstrip(":") in TOTALS]
    counts = Counter(first) if suspects else Counter()  # a word that comes again is data
    remarks = [body.index[i] for i in suspects if counts[first[i]] == 1]
    if header_row is not None:
        remarks += _more_headers(body, top, header_row)
    if remarks := sorted(set(remarks)):
        warning = _(
            "Rows that hold a remark, a total or a second header are left out: {rows}. "
            "The first is {text}."
        )
        text = " ".join(filter(None, map(tidy, body.loc[remarks[0]])))
        report.warnings.append(warning.format(rows=listing(remarks), text=listing([text])))
    return body.drop(empty + remarks) if empty or remarks else body


def _more_headers(body: pd.DataFrame, top: Top, header_row: int) -> list[int]:
    """Find a row of units below the header, and the header again where files were joined."""
    names = top.rows[header_row]
    j = max(j for j, name in enumerate(names) if name)
    alike = body[body[j].isin([names[j], names[j] + " "])] if not is_number(names[j]) else body[:0]
    rows = [n for n, *row in alike.itertuples() if list(map(tidy, row[: len(names)])) == names]
    below = min((n for n in top.rows if n > header_row), default=None)
    if below is not None and top.is_header(below):
        words, numbers = top.words_and_numbers(below)
        if not numbers and (words > 1 or words and top.filled[below] < top.usual):
            rows.append(below)
    return rows


def _are_row_names(cells: pd.Series) -> bool:
    counting = cells.tolist() == [str(n + 1) for n in range(len(cells))]
    return counting or cells.is_unique and not any(map(is_number, cells))


def _check_widths(
    names: list[str], body: pd.DataFrame, widths: pd.Series, expected: int, report: Report
) -> list[str]:
    """Refuse rows with too many cells, and warn of rows with too few."""
    too_long = body.index[(body.iloc[:, expected:] != "").any(axis=1)].tolist()
    if too_long and (widths == expected + 1).all() and any(names) and _are_row_names(body[0]):
        return ["", *names[:-1]]  # R writes no name above its row names
    if too_long:
        raise ValueError(
            f"Row {too_long[0]} has {widths[too_long[0]]} cells, but the table's first row has "
            f"{expected}. A cell that contains the separator needs double quotes round it. "
            "If the table starts further down pass skip_rows=, and for another separator sep=."
        )
    needed = max((j + 1 for j, name in enumerate(names) if name), default=widths.mode()[0])
    if len(short := widths.index[widths < needed]):
        warning = _("Rows with too few cells are filled up with gaps at the end: {rows}.")
        report.warnings.append(warning.format(rows=listing(short)))
    return names
