"""A file as people save it reads the same as a clean one."""

import pandas as pd
import pytest

from helpers.tables import TableWarning

pytestmark = pytest.mark.filterwarnings("error")

HEADER = "height,pay,town,kind\n"
ROWS = "1.5,1200,Ely,a\n1.75,34000,Rye,b\n1.25,950,Ely,a\n2.5,7000,Rye,b\n1.5,10,Ely,a\n"
CLEAN = HEADER + ROWS
FEATURES = pd.DataFrame(
    {
        "height": [1.5, 1.75, 1.25, 2.5, 1.5],
        "pay": [1200, 34000, 950, 7000, 10],
        "town": ["Ely", "Rye", "Ely", "Rye", "Ely"],
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def numbered(first_name):
    return first_name + HEADER + "".join(f"{i},{row}\n" for i, row in enumerate(ROWS.split()))


SAME = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "Excel's UTF-8": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "a title of two lines in one cell": '\ufeff"Survey\nof 2024",,,\n' + CLEAN,
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned by spaces": CLEAN.replace(",", "   ").replace("\n", " \n"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas and thousands": GERMAN.replace("1200", "1.200").replace("34000", "34.000"),
    "thousands": CLEAN.replace("1200", '"1,200"').replace("34000", '"34,000"'),
    "thousands by spaces": GERMAN.replace("34000", "34\u202f000"),
    "currency": CLEAN.replace("1200", '"$1,200"'),
    "full-width digits": CLEAN.replace("950", "９５０"),
    "stray spaces": CLEAN.replace(",", " , ").replace("a\n", "a\u3000\n"),
    "all quoted": "".join('"' + row.replace(",", '", "') + '"\n' for row in CLEAN.split()),
    "empty rows": "\n" + CLEAN.replace("a\n", "a\n\n  \n") + ",,,\n",
    "empty margins": "".join(f",{row},,\n" for row in CLEAN.split()),
    "a separator ends each data row": HEADER + ROWS.replace("\n", ",\n"),
    "title": "Survey of 2024\n" + CLEAN,
    "title with a comma": "Survey, spring\n\n" + CLEAN,
    "title from a spreadsheet": "Survey,,,\n,,,\n" + CLEAN,
    "export details": "Exported:,2024-01-05\nRows:,5\n\n" + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "group names": "body,,home,\n" + CLEAN,
    "pandas index": numbered(","),
    "pandas index read and saved again": numbered("Unnamed: 0,"),
    "row names from R": HEADER + "".join(f'"{i}",{row}\n' for i, row in enumerate(ROWS.split(), 1)),
}


def assert_clean(X, y):
    pd.testing.assert_frame_equal(X, FEATURES)
    pd.testing.assert_series_equal(y, pd.Series(list("ababa"), name="kind"))


@pytest.mark.parametrize("form", SAME)
def test_reads_as_the_clean_file(read, form):
    assert_clean(*read(SAME[form]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "Source: the census\n", "left out: 7. The first is 'Source: the census'"),
        (CLEAN + "Total,43160,,\n", "a total .* left out: 7"),
        (CLEAN.replace("b\n", "b\n" + HEADER, 1), "second header are left out: 4"),
        ("body,body,home,class\n" + CLEAN, "Left out above it: 'body body home class'"),
        (HEADER + "m,£,,\n" + ROWS, "left out: 2. The first is 'm £'"),
        (CLEAN + "\nunknown,5,Ely,\n", "no label in 'kind' are left out: 8"),
    ],
)
def test_a_row_that_is_no_sample_is_left_out_with_a_warning(read, text, message):
    with pytest.warns(TableWarning, match=message):
        assert_clean(*read(text))


@pytest.mark.parametrize(
    "rows",
    [
        "c,c,d,d\n,,,class\n",
        "continuous,continuous,Ely Rye,discrete\n,,meta,\n",
        "c,c,discrete,d\n,,,\n",
    ],
)
def test_oranges_types_and_roles_are_no_samples(read, rows):
    with pytest.warns(TableWarning, match="second header are left out: 2"):
        assert_clean(*read((HEADER + rows + ROWS).replace(",", "\t"), name="table.tab"))


def test_a_very_wide_table(read):
    table = pd.DataFrame([[i + j / 7 for j in range(9000)] for i in range(40)]).assign(
        k=[0, 1] * 20
    )
    X, y = read(table.to_csv(index=False))
    assert (X.shape, X.iloc[39, 7000], y.sum()) == ((40, 9000), 1039, 20)


