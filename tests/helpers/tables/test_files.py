"""Encodings, Excel, ARFF, paths and the size limit."""

import re
from contextlib import nullcontext
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
import xlsxwriter

from helpers import read_table
from helpers.tables import TableWarning, form

pytestmark = pytest.mark.filterwarnings("error", "ignore:The text is read as")

JAPANESE = "身長,体重,派閥\n170,60,きのこ\n172,65,たけのこ\n168,55,きのこ\n"
GERMAN = "Größe,Gewicht,Klasse\n170,60,groß\n152,65,klein\n178,55,groß\n"
SIGNS = "a,b,c\n170,60,○\n152,65,×\n178,55,○\n"
ROWS = [["x", "z", "k"], [1.234, 2, "01"], [2.345, None, "NA"], [3.456, 6, True]]
ARFF = """% A comment
@RELATION\tmy data
@ATTRIBUTE\t'身 長'\tREAL
@attribute count integer [0,9]
@attribute note string
@attribute day date "yyyy-MM-dd"
@attribute level {1,2}
@attribute class{きのこ, 'a, b', NA}
@data
1.234, 1.5, 'it\\'s', 2024-01-05, 1, きのこ
% Another
?, 2, "x y", ?, 2, 'a, b'
3, 3, NA, 2024-01-07, 1, NA
"""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(JAPANESE, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp932")]
    + [(GERMAN, "utf-8"), (GERMAN, "cp1252"), (SIGNS, "cp932")],
)
def test_encodings_need_no_argument(read, text, encoding):
    X, y = read(text, saved_as=encoding, name="私の 表.CSV")
    header, *rows = (line.split(",") for line in text.split())
    assert ([*X, y.name], y.tolist()) == (header, [row[-1] for row in rows])


@pytest.mark.parametrize(("word", "encoding"), [("男", "gbk"), ("°C", "cp1252"), ("男", "cp932")])
def test_a_guessed_code_page_is_shown_in_a_warning(read, word, encoding):
    text = f"x,{word},k\n1,2,a\n3,4,b\n"
    with pytest.warns(TableWarning, match="encoding=") as caught:
        X, y = read(text, saved_as=encoding)
    assert repr(X.columns[1]) in str(caught[0].message)
    assert read(text, saved_as=encoding, encoding=encoding)[0].columns[1] == word


@pytest.mark.parametrize("name", ["espèce", "prix €", "a − b", "µ", "Größe", "○", "é"])
def test_utf8_with_few_accents_is_not_garbled(read, name):
    assert read(f"âge,poids,{name}\n93,0.13,été\n52,0.95,hiver\n11,0.25,été\n")[1].name == name


def test_other_encodings_by_name(read):
    assert read(JAPANESE, saved_as="euc-jp", encoding="euc-jp")[1].name == "派閥"
    with pytest.raises(ValueError, match="encoding='ascii'"):
        read(JAPANESE, encoding="ascii")
    with pytest.raises(ValueError, match="name its encoding"):
        read(GERMAN, saved_as="utf-16-le")


def workbook(folder, **sheets):
    book = openpyxl.Workbook()  # its own first sheet stays empty
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize("decimal", [None, ","])
def test_excel_cells_keep_their_values(tmp_path, decimal):
    rows = [["Title"], [], *([None, *row] for row in ROWS)]
    X, y = read_table(workbook(tmp_path, about=[["Read me"]], data=rows), decimal=decimal)
    np.testing.assert_array_equal(X, [[1.234, 2], [2.345, np.nan], [3.456, 6]])
    assert (list(X), y.tolist()) == (["x", "z"], ["01", "NA", "TRUE"])


def test_excel_dates_and_numbers_stored_as_text(tmp_path):
    rows = [["day", "x", "k"], [datetime(2024, 1, 5), "2.5", 0], [datetime(2024, 1, 6), 3.5, 1]]
    X, y = read_table(workbook(tmp_path, data=rows))
    assert X.to_dict("list") == {"day": ["2024-01-05", "2024-01-06"], "x": [2.5, 3.5]}
    assert y.tolist() == [0, 1]


def test_several_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path, spring=ROWS, autumn=[ROWS[0], ROWS[1], ROWS[3]])
    with pytest.raises(ValueError, match="'spring', 'autumn'.*sheet="):
        read_table(path)
    with pytest.raises(ValueError, match="no sheet 'winter'.*'autumn'"):
        read_table(path, sheet="winter")
    assert len(read_table(path, sheet="autumn")[1]) == len(read_table(path, sheet=2)[1]) == 2


