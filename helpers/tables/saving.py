"""A table as a file for a spreadsheet, in which text stays text."""

from datetime import datetime
from io import BytesIO
from itertools import count
from pathlib import Path

import pandas as pd

from helpers.language import _
from helpers.tables.report import refusal
from helpers.tables.values import is_number


def save_beside(source: Path, table: pd.DataFrame, suffix: str, semicolons: bool) -> Path:
    """Write `table` under a new name, unless an earlier run has left the very same file."""
    content = _as_workbook(table) if suffix == "xlsx" else _as_csv(table, semicolons)
    for n in count(1):
        path = source.with_name(f"{source.stem}-predictions{f'-{n}' * (n > 1)}.{suffix}")
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            if not (path.is_file() and path.read_bytes() == content):
                continue
        break
    return path


def _as_csv(table: pd.DataFrame, semicolons: bool) -> bytes:
    def harmless(cell: object) -> object:
        runs = isinstance(cell, str) and len(cell) > 1 and cell[0] in "=+-@" and not is_number(cell)
        return f"'{cell}" if runs else cell  # or a spreadsheet would run it as a formula

    sep, decimal = ";," if semicolons else ",."
    table = table.map(harmless).rename(columns=harmless)
    text = table.to_csv(index=False, sep=sep, decimal=decimal, float_format="%.15g")
    return text.encode("utf-8-sig")  # by whose mark Excel knows the encoding


def _as_workbook(table: pd.DataFrame) -> bytes:
    import xlsxwriter

    if len(table) >= 2**20 or table.shape[1] > 2**14:
        raise refusal(_("The table is too large for Excel. Pass save_as='csv'."))
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that a rerun is the same file
        sheet = book.add_worksheet()
        for i, row in enumerate([table.columns, *table.itertuples(index=False)]):
            for j, cell in enumerate(row):
                if isinstance(cell, str | bool) and cell != "":
                    sheet.write_string(i, j, str(cell))
                elif pd.notna(cell) and cell != "":
                    sheet.write_number(i, j, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
