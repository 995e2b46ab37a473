"""Where the table stands among the cells, and what its columns are called."""

from collections import Counter
from collections.abc import Collection
from statistics import median_high

import numpy as np
import pandas as pd

from helpers.language import N_, _
from helpers.tables.files import Grid
from helpers.tables.form import TOP_ROWS, Form
from helpers.tables.report import listing, refusal, warn
from helpers.tables.separated import Separated
from helpers.tables.values import is_gap, is_number, tidy

NO_ROWS = N_("The file has no rows of data.")
MOST_TITLE_ROWS = 100
EDGE = 50  # a wide table is judged from this many columns at each side
TOTALS = {"total", "grand total", "sum", "mean", "average", "合計", "総計", "計", "平均"}
ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}


class Top:
    """The first rows of a file, and the evidence in them for where the header is."""

    def __init__(self, cells: Grid | Separated, skip_rows: int | None) -> None:
        self.cells = cells
        rows = dict(list(enumerate(cells.rows[:TOP_ROWS], start=1))[skip_rows:])
        width = max(map(len, rows.values()), default=0)
        self.columns = sorted({*range(width)[:EDGE], *range(width)[-EDGE:]})
        padded = ((n, row + [""] * (width - len(row))) for n, row in rows.items())
        tidied = {n: [tidy(row[j]) for j in self.columns] for n, row in padded}
        self.rows = {n: row for n, row in tidied.items() if any(row)}
        if not self.rows:
            raise refusal(_(NO_ROWS))
        self.filled = {n: len(row) - row.count("") for n, row in self.rows.items()}
        self.usual = median_high([count for count in self.filled.values() if count > 1] or [1])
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
        named = (row if row[0] else row[1:])[: min(numbers, EDGE - 1)]
        if numbers >= 2 and named == [str(j) for j in range(len(named))] and not any(recurs):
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


def find_start(top: Top) -> int:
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


def find_table(cells: Grid | Separated, form: Form, convert: bool) -> pd.DataFrame:
    """Return the rows of data, under the names in the header ("" where there is none)."""
    if isinstance(cells, Grid) and cells.names and cells.rows:
        form.header = True
        return cells.body(1, convert).set_axis(cells.names, axis=1)
    top = Top(cells, form.skip_rows)
    if top.usual == 1:
        problem = _(
            "The file has a single column, and a table needs features and a target. "
            "If an unusual character separates the cells, name it, such as sep=':'."
        )
        raise refusal(problem)
    start = find_start(top) if form.skip_rows is None else min(top.rows)
    form.header = top.is_header(start) if form.header == "auto" else bool(form.header)
    if form.header is None:
        problem = _(
            "Row {row} could be a header or data: {cells}. "
            "Pass header=True if it names the columns, or header=False if it is a sample."
        )
        raise refusal(problem, row=start, cells=listing(top.rows[start], 8))
    if not form.header:
        form.note(_("With no header, columns are named by position. If wrong, pass header=True."))
    return cut_out(top, start, form, convert)


def cut_out(
    top: Top, start: int, form: Form, convert: bool = False, known: Collection[str] = ()
) -> pd.DataFrame:
    """Return the table that begins in row `start`. A row with one of the `known` words is data."""
    if titles := [" ".join(filter(None, row)) for n, row in top.rows.items() if n < start]:
        like_a_row = any(top.filled[n] >= max(top.usual, 3) for n in top.rows if n < start)
        message = _("The table starts in row {row}. Left out above it: {titles}.")
        (warn if like_a_row else form.note)(message, row=start, titles=listing(titles))
    body = top.cells.body(start + bool(form.header), convert)
    empty, others = _empty_rows_and_remarks(body, top) if len(body) else ([], [])
    others += _more_headers(body, top, start) if form.header and len(body) else []
    texts = {n: [*filter(None, map(tidy, body.loc[n]))] for n in sorted(others)}
    if others := [n for n, row in texts.items() if not any(text in known for text in row)]:
        warning = _(
            "Rows that hold a remark, a total or a second header are left out: {rows}. "
            "The first is {text}."
        )
        warn(warning, rows=listing(others), text=listing([" ".join(texts[others[0]])]))
    body = body.drop(empty + others) if empty or others else body
    if body.empty:
        raise refusal(_(NO_ROWS))
    names = [tidy(cell) if form.header else "" for cell in top.cells.rows[start - 1]]
    if isinstance(top.cells, Separated):
        names = _check_widths(names, body, top.cells)
    return body.set_axis((names + [""] * body.shape[1])[: body.shape[1]], axis=1)


