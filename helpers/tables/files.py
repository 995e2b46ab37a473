"""From a file to its cells, with no opinion yet on what they mean."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from io import BytesIO, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import arff
import charset_normalizer
import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.report import Report, listing

MAX_BYTES = 250_000_000
MAX_CELLS = 50_000_000
TOP_ROWS = 1000  # the separator and the header are judged from this many rows
ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
SEPARATORS = "\t;|,"  # a tie goes to the earlier, since decimal commas also fill every row
OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".json", ".pdf", ".zip", ".gz", ".parquet"}
NOT_TEXT = (
    "The file is not text in UTF-8, UTF-16, CP932 or CP1252, or it holds NUL characters. "
    "Save it as CSV in UTF-8, or name its encoding, such as encoding='euc-jp'."
)
_ARFF_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+('(?:\\.|[^'\\])*'|"[^"]*"|[^\s{]+)\s*(\{.*\}|\w+).*""",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Cells:
    """The content of a file. A cell is text, or a float where the file leaves no doubt of it."""

    body: pd.DataFrame  # indexed by row, counted from 1 as in a spreadsheet
    top: dict[int, list]  # the first rows, from which the layout is judged
    separator: str | None = None
    widths: pd.Series | None = None  # how many cells each row of a text file has
    names: list[str] | None = None  # where the format declares them, as ARFF does
    categorical: tuple[int, ...] = ()


def read_cells(
    path: Path, sheet: str | int | None, sep: str | None, encoding: str | None, report: Report
) -> Cells:
    """Read the file at `path` in the format that its suffix names; by default, separated text."""
    if not path.is_file():
        problem = "is a folder, not a file" if path.is_dir() else "does not exist"
        advice = f" A relative path starts in {Path.cwd()}, in a lesson the notebook's folder."
        raise FileNotFoundError(
            f"{path.absolute()} {problem}.{'' if path.is_absolute() else advice}"
        )
    _check_size(path.stat().st_size, MAX_BYTES, "bytes")
    suffix = path.suffix.lower()
    if suffix in OTHER_FORMATS:
        raise ValueError(f"{suffix} files cannot be read. Save the table as .csv or .xlsx.")
    if suffix in (".xlsx", ".xlsm"):
        return _read_excel(path, sheet, report)
    if sheet is not None:
        raise ValueError("Only an Excel workbook has sheets. Leave out sheet=.")
    if suffix == ".arff":
        return _read_arff(_decode(path, encoding, report))
    # As UTF-8 bytes the text takes a quarter of the memory that StringIO would.
    return _read_separated(_decode(path, encoding, report).encode(), sep, report)


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"The table has {size:,} {unit}, and the limit is {limit:,}. "
            "Save a sample of its rows as a new file."
        )


def _decode(path: Path, encoding: str | None, report: Report) -> str:
    raw = path.read_bytes()
    if encoding is None:
        # At its default threshold the library refuses columns of signs, such as ○ and ×, as noise.
        matches = charset_normalizer.from_bytes(raw, cp_isolation=ENCODINGS, threshold=1.0)
        if not matches:
            raise ValueError(NOT_TEXT)
        # They come best first. Valid UTF-8 is no accident, however odd its language looks.
        encoding = max(matches, key=lambda match: match.encoding == "utf_8").encoding
        if encoding.startswith("cp"):
            note = _("The text is read as {encoding}. If it looks garbled, pass encoding=.")
            report.notes.append(note.format(encoding=encoding))
    try:
        text = raw.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file cannot be read with encoding={encoding!r}: {error}.") from None
    if "\0" in text:
        raise ValueError(NOT_TEXT)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _records(content: bytes, sep: str) -> Iterator[list[str]]:
    lines = TextIOWrapper(BytesIO(content), encoding="utf-8", newline="")
    return csv.reader(lines, delimiter=sep, skipinitialspace=True)


