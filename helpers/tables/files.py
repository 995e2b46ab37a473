"""From a file in any of the formats to its cells."""

import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

import arff
import charset_normalizer
import pandas as pd
import python_calamine as calamine

from helpers.language import _
from helpers.tables.form import Form, check_size
from helpers.tables.report import listing, refusal, warn
from helpers.tables.separated import Separated, find_separator

CODE_PAGES = ["cp932", "cp1252"]
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
OTHER_FORMATS = {".numbers", ".json", ".pdf", ".zip", ".gz", ".parquet"}
_QUOTED = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_ARFF_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|\w+).*")
# In a row: what must stay, a comment, or blanks that stand for a comma.
_ARFF_ROW = re.compile(rf"({_QUOTED}|\{{.*\}})|(%.*)|(?<=[^\s,])[ \t]+(?=[^\s,%])")


@dataclass
class Grid:
    """A file that is read whole. A cell is text, or a float where the file leaves no doubt."""

    rows: list[list]
    names: list[str] | None = None  # where the format declares them

    def body(self, first: int, convert: bool) -> pd.DataFrame:
        """Return the rows from `first` on. If `convert`, the clean columns come as numbers."""
        index = range(first, len(self.rows) + 1)
        body = pd.DataFrame(self.rows[first - 1 :], index, dtype=object)
        return body.astype({j: float for j in body if convert and {*map(type, body[j])} == {float}})


def open_file(
    path: Path, form: Form, choose_separator: Callable[[bytes], str] = find_separator
) -> Grid | Separated:
    """Read the file at `path` in the format that its suffix names; by default, separated text."""
    if not path.is_file():
        problem = _("{path} is a folder.") if path.is_dir() else _("{path} does not exist.")
        advice = _("A relative path starts in {folder}, in a lesson the notebook's folder.")
        message = problem if path.is_absolute() else f"{problem} {advice}"
        raise FileNotFoundError(message.format(path=path.absolute(), folder=Path.cwd()))
    check_size(path.stat().st_size, "bytes")
    if (suffix := path.suffix.lower()) in OTHER_FORMATS:
        raise refusal(_("{suffix} files cannot be read. Save it as .csv or .xlsx."), suffix=suffix)
    if suffix in WORKBOOKS:
        return _read_workbook(path, form)
    if form.sheet is not None:
        raise refusal(_("Only a workbook has sheets. Leave out sheet=."))
    content, as_it_is = _as_utf8(path.read_bytes(), form)
    # CRLF can stay, except within a quoted cell, and replacing it is slow.
    if b"\r" in content and (b'"' in content or re.search(rb"\r(?!\n)", content)):
        content, as_it_is = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), False
    if suffix == ".arff":
        return _read_arff(content.decode().replace("\r", ""), form)
    form.sep = form.sep or choose_separator(content)
    return Separated(content, path if as_it_is else None, form.sep, form)


def _as_utf8(raw: bytes, form: Form) -> tuple[bytes, bool]:
    """Return the text in UTF-8, and whether it was so already."""
    encoding = form.encoding
    if encoding is None:
        choices = ["utf_8", "utf_16", *([form.code_page] if form.code_page else CODE_PAGES)]
        # At its default threshold the library refuses columns of signs, such as ○ and ×, as noise.
        matches = charset_normalizer.from_bytes(raw, cp_isolation=choices, threshold=1.0)
        # They come best first. Valid UTF-8 is no accident, however odd its language looks.
        if "utf_8" in (match.encoding for match in matches) and b"\0" not in raw:
            return raw.removeprefix(BOM_UTF8), True
        encoding = next((match.encoding for match in matches), "utf-8")
    try:
        content = raw.decode(encoding).removeprefix("\ufeff").encode()
        if b"\0" in content:
            raise UnicodeError
    except (UnicodeError, LookupError):
        problem = _(
            "The file is not text with encoding={encoding!r}. "
            "Save it as CSV in UTF-8, or name its encoding, such as encoding='euc-jp'."
        )
        raise refusal(problem, encoding=encoding) from None
    if encoding in CODE_PAGES and not (form.encoding or form.code_page):
        form.code_page = encoding
        words = re.finditer(r'[^,;\t\r\n"]{0,9}[^\0-\x7f][^,;\t\r\n"]*', content.decode())
        warning = _(
            "The text is read as {encoding}, which gives {words}. If that is garbled, name the "
            "encoding, such as encoding='cp1252', 'cp932' or 'gbk'."
        )
        warn(warning, encoding=encoding, words=listing({w[0]: 0 for w in islice(words, 3)}))
    return content, False


