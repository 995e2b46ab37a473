"""`read_table`: a user's file as features and labels."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import pandas as pd

from helpers.language import _
from helpers.tables.columns import Column, to_column
from helpers.tables.features import read_features
from helpers.tables.files import read_cells
from helpers.tables.labels import find_column, read_labels, refuse_regression
from helpers.tables.layout import NO_ROWS, find_table
from helpers.tables.report import Report, TableWarning, listing
from helpers.tables.values import tidy


def read_table(
    path: str | Path,
    target: str | int | None = None,
    *,
    sheet: str | int | None = None,
    header: bool | Literal["auto"] | None = "auto",
    skip_rows: int | None = None,
    sep: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    missing: str | float | Iterable[str | float] = (),
    as_classes: bool = False,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a table of your own: CSV, TSV, UCI .data, Excel .xlsx or Weka .arff.

    An ordinary file needs only `path`, and `target` unless the labels are in the last column.
    Where a file can be read in two ways, the message names the argument that settles it.

    Parameters
    ----------
    path : str or Path
        The file. In a notebook, a relative path starts in the notebook's folder.
    target : str or int, optional
        The column of labels: its name, or its position counted from 0. By default the last.
    sheet : str or int, optional
        The name or position of an Excel sheet. Needed if several hold a table.
    header : bool, default "auto"
        Whether the table's first row names the columns.
    skip_rows : int, optional
        How many rows stand above the table, empty ones included.
    sep : str, optional
        The character between cells; " " is any run of spaces.
    decimal : {".", ","}, optional
        The decimal mark. The other sign is then the thousands separator.
    encoding : str, optional
        Needed only for other encodings than UTF-8, UTF-16, CP932 and CP1252.
    missing : str, number or list of them, optional
        Cells that mean "no value" in every column, the target included, such as "NA" or -999.
    as_classes : bool, default False
        Accept a target that looks like a measurement, and make each value a class.

    Returns
    -------
    X : DataFrame
        Every other column, as numbers or text, with NaN in the gaps. `X.attrs["notes"]` lists
        the decisions that were taken.
    y : Series
        The labels as written: integers if they are all plain whole numbers, otherwise text.

    Warns
    -----
    TableWarning
        If rows are left out, or a reading is doubtful.

    Examples
    --------
    >>> from helpers.datasets import DATA
    >>> X, y = read_table(DATA / "penguins.csv", target="species")
    >>> X.shape, y[0]
    ((344, 6), 'Adelie')
    """
    _check_arguments(header, skip_rows, sep, decimal)
    gaps = [missing] if isinstance(missing, str | int | float) else missing
    gaps = {tidy(word) for word in gaps}
    gaps |= {f"{word}{zero}" for word in gaps for zero in (".0", ",0")}  # -999.0 is -999
    report = Report()
    cells = read_cells(Path(path).expanduser(), sheet, sep, encoding, report)
    names, body = find_table(cells, header, skip_rows, report)
    if body.empty:
        raise ValueError(NO_ROWS)
    columns = [to_column(name, body[j], gaps) for j, name in enumerate(names)]
    categorical = {names[j] for j in cells.categorical}
    separator = cells.separator
    del cells, body  # the columns hold each distinct value once, in far less memory

    columns, last = _name_columns(columns, report)
    position = last if target is None else find_column([c.name for c in columns], target)
    labels = columns.pop(position)
    if not columns:
        raise ValueError(f"The table has no column but the target, {labels.name!r}.")
    labels, columns = _drop_unlabelled(labels, columns, report)
    if not as_classes and labels.name not in categorical:
        refuse_regression(labels, columns)
    X, gap_words = read_features(columns, categorical, decimal, separator, report)
    y = read_labels(labels, gap_words, report)
    for message in report.warnings:
        warnings.warn(message, TableWarning, stacklevel=2)
    X.attrs["notes"] = report.notes
    return X, y


def _check_arguments(header: object, skip_rows: object, sep: object, decimal: object) -> None:
    if not (header is None or isinstance(header, bool) or header == "auto"):
        raise ValueError("header is True or False. To start further down, pass skip_rows=.")
    if not (skip_rows is None or isinstance(skip_rows, int) and skip_rows >= 0):
        raise ValueError("skip_rows is the number of rows above the table, such as skip_rows=2.")
    if not (sep is None or isinstance(sep, str) and len(sep) == 1 and sep.isascii()):
        raise ValueError("sep is one ASCII character, such as ';', '\\t' or ' ' for any spaces.")
    if decimal not in (None, ".", ","):
        raise ValueError("decimal is '.' or ','.")


def _name_columns(columns: list[Column], report: Report) -> tuple[list[Column], int]:
    """Drop a saved index and blank margins, and give each column a name of its own.

    Also return the position of the last column that is not a stray remark beside the table.
    """
    has_header = any(column.name for column in columns)
    columns = [column for column in columns if column.name or column.filled().any()]
    while has_header and len(columns) > 2 and _is_saved_index(columns[0]):
        report.notes.append(_("The first column only numbers the rows, and is left out."))
        del columns[0]
    last = len(columns) - 1
    while last > 0 and not columns[last].name and columns[last].filled().mean() < 0.5:
        last -= 1
    taken = {column.name for column in columns}
    named: dict[str, Column] = {}
    for j, column in enumerate(columns):
        name = base = column.name or _("column {position}").format(position=j)
        copy = 1
        while name in named or name != column.name and name in taken:
            copy += 1
            name = f"{base} ({copy})"
        if copy > 1:
            note = _("Another column is called {name!r} too, and becomes {new!r}.")
            report.notes.append(note.format(name=base, new=name))
        named[name] = column._replace(name=name)
    return list(named.values()), last


def _is_saved_index(column: Column) -> bool:
    return (
        re.fullmatch(r"(Unnamed: 0(\.\d+)?)?", column.name) is not None
        and len(column.values) == len(column.codes)
        and all(str(value).isdecimal() for value in column.values)
    )


def _drop_unlabelled(
    labels: Column, columns: list[Column], report: Report
) -> tuple[Column, list[Column]]:
    labelled = labels.filled()
    if labelled.all():
        return labels, columns
    if not labelled.any():
        raise ValueError(f"The target {labels.name!r} is empty. Choose another target.")
    warning = _("Rows with no label in {name!r} are left out: {rows}.")
    report.warnings.append(warning.format(name=labels.name, rows=listing(labels.rows[~labelled])))
    return labels.only(labelled), [column.only(labelled) for column in columns]
