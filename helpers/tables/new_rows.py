"""A second file, read with the decisions that were taken for the training file."""

from collections.abc import Collection
from io import BytesIO
from itertools import compress, islice
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from helpers.language import _
from helpers.tables.features import read_numbers, whole_if_possible, why_not_numbers
from helpers.tables.files import Grid, open_file
from helpers.tables.form import Form
from helpers.tables.labels import as_written
from helpers.tables.layout import MOST_TITLE_ROWS, Top, cut_out, find_start, find_table
from helpers.tables.reading import name_columns
from helpers.tables.report import listing, refusal, warn
from helpers.tables.separated import SEPARATORS, find_separator, records
from helpers.tables.values import ALWAYS_GAPS, Column, folded, tidy, to_column, unit_of


def read_new_rows(
    path: Path, like: pd.DataFrame, form: Form, training: Form
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the rows as the user wrote them, and as features with the columns of `like`."""
    form.encoding, form.code_page = form.encoding or training.encoding, training.code_page
    form.missing.update(training.missing)
    categories = {n: set(like[n].dropna().unique()) for n in like if not is_numeric_dtype(like[n])}
    table = _find_rows(path, form, training, known=set().union(*categories.values()))
    if absent := [name for name in like if name not in table]:
        problem = _(
            "The new rows lack the columns {absent}, and have {names}. Add or rename them. "
            "If the file has no header, pass header=False."
        )
        raise refusal(problem, absent=listing(absent, 10), names=listing(table, 30))
    columns = {name: to_column(table[name], form.missing) for name in like}
    values = _read_numbers([columns[n] for n in like if n not in categories], form, training)
    for name, known in categories.items():
        values[name] = _read_categories(columns[name], known, training)
    features = {name: whole_if_possible(columns[name].spread(values[name])) for name in like}
    plain = {n for n in like if n not in categories and not any(map(unit_of, columns[n].values))}
    own = {name: features[name] if name in plain else _as_in_file(table[name]) for name in table}
    rows = table.index.rename(_("row"))
    X = pd.DataFrame(features).astype({name: like[name].dtype for name in categories})
    return pd.DataFrame(own).set_axis(rows), X.set_axis(rows)


def _find_rows(path: Path, form: Form, training: Form, known: Collection[str]) -> pd.DataFrame:
    """Return the new rows under the names of the training file, which also show where they are."""
    names = {folded(name): name for name in training.names if name and training.header}

    def names_in(row: list[str]) -> int:
        return len(names.keys() & {folded(tidy(cell)) for cell in row})

    def choose_separator(content: bytes) -> str:
        def merit(sep: str) -> int:
            rows = islice(records(BytesIO(content), sep), MOST_TITLE_ROWS)
            return max(map(names_in, rows), default=0)

        return max((training.sep or find_separator(content)) + SEPARATORS + " ", key=merit)

    cells = open_file(path, form, choose_separator)
    if isinstance(cells, Grid) and cells.names:
        table = find_table(cells, form, convert=False)
    else:
        top = Top(cells, form.skip_rows)
        form.header = training.header if form.header == "auto" else bool(form.header)
        if form.skip_rows is not None or top.usual == 1 and not names:
            start = min(top.rows)
        elif form.header and names:
            start = max(list(top.rows)[:MOST_TITLE_ROWS], key=lambda n: names_in(top.rows[n]))
        else:
            start = find_start(top)
        table = cut_out(top, start, form, known=known)
    if not (form.header and names):
        return _name_by_position(table, form, training)
    table = name_columns(table, form)
    spare = {key: name for key, name in names.items() if name not in table}
    return table.rename(columns=lambda n: n if n in training.names else spare.pop(folded(n), n))


def _name_by_position(table: pd.DataFrame, form: Form, training: Form) -> pd.DataFrame:
    filled = [any(map(tidy, cells)) for _name, cells in table.items()]
    for absent in ((), ("",), (training.target,), ("", training.target)):  # "" is a margin
        names = [name for name in training.names if name not in absent]
        if len(names) == len(filled) and all(compress(names, filled)):
            table = table.set_axis(names, axis=1).drop(columns="", errors="ignore")
            form.note(_("By their positions, the columns are {names}."), names=listing(table, 30))
            return table
    problem = _(
        "Without a header, new rows need the {expected} columns of the training file in the same "
        "order, or all but the labels. These have {count}."
    )
    raise refusal(problem, expected=len(training.names), count=table.shape[1])


def _read_numbers(columns: list[Column], form: Form, training: Form) -> dict[str, np.ndarray]:
    alike = form.sep == training.sep and (training.decimal or len(training.marks) == 1)
    usual = training.decimal or "".join(training.marks) if alike else ""
    numbers = read_numbers(columns, form, usual)
    for column in columns:
        if column.name not in numbers:
            raise ValueError(why_not_numbers(column, form.decimal or usual))
        values = numbers[column.name]
        filled = column.values[~np.isnan(values)]
        if len(filled) and (column.name in form.percentages) != (
            column.name in training.percentages
        ):
            problem = _(
                "{place} is not written as in the training file: one has % and the other has "
                "not. Write both in one way. A workbook holds 70% as 0.7."
            )
            raise refusal(problem, place=column.where(filled[0]))
        values[np.isinf(values)] = np.nan
    return numbers


def _read_categories(column: Column, known: set[str], training: Form) -> np.ndarray:
    twins: dict[str, list[str]] = {}
    for text in known:
        twins.setdefault(folded(str(text)), []).append(text)

    def category(value: str | float) -> str | float:
        if (text := tidy(value)) in known:
            return text
        if text in ALWAYS_GAPS or text in training.gap_words:
            return np.nan
        if len(twin := twins.get(folded(text), [])) != 1:
            return text
        warning = _("{place} is read as {twin!r}, which is how the training file spells it.")
        warn(warning, place=column.where(value), twin=twin[0])
        return twin[0]

    return np.array([category(value) for value in column.values], dtype=object)


def _as_in_file(cells: pd.Series) -> pd.Series:
    column = to_column(cells, ())
    written = as_written([tidy(value) for value in column.values])
    return column.spread(column.values if written.dtype == object else written)
