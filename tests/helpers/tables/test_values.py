"""No value or label is lost or retyped silently."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import read_table
from helpers.tables import TableWarning

pytestmark = pytest.mark.filterwarnings("error")


def table(cells, sep=","):
    return f"x{sep}k\n" + "".join(f'"{cell}"{sep}{"ab"[i % 2]}\n' for i, cell in enumerate(cells))


def labelled(labels):
    return "x,k\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    "labels",
    [
        ["NA", "EU", "None", "null", "nan", "N/A"],
        ["01", "02", "1"],
        ["TRUE", "FALSE"],
        ["+1", "-1"],
        ["1.0", "2.0"],
        ["0.5", "1.50"],
        ["1e3", "inf"],
        ["きのこ", "ｱﾔﾒ", "$a$", "<b>"],
    ],
)
def test_labels_are_kept_as_written(read, labels):
    assert read(labelled(labels * 3))[1].tolist() == labels * 3


def test_plain_whole_labels_are_integers(read):
    assert read(labelled([-1, 10, -1, 10]))[1].tolist() == [-1, 10, -1, 10]


def test_a_label_that_marks_gaps_elsewhere_is_kept_until_declared_missing(read):
    text = "x,k\n1,a\nNA,b\n3,NA\n4,a\n"
    with pytest.warns(TableWarning, match=r"'NA' is kept as a class.*missing=\['NA'\]"):
        assert read(text)[1].tolist() == ["a", "b", "NA", "a"]
    with pytest.warns(TableWarning, match="no label in 'k' are left out: 4"):
        X, y = read(text, missing="NA")
    np.testing.assert_array_equal(X["x"], [1, np.nan, 4])
    assert y.to_dict() == {0: "a", 1: "b", 2: "a"}


@pytest.mark.parametrize("pair", [("Yes", "yes"), ("1", "1.0"), ("A", "Ａ"), ("no", "no.")])
def test_labels_that_look_alike_are_kept_apart_with_a_warning(read, pair):
    with pytest.warns(TableWarning, match="kept apart"):
        assert read(labelled(pair * 2))[1].tolist() == list(pair * 2)


def test_na_among_words_is_a_gap_only_if_it_is_one_among_the_numbers(read):
    assert read("x,area,k\n1,NA,a\n2,EU,b\n3,?,a\n")[0]["area"].isna().tolist() == [0, 0, 1]
    assert read("x,area,k\n1,NA,a\nNA,EU,b\n3,EU,a\n")[0]["area"].isna().tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1,234.5", "-2e3", ".5"], [1234.5, -2000, 0.5]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["１．２３４", "２"], [1.234, 2]),
        (["1.234e+00", "NA", "5.678e-01"], [1.234, np.nan, 0.5678]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["1", "", "n/a", "?", "#DIV/0!", "2"], [1, np.nan, np.nan, np.nan, np.nan, 2]),
    ],
)
def test_numbers(read, cells, numbers):
    np.testing.assert_array_equal(read(table(cells))[0]["x"], numbers)


@pytest.mark.parametrize(
    ("cell", "sep", "point", "comma"),
    [("1.234", ";", 1.234, 1234), ("1,234", ";", 1234, 1.234), ("1,234", "\t", 1234, 1.234)],
)
def test_an_ambiguous_number_is_settled_by_decimal(read, cell, sep, point, comma):
    text = table(["12", cell], sep)
    with pytest.raises(ValueError, match=f"'{cell}' in row 3 of the column 'x'.*decimal="):
        read(text)
    assert read(text, decimal=".")[0]["x"][1] == point
    assert read(text, decimal=",")[0]["x"][1] == comma


def test_thousands_between_commas_are_read_with_a_warning(read):
    with pytest.warns(TableWarning, match="is read as 19000.*decimal=','"):
        assert read(table(["19,000", "950"]))[0]["x"].tolist() == [19000, 950]


def test_a_list_of_answers_does_not_turn_decimals_into_thousands(read):
    with pytest.raises(ValueError, match="decimal="):
        read('x,answers,k\n1.234,"1,2",a\n2.345,3,b\n')


def test_a_list_of_answers_does_not_turn_thousands_into_decimals(read):
    text = 'answers,income,k\n1,"20,500",a\n"1,3","31,000",b\n'
    doubt = pytest.warns(TableWarning, match="'1,3' in row 3.* is read as 1.3")
    with doubt, pytest.raises(ValueError, match="'20,500' in row 2.*decimal="):
        read(text)
    with pytest.warns(TableWarning, match="see '1,3'.*kept as text"):
        X = read(text, decimal=".")[0]
    assert X.to_dict("list") == {"answers": ["1", "1,3"], "income": [20500, 31000]}
    with pytest.warns(TableWarning, match="'20,500' in row 2.* is read as 20.5"):
        read("answers\tincome\tk\n1\t20,500\ta\n1,3\t31,000\tb\n")


def test_shares_beside_percentages_are_not_numbers(read):
    with pytest.warns(TableWarning, match="see '11%' in row 3.*kept as text"):
        assert read(table(["0.12", "11%", "0.3"]))[0]["x"].tolist() == ["0.12", "11%", "0.3"]


def test_a_spreadsheets_error_is_no_label(read):
    with pytest.warns(TableWarning, match="no label in 'k' are left out: 3, 5"):
        assert read(labelled(["a", "#N/A", "b", "#REF!"]))[1].tolist() == ["a", "b"]


@pytest.mark.parametrize(("sep", "mark"), [",.", ";,"])
@pytest.mark.parametrize(
    "late", ["5", "007", "+1", "1.000", "1,000", "NA", "", "17o.2", "True", "1" * 17, " 5 ", "-1e3"]
)
def test_a_cell_far_down_counts_as_much_when_pandas_converts_the_columns(read, sep, mark, late):
    def outcome(text, **options):
        with warnings.catch_warnings(record=True, action="always") as caught:
            X, y = read(text, **options)
        return X.join(y), [str(warning.message) for warning in caught]

    for j in range(4):  # fractions, whole numbers, fractions with gaps, labels
        rows = [
            [f"{i}{mark}5", str(i), f"{i}{mark}25" if i % 9 else "?", str(i % 2)]
            for i in range(1100)
        ]
        rows[1050][j] = f'"{late}"' if "," in late else late
        text = "\n".join(map(sep.join, ["wxyk", *rows]))
        quick, slow = outcome(text), outcome(text, as_classes=True)  # which reads all as text
        if j in (0, 2) and late in ("007", "1" * 17):  # among fractions, these are no codes
            assert quick[0].iloc[1050, j] == pytest.approx(float(late))
        else:
            pd.testing.assert_frame_equal(quick[0], slow[0])
            assert quick[1] == slow[1]


@pytest.mark.parametrize("codes", [["007", "12"], ["12345678901234567891", "12"]])
def test_codes_stay_text(read, codes):
    X, y = read(table(codes))
    assert X["x"].tolist() == codes
    assert "kept as text" in X.attrs["notes"][0]


@pytest.mark.parametrize("odd", ["about 5", "(5)", "5-", "2,5", "€5"])
def test_one_odd_cell_keeps_a_column_as_text_with_a_warning(read, odd):
    cells = ["$1.5", "2.5", "3.5", odd, "4.5"]
    with pytest.warns(TableWarning, match="kept as text"):
        assert read(table(cells), encoding="utf-8")[0]["x"].tolist() == cells
    assert read(table(cells), missing=[odd], encoding="utf-8")[0]["x"].sum() == 12


def test_a_number_can_be_declared_missing(read):
    assert read(table(["-999", "-999.0", "5"]), missing=-999)[0]["x"].count() == 1


@pytest.mark.parametrize("target", ["Kind", "kind ", 1, -2, np.int64(1)])
def test_target_by_name_or_position(read, target):
    X, y = read("x,Kind,z\n1,a,2\n3,b,4\n", target)
    assert (list(X), y.name) == (["x", "z"], "Kind")


@pytest.mark.parametrize("target", ["class", 3, 1.5])
def test_an_unknown_target_lists_the_columns(read, target):
    with pytest.raises(ValueError, match="no column.*'x', 'Kind', 'z'"):
        read("x,Kind,z\n1,a,2\n3,b,4\n", target)


@pytest.mark.parametrize("labels", [[0.5, 1.25, 7.5, 3.5], list(range(100, 900, 20)) * 3])
def test_a_continuous_target_is_called_regression(read, labels):
    with pytest.raises(ValueError, match="regression.*as_classes=True"):
        read(labelled(labels))
    assert read(labelled(labels), as_classes=True)[1].nunique() == len(set(labels))


def test_many_numbered_classes_are_not_regression(read):
    assert read(labelled(list(range(40)) * 2))[1].nunique() == 40


@given(
    numbers=st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=4, max_size=4),
    words=st.lists(st.text("xyzé漢,;\"$#'", min_size=1), min_size=2, max_size=2, unique=True),
    sep=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
    index=st.booleans(),
)
def test_what_pandas_writes_comes_back(tmp_path_factory, numbers, words, sep, decimal, index):
    path = tmp_path_factory.mktemp("round") / "trip.csv"
    frame = pd.DataFrame({"a": numbers, "b": [0.5, 1, 2, 3], "k": words * 2})
    frame.to_csv(path, sep=sep, decimal=decimal, index=index, encoding="utf-8-sig")
    X, y = read_table(path, decimal=decimal)
    assert (list(X), X["a"].tolist(), y.tolist()) == (["a", "b"], numbers, words * 2)