def test_merged_cells_errors_japanese_dates_and_a_coloured_corner(tmp_path):
    formats = [31, 55, 56, 57, 58]
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        page = book.add_worksheet()
        page.merge_range("A1:G1", "Title")
        page.write_row("A2", ["site", *"vwxyz", "k"])
        page.merge_range("A3:A5", "north")
        page.merge_range("A6:A7", "south")
        for i, label in enumerate("abab", start=2):
            page.write(i, 6, label)
            for j, number in enumerate(formats, start=1):
                page.write(i, j, 45323, book.add_format({"num_format": number}))
        page.write_formula("G7", "=NA()", None, "#N/A")
        page.write_blank("XFD20000", None, book.add_format({"bg_color": "red"}))
    with pytest.warns(TableWarning, match="no label in 'k' are left out: 7"):
        X, y = read_table(tmp_path / "a.xlsx")
    assert X.pop("site").tolist() == ["north"] * 3 + ["south"]
    assert (set(X.to_numpy().ravel()), y.tolist()) == ({"2024-02-01"}, list("abab"))


def test_strict_open_xml(tmp_path):
    with ZipFile(workbook(tmp_path, data=ROWS)) as old, ZipFile(tmp_path / "s.xlsx", "w") as new:
        for name in old.namelist():
            pattern = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
            new.writestr(name, re.sub(pattern, rb"purl.oclc.org/ooxml/\1", old.read(name)))
    assert read_table(tmp_path / "s.xlsx")[0]["x"].tolist() == [1.234, 2.345, 3.456]


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_older_and_open_workbooks(suffix):
    # LibreOffice saved both from one table: site,x,k with "north" merged over two rows.
    path = Path(__file__).with_name(f"merged.{suffix}")
    with pytest.warns(TableWarning, match="Merged cells") if suffix == "ods" else nullcontext():
        X, y = read_table(path)
    assert (X["x"].tolist(), y.tolist()) == ([1.234, 2, 3.5], ["01", "02", "01"])
    assert X["site"].fillna("").tolist() == ["north", "north" * (suffix == "xls"), "south"]


def test_arff_with_tabs_blanks_and_comments_in_its_rows(read):
    head = "@relation r\n@attribute x real\n@attribute k {a,'b %'}\n@data\n"
    X, y = read(head + "1\ta % one, it's first\n2  'b %'\n3 ,\ta\n{0 4, 1 a} % c\n", name="a.arff")
    assert (X["x"].tolist(), y.tolist()) == ([1, 2, 3, 4], ["a", "b %", "a", "a"])


def test_arff_with_japanese_quotes_strings_and_dates(read):
    X, y = read(ARFF, name="a.arff")
    np.testing.assert_array_equal(X[["身 長", "count"]], [[1.234, 1.5], [np.nan, 2], [3, 3]])
    assert X["note"].tolist() == ["it's", "x y", "NA"]
    assert X["day"].isna().tolist() == [False, True, False]
    assert X["level"].tolist() == ["1", "2", "1"]
    assert y.tolist() == ["きのこ", "a, b", "NA"]


def test_sparse_arff(read):
    text = "@relation r\n@attribute x real\n@attribute k numeric\n@data\n{0 2.5}\n{1 1}\n"
    X, y = read(text, name="a.arff")
    assert (X["x"].tolist(), y.tolist()) == ([2.5, 0], [0, 1])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.arff", ARFF.replace("1, NA", "1, other"), "other not found.*line 13"),
        ("a.arff", ARFF.replace("1, NA", "50%"), "not valid ARFF"),
        ("a.arff", GERMAN, "not valid ARFF"),
        ("a.xlsx", GERMAN, "not an Excel workbook"),
        ("a.xls", GERMAN, "if it is text, name it .csv"),
        ("a.ods", GERMAN, "not an Excel workbook"),
        ("a.json", GERMAN, "Save it as .csv or .xlsx"),
    ],
)
def test_a_broken_file_names_its_fault(read, name, text, message):
    with pytest.raises(ValueError, match=message):
        read(text, name=name)


def test_a_missing_file_says_where_it_looked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=re.escape(str(tmp_path / "gone.csv"))):
        read_table("gone.csv")
    with pytest.raises(FileNotFoundError, match="is a folder"):
        read_table(tmp_path)


def test_size_limits(read, tmp_path, monkeypatch):
    monkeypatch.setattr(form, "MAX_CELLS", 11)
    with pytest.raises(ValueError, match="12 cells, and the limit is 11"):
        read(GERMAN)
    path = workbook(tmp_path, data=ROWS)
    monkeypatch.setattr(form, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match="bytes, and the limit"):
        read_table(path)
    with pytest.raises(ValueError, match="bytes, and the limit"):
        read(GERMAN * 1000)