def _read_workbook(path: Path, form: Form) -> Grid:
    """Return the cells of a sheet, with a merged cell's value in each of its rows."""
    is_ods = path.suffix.lower() == ".ods"  # whose merged cells calamine does not report
    try:
        if is_zipfile(path):
            with ZipFile(path) as archive:
                check_size(sum(part.file_size for part in archive.infolist()), "bytes")
                if is_ods and re.search(rb'rows-spanned="(?!1")', archive.read("content.xml")):
                    warn(_("Merged cells fill only their first row. Save it as .xlsx."))
        with path.open("rb") as file, calamine.load_workbook(file) as book:
            page = _choose_sheet(book, form.sheet, merged=not is_ods)
        merged = [] if is_ods else page.merged_cell_ranges
    except (calamine.CalamineError, BadZipFile, zlib.error, KeyError) as error:
        problem = _(
            "The file is damaged, has a password or is not an Excel workbook ({cause}). "
            "Save it again as .xlsx, or, if it is text, name it .csv."
        )
        raise refusal(problem, cause=error) from None
    bottom, right = page.end or (0, 0)
    check_size((bottom + 1) * (right + 1), "cells")
    values = page.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[*map(_sheet_cell, row)] for row in values]
    for (first, j), (last, _right) in merged:
        for row in rows[first + 1 : last + 1] if j <= right else ():
            row[j] = rows[first][j]
    form.note(_("The table is on the sheet {name!r}."), name=page.name)
    return Grid(rows)


def _choose_sheet(
    book: calamine.CalamineWorkbook, sheet: str | int | None, merged: bool
) -> calamine.CalamineSheet:
    names = book.sheet_names
    if isinstance(sheet, int) and -len(names) <= sheet < len(names):
        sheet = names[sheet]
    if sheet is not None and sheet not in names:
        problem = _("There is no sheet {sheet!r}. The sheets are {names}.")
        raise refusal(problem, sheet=sheet, names=listing(names, 30))
    visible = calamine.SheetVisibleEnum.Visible
    wanted = [s.name for s in book.sheets_metadata if s.visible == visible]
    wanted = wanted or names if sheet is None else [str(sheet)]
    pages = [book.get_sheet_by_name(name, load_merged_cells=merged) for name in wanted]
    used = [page for page in pages if page.height and _holds_table(page)]
    if len(used) > 1:
        problem = _("Several sheets hold a table: {names}. Choose one, such as sheet={first!r}.")
        raise refusal(problem, names=listing([p.name for p in used], 30), first=used[0].name)
    return max(used or pages, key=lambda page: page.height)


def _holds_table(page: calamine.CalamineSheet) -> bool:
    wide_rows = (row for row in page.iter_rows() if len(row) - row.count("") > 1)
    return len(list(islice(wide_rows, 2))) == 2


def _sheet_cell(value: object) -> str | float:
    if isinstance(value, float):
        return f"{value:.0f}" if 1e15 <= value < 1e20 else value  # so long a number is a code
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return value.value if isinstance(value, calamine.CellError) else str(value).strip()


def _read_arff(text: str, form: Form) -> Grid:
    """Read Weka's format. liac-arff knows less of it than Weka, so the rest is rewritten first."""

    def declare(match: re.Match) -> str:
        name, kind = match.groups()  # with no range; and an "integer" 1.5 would be truncated
        kind = {"integer": "numeric", "date": "string"}.get(kind.lower(), kind)
        return f"@attribute {name} {kind}"

    head, *data = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)
    head = re.sub(r"(?im)^[ \t]*@relation\s.*", "@relation table", head, count=1)
    data = [_ARFF_ROW.sub(lambda m: m[1] or ("" if m[2] else ","), rows) for rows in data]
    try:
        content = arff.loads("@data".join([_ARFF_ATTRIBUTE.sub(declare, head), *data]))
    except (arff.ArffException, ValueError) as error:
        cause = getattr(error, "message", None) or str(error)  # str fails on a % in the data
        cause = cause.replace("%d", str(getattr(error, "line", "")), 1)
        raise refusal(_("The file is not valid ARFF. {cause}"), cause=cause) from None
    rows = [["" if cell is None else cell for cell in row] for row in content["data"]]
    kinds = dict(content["attributes"])
    form.categorical = {name for name, kind in kinds.items() if kind not in ("NUMERIC", "REAL")}
    return Grid(rows, list(kinds))
