"""`read_table`: a user's file as features and labels."""

import json
import re
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.features import read_features
from helpers.tables.files import open_file
from helpers.tables.form import Form, Missing, spellings
from helpers.tables.labels import find_column, read_labels, refuse_regression
from helpers.tables.layout import find_table, is_empty
from helpers.tables.report import listing, refusal, warn
from helpers.tables.values import SHEET_ERRORS, Column, tidy, to_column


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
    missing: Missing = (),
    as_classes: bool = False,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a table of your own: CSV, TSV, UCI .data, Excel, OpenDocument or Weka .arff.

    An ordinary file needs only `path`, and `target` unless the labels are in the last column.
    Where a file can be read in two ways, the message names the argument that settles it.

    Parameters
    ----------
    path : str or Path
        The file. In a notebook, a relative path starts in the notebook's folder.
    target : str or int, optional
        The column of labels: its name, or its position counted from 0. By default the last.
    sheet : str or int, optional
        The name or position of a sheet. Needed if several hold a table.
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
        the decisions that were taken, and `predict_table` reads new rows in the same way.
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
    form = Form(sheet, header, skip_rows, sep, decimal, encoding, spellings(missing))
    convert = not (form.missing or as_classes)  # those two need each cell as it is written
    table = find_table(open_file(Path(path).expanduser(), form), form, convert)
    given = set(table)
    table = name_columns(table, form)
    form.target = _last_column(table, given) if target is None else find_column([*table], target)
    if table.shape[1] == 1:
        raise refusal(_("The table has no column but the target, {name!r}."), name=form.target)
    table, labels = _split_off_labels(table, form)
    if not as_classes and form.target not in form.categorical:
        refuse_regression(labels, table)
    X = read_features(table, form)
    # As text, because pandas copies attrs at every step, and stores them as JSON in Parquet.
    X.attrs = {"notes": form.notes, "form": json.dumps(vars(form), default=sorted)}
    return X, read_labels(labels, form.gap_words)


def name_columns(table: pd.DataFrame, form: Form) -> pd.DataFrame:
    """Drop a saved index and blank margins, and give each column a name of its own."""
    given = list(table.columns)
    kept = [j for j, name in enumerate(given) if name or any(map(tidy, table.iloc[:, j]))]
    while any(given) and len(kept) > 2 and _is_saved_index(table.iloc[:, kept[0]]):
        form.note(_("The first column only numbers the rows, and is left out."))
        del kept[0]
    form.names, taken = [""] * len(given), set()
    for position, j in enumerate(kept):
        name = base = given[j] or _("column {position}").format(position=position)
        copy = 1
        while name in taken or name != given[j] and name in given:
            copy += 1
            name = f"{base} ({copy})"
        if copy > 1:
            note = _("Another column is called {name!r} too, and becomes {new!r}.")
            form.note(note, name=base, new=name)
        form.names[j] = name
        taken.add(name)
    return table.iloc[:, kept].set_axis([form.names[j] for j in kept], axis=1)


def _last_column(table: pd.DataFrame, given: set[str]) -> str:
    """Return the name of the last column that is not a stray remark beside the table."""
    for name in reversed(table.columns):
        if name in given or is_empty(table[name].to_numpy()).mean() <= 0.5:
            break
    return name


def _is_saved_index(column: pd.Series) -> bool:
    unnamed = re.fullmatch(r"(Unnamed: 0(\.\d+)?)?", str(column.name))
    return bool(unnamed) and column.is_unique and all(tidy(cell).isdecimal() for cell in column)


def _split_off_labels(table: pd.DataFrame, form: Form) -> tuple[pd.DataFrame, Column]:
    """Return the other columns and the target, without the rows that have no label."""
    name = form.target
    labels = to_column(table[name], form.missing | SHEET_ERRORS)
    unlabelled = np.array([not tidy(value) for value in labels.values])[labels.codes]
    if unlabelled.all():
        raise refusal(_("The target {name!r} is empty. Choose another target."), name=name)
    if unlabelled.any():
        warning = _("Rows with no label in {name!r} are left out: {rows}.")
        warn(warning, name=name, rows=listing(table.index[unlabelled]))
        table = table[~unlabelled]
        labels = to_column(table[name], ())
    return table.drop(columns=name), labels