def is_empty(cells: np.ndarray) -> np.ndarray:
    """Tell which `cells` of a column hold nothing."""
    return cells == "" if cells.dtype == object else np.isnan(cells)


def _empty_rows_and_remarks(body: pd.DataFrame, top: Top) -> tuple[list[int], list[int]]:
    first = body[0].to_numpy()
    lonely = np.arange(len(body))  # rows with nothing after their first cell
    for j in body.columns[1:]:
        lonely = lonely[is_empty(body[j].to_numpy()[lonely])] if len(lonely) else lonely
    empty = {i for i in lonely if not tidy(first[i])}
    last = [i for i in range(len(body))[-len(empty) - 2 :] if i not in empty][-2:]
    suspects = [i for i in {*lonely} - empty if top.usual > 2 and not is_number(tidy(first[i]))]
    suspects += [i for i in last if tidy(first[i]).casefold().rstrip(":") in TOTALS]
    counts = Counter(first) if suspects else Counter()  # a word that comes again is data
    remarks = [i for i in suspects if counts[first[i]] == 1]
    return body.index[list(empty)].tolist(), body.index[remarks].tolist()


def _more_headers(body: pd.DataFrame, top: Top, start: int) -> list[int]:
    """Find units or Orange's types below the header, and the header again in joined files."""
    names = top.rows[start]
    name, j = [(name, j) for name, j in zip(names, top.columns, strict=True) if name][-1]
    rows = []
    if body[j].dtype == object and not is_number(name):
        alike = body.loc[body[j].isin([name, name + " "]), top.columns]
        rows = [n for n, *row in alike.itertuples() if list(map(tidy, row)) == names]
    types, roles = ({*top.rows.get(start + n, ())} for n in (1, 2))
    if roles <= ORANGE_ROLES and ("class" in roles or types & {"continuous", "discrete"}):
        return rows + [n for n in (start + 1, start + 2) if n in top.rows]
    below = next((n for n in top.rows if n > start), None)
    if below is not None and top.is_header(below):
        words, numbers = top.words_and_numbers(below)
        if not numbers and (words > 1 or words and top.filled[below] < top.usual):
            rows.append(below)
    return rows


def _check_widths(names: list[str], body: pd.DataFrame, cells: Separated) -> list[str]:
    """Refuse rows with too many cells, and warn of rows with too few."""
    beyond = [~is_empty(body[j].to_numpy()) for j in body.columns[len(names) :]]
    if np.any(beyond):
        widths = cells.widths()[body.index]
        if (widths == len(names) + 1).all() and any(names) and _are_row_names(body[0]):
            return ["", *names]  # R writes no name above its row names
        problem = _(
            "Row {row} has {count} cells, but the table's first row has {expected}. A cell that "
            "contains the separator needs double quotes round it. If the table starts further "
            "down pass skip_rows=, and for another separator sep=."
        )
        row = body.index[np.any(beyond, axis=0)][0]
        raise refusal(problem, row=row, count=widths[row], expected=len(names))
    last = max((j for j, name in enumerate(names) if name), default=len(names) - 1)
    ends_early = body.index[is_empty(body[last].to_numpy())]
    if len(ends_early) and len(short := ends_early[cells.widths()[ends_early] <= last]):
        warning = _("Rows with too few cells are filled up with gaps at the end: {rows}.")
        warn(warning, rows=listing(short))
    return names


def _are_row_names(cells: pd.Series) -> bool:
    texts = [tidy(cell) for cell in cells]
    counting = texts == [str(n + 1) for n in range(len(texts))]
    return counting or cells.is_unique and not any(map(is_number, texts))