def test_notes_say_what_was_passed_over(read):
    notes = " ".join(read("Survey of 2024\n" + numbered(","))[0].attrs["notes"])
    assert "'Survey of 2024'" in notes
    assert "numbers the rows" in notes


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "A title\n\n" + ROWS,
        "?,,Ely,a\n" + ROWS[15:],
        ",,,a\n" + ROWS[15:],
        "0,,1\n0,2.5,0\n1,3.5,1\n0,4.5,0\n1,5.5,1\n",
        "1,5;2,5;a\n2,5;3,5;b\n1,5;2,5;a\n2,5;3,5;b\n4,5;1,5;a\n",
        "0,1,0\n1,1,1\n0,0,0\n1,0,1\n1,1,1\n",
        "sun,hot,no\nsun,cool,yes\nrain,hot,no\nrain,cool,yes\nsun,hot,yes\n",
    ],
)
def test_with_no_header_the_first_row_is_a_sample(read, text):
    X, y = read(text)
    assert (len(y), X.columns[0]) == (5, "column 0")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("sky,air,play\nsun,hot,no\nsun,cool,yes\nrain,hot,no\nrain,cool,yes\n", ["sky", "air"]),
        ("Date:,today\n\nsky,k\nsun,a\nsun,b\nrain,a\nrain,b\n", ["sky"]),
        (",who,k\n0,ann,1\n1,bo,0\n2,cy,1\n3,di,0\n", ["who"]),
        ("age,spam\n1,spam\n2,ham\n3,spam\n4,ham\n", ["age"]),
        ("0,1,2\n.5,.1,0\n.6,.2,1\n.7,.3,0\n.8,.4,1\n", ["0", "1"]),
        ("size,2024,k\n1,2,a\n3,4,b\n5,6,a\n7,8,b\n", ["size", "2024"]),
        ("x,x,,k\n1,2,3,a\n3,4,3,b\n5,6,3,a\n7,8,3,b\n", ["x", "x (2)", "column 2"]),
        (",x,k\nann,2,a\nbo,4,b\ncy,6,a\ndi,8,b\n", ["column 0", "x"]),
        ("x,k,\n1,a,check\n2,b,\n3,a,\n4,b,\n", ["x", "column 2"]),
    ],
)
def test_unusual_headers_lose_no_row_or_column(read, text, names):
    X, y = read(text)
    assert (list(X), len(y), y.nunique()) == (names, 4, 2)


def test_a_doubtful_header_is_settled_by_an_argument(read):
    text = "2023,2024,trend\n5,7,up\n9,4,down\n1,2,up\n8,3,down\n"
    with pytest.raises(ValueError, match="Row 1 could be a header or data.*header=True"):
        read(text)
    assert list(read(text, header=True)[0]) == ["2023", "2024"]
    assert len(read(text, header=False)[1]) == 5


def test_skip_rows_and_sep_overrule_the_guesses(read):
    assert_clean(*read("a:b:c:d\n1:2:3:4\n" + CLEAN.replace(",", ":"), skip_rows=2, sep=":"))


def test_a_long_row_is_refused_even_far_down(read):
    with pytest.raises(ValueError, match="Row 1502 has 5 cells"):
        read(HEADER + ROWS * 300 + "1.5,1,200,Ely,a\n")


def test_a_short_row_is_kept_with_a_warning(read):
    with pytest.warns(TableWarning, match="too few cells.*: 3"):
        X, y = read("k,x,z\na,1,2\nb,3\na,5,6\n", target=0)
    assert X["z"].isna().tolist() == [False, True, False]


def test_quoted_cells_keep_separators_and_line_breaks(read):
    X, y = read('x,note,k\n1,"a, b",p\n2,"two\nlines",q\n3,"say ""hi""",p\n')
    assert X["note"].tolist() == ["a, b", "two\nlines", 'say "hi"']


def test_stray_quotation_marks_swallow_no_rows_silently(read):
    with pytest.warns(TableWarning, match="row 2 runs over several lines"):
        read(CLEAN.replace("Ely", '"Ely', 1).replace("Rye", 'Rye"', 1))
    with pytest.raises(ValueError, match="never closes"):
        read(CLEAN.replace("Ely", '"Ely', 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no rows"), ("\n\n", "no rows"), (HEADER, "no rows"), ("x\n1\n2\n", "single column")],
)
def test_a_file_that_holds_no_table_says_so(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    "option", [{"header": 0}, {"sep": "::"}, {"decimal": ";"}, {"skip_rows": -1}, {"sheet": 0}]
)
def test_a_bad_argument_is_named(read, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        read(CLEAN, **option)
