"""Encodings, Excel, ARFF, paths and the size limit."""

import re
from datetime import datetime

import numpy as np
import openpyxl
import pytest

from helpers import read_table
from helpers.tables import files

pytestmark = pytest.mark.filterwarnings("error")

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


def test_a_guessed_code_page_is_noted(read):
    assert "cp932" in read(JAPANESE, saved_as="cp932")[0].attrs["notes"][0]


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
        ("a.xls", GERMAN, "Save the table as .csv or .xlsx"),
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
    monkeypatch.setattr(files, "MAX_CELLS", 11)
    with pytest.raises(ValueError, match="12 cells, and the limit is 11"):
        read(GERMAN)
    path = workbook(tmp_path, data=ROWS)
    monkeypatch.setattr(files, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match="bytes when unpacked"):
        read_table(path)
    with pytest.raises(ValueError, match="bytes, and the limit"):
        read(GERMAN * 1000)