def _find_separator(content: bytes) -> str:
    """Choose the separator that cuts the most rows into the same number of cells."""

    def merit(sep: str) -> tuple[float, int]:
        rows = [row for row in islice(_records(content, sep), TOP_ROWS) if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        stray_quotes = sum('"' in cell for row in rows[:50] for cell in row)
        return max(widths.values(), default=0) / max(len(rows), 1), -stray_quotes

    merits = {sep: merit(sep) for sep in SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return " " if merits[best][0] < 0.3 and merit(" ")[0] > 0.5 else best


def _read_separated(content: bytes, sep: str | None, report: Report) -> Cells:
    try:
        sep = sep or _find_separator(content)
        widths = pd.Series(np.fromiter(map(len, _records(content, sep)), dtype=int))
        widths.index += 1
        width = widths.to_numpy().max(initial=1)
        _check_size(len(widths) * width, MAX_CELLS, "cells")
        top = dict(enumerate(islice(_records(content, sep), TOP_ROWS), start=1))
        body = _parse(content, sep, width)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(f'A cell opens with " and never closes ({error}).') from None
    body.index += 1
    if content.count(b"\n") > len(widths):
        _warn_of_swallowed_rows(content, sep, report)
    return Cells(body, top, sep, widths)


def _warn_of_swallowed_rows(content: bytes, sep: str, report: Report) -> None:
    """Two stray quotation marks turn all the rows between them into one cell."""
    for n, row in enumerate(_records(content, sep), start=1):
        if any("\n" in cell and cell.count(sep) >= max(1, len(row) - 1) for cell in row):
            warning = _(
                "A quoted cell in row {row} runs over several lines. "
                "If those are rows, remove the stray quotation mark."
            )
            report.warnings.append(warning.format(row=n))
            return


def _parse(content: bytes, sep: str, width: int) -> pd.DataFrame:
    return pd.read_csv(
        BytesIO(content),
        sep=sep,
        names=range(width),
        dtype=object,
        na_filter=False,
        skipinitialspace=True,
        skip_blank_lines=False,
        encoding="utf-8",
    )


def _read_excel(path: Path, sheet: str | int | None, report: Report) -> Cells:
    import openpyxl  # slow to import, and most files do not need it

    try:
        with ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        _check_size(unpacked, MAX_BYTES, "bytes when unpacked")
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (BadZipFile, KeyError, SyntaxError):
        raise ValueError(
            "The file is damaged, has a password or is not an Excel workbook. "
            "Save it again as .xlsx, or, if it is text, name it .csv."
        ) from None
    try:
        page = _choose_sheet(book.worksheets, sheet)
        rows = [[_excel_cell(value) for value in row] for row in page.values]
    finally:
        book.close()
    report.notes.append(_("The table is on the sheet {name!r}.").format(name=page.title))
    _check_size(len(rows) * max(map(len, rows), default=0), MAX_CELLS, "cells")
    return Cells(_frame(rows), dict(enumerate(rows[:TOP_ROWS], start=1)))


def _choose_sheet(pages: list, sheet: str | int | None) -> Any:
    for page in pages:
        page.reset_dimensions()  # some programs record a wrong size, which would cut off rows
    titles = [page.title for page in pages]
    if sheet in titles:
        return pages[titles.index(sheet)]
    if isinstance(sheet, int) and -len(pages) <= sheet < len(pages):
        return pages[sheet]
    if sheet is not None:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {listing(titles, 30)}.")
    used = [page for page in pages if page.sheet_state == "visible" and _holds_table(page)]
    if len(used) > 1:
        raise ValueError(
            f"Several sheets hold a table: {listing([page.title for page in used], 30)}. "
            f"Choose one, such as sheet={used[0].title!r}."
        )
    return (used or pages)[0]


def _holds_table(page: Any) -> bool:
    wide_rows = (row for row in page.values if len(row) - row.count(None) > 1)
    return len(list(islice(wide_rows, 2))) == 2


def _excel_cell(value: object) -> str | float:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return value if isinstance(value, float) else "" if value is None else str(value).strip()


def _read_arff(text: str) -> Cells:
    def declare(match: re.Match) -> str:
        # liac-arff knows no dates, ranges or tabs here, and would truncate an "integer" 1.5.
        name, kind = match.groups()
        kind = {"integer": "numeric", "date": "string"}.get(kind.lower(), kind)
        return f"@attribute {name} {kind}"

    text = re.sub(r"(?im)^[ \t]*@relation\s.*", "@relation table", text, count=1)
    try:
        content = arff.loads(_ARFF_ATTRIBUTE.sub(declare, text))
    except arff.ArffException as error:
        # str(error) fails on a % in the data.
        cause = error.message.replace("%d", str(error.line), 1)
        raise ValueError(f"The file is not valid ARFF. {cause}") from None
    except ValueError as error:
        raise ValueError(f"The file is not valid ARFF. {error}") from None
    names, kinds = zip(*content["attributes"], strict=True)
    rows = [["" if cell is None else cell for cell in row] for row in content["data"]]
    categorical = tuple(j for j, kind in enumerate(kinds) if kind not in ("NUMERIC", "REAL"))
    return Cells(_frame(rows), {}, names=list(names), categorical=categorical)


def _frame(rows: list[list]) -> pd.DataFrame:
    width = max(map(len, rows), default=0)
    for row in rows:
        row += [""] * (width - len(row))
    return pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype=object)
