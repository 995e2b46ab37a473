"""Train on one file and predict another, over every form that the reader accepts."""

import csv
from io import StringIO
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import predict_table, read_table
from helpers.language import use_language
from helpers.tables import TableWarning

pytestmark = pytest.mark.filterwarnings("error", "ignore:The text is read as", "ignore:Merged")


def people(n, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "height": rng.integers(1000, 2000, n) / 1000,
            "pay": rng.integers(900, 9000, n),
            "アンケートの回答": rng.choice(["はい", "いいえ", "None"], n),
            "code": rng.choice(["01", "02", "1"], n),
            "member": rng.choice(["TRUE", "FALSE"], n),
        }
    )
    score = 4 * table["height"] + table["pay"] / 3000 + (table["アンケートの回答"] == "None")
    return table.assign(kind=np.where(score + (table["code"] == "01") > 8.3, "high", "low"))


OLD, NEW = people(60, 0), people(12, 1)


def pipeline(classifier=None):
    encoder = make_column_transformer(
        (
            make_pipeline(SimpleImputer(), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
    )
    return make_pipeline(encoder, classifier or LogisticRegression())


def text(change=lambda text: text, saved_as="utf-8", index=False, **options):
    def write(table, stem):
        content = change(table.to_csv(index=index, lineterminator="\n", **options))
        stem.with_suffix(".csv").write_bytes(content.encode(saved_as))
        return stem.with_suffix(".csv")

    return write


def excel(table, stem):
    table.to_excel(stem.with_suffix(".xlsx"), index=False, startrow=2, startcol=1)
    return stem.with_suffix(".xlsx")


def arff(table, stem):
    kinds = {name: "real" if name in ("height", "pay") else "string" for name in table}
    head = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    rows = table.to_csv(index=False, header=False, sep="\t")
    stem.with_suffix(".arff").write_bytes(f"@relation r\n{head}@data\n{rows}".encode())
    return stem.with_suffix(".arff")


def with_signs(table, stem):
    return text(sep=";", decimal=",")(
        table.assign(pay=table["pay"].map("{:,} €".format).str.replace(",", ".")), stem
    )


FORMS = {
    "clean": text(),
    "Excel's UTF-8": text(lambda t: t.replace("\n", "\r\n"), "utf-8-sig"),
    "CP932": text(saved_as="cp932"),
    "UTF-16 with tabs": text(saved_as="utf-16", sep="\t"),
    "decimal commas": text(sep=";", decimal=","),
    "currency and thousands": with_signs,
    "bars": text(sep="|"),
    "spaces": text(lambda t: t.replace(",", "   ")),
    "stray spaces": text(lambda t: t.replace(",", " , ")),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "title and empty rows": text(lambda t: "Survey, spring\n\n" + t.replace("\n", "\n\n")),
    "margins": text(lambda t: "".join(f",{row},,\n" for row in t.split())),
    "saved index": text(index=True),
    "Excel": excel,
    "ARFF": arff,
}


def assert_right(result):
    """Compare with a model that never met a file."""
    X = OLD.drop(columns="kind")
    model = pipeline().fit(X, OLD["kind"])
    assert result.iloc[:, -2].tolist() == model.predict(NEW[X.columns]).tolist()
    expected = model.predict_proba(NEW[X.columns]).max(axis=1)
    np.testing.assert_allclose(result["probability"], expected, atol=1e-6)


@pytest.fixture
def run(tmp_path):
    """Train on one text, and predict another."""

    def run(old, new, read={}, classifier=None, **options):  # noqa: B006
        for name, content in (("old.csv", old), ("new.csv", new)):
            (tmp_path / name).write_bytes(content.encode(read.get("encoding", "utf-8")))
        X, y = read_table(tmp_path / "old.csv", **read)
        return predict_table(pipeline(classifier).fit(X, y), tmp_path / "new.csv", X, **options)

    return run


@pytest.mark.parametrize("form", FORMS)
def test_any_form_predicts_any_other_in_any_order_with_or_without_labels(form, tmp_path):
    X, y = read_table(FORMS[form](OLD, tmp_path / "old"))
    model = pipeline().fit(X, y)
    assert_right(predict_table(model, FORMS[form](NEW, tmp_path / "new"), X))
    for write in FORMS.values():
        assert_right(predict_table(model, write(NEW.iloc[:, -2::-1], tmp_path / "new"), X))


@pytest.mark.parametrize("form", FORMS)
def test_one_row_is_read_as_it_is_among_many(form, tmp_path):
    X, y = read_table(FORMS[form](OLD, tmp_path / "old"))
    model = pipeline().fit(X, y)
    rows = (FORMS[form](NEW.iloc[[i], :-1], tmp_path / "new") for i in range(len(NEW)))
    assert_right(pd.concat(predict_table(model, path, X) for path in rows))


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_older_and_open_workbooks(suffix):
    path = Path(__file__).with_name(f"merged.{suffix}")
    X, y = read_table(path)
    model = pipeline(LogisticRegression(C=100)).fit(X, y)
    assert predict_table(model, path, X)["predicted k"].tolist() == ["01", "02", "01"]


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("target", [0, 5])
def test_without_a_header_columns_go_by_position(run, labelled, target):
    order = list(np.roll(OLD.columns, target == 0))
    new = NEW[[name for name in order if labelled or name != "kind"]]
    old, new = (table.to_csv(index=False, header=False) for table in (OLD[order], new))
    assert_right(run(old, new, {"target": target}))
    assert_right(run(old.replace("\n", ",\n"), "Title\n\n" + new, {"target": target}))
    with pytest.raises(ValueError, match="need the 6 columns.*These have 2"):
        run(old, "1,2\n", {"target": target})


SMALL = "x,said,k\n1,yes,a\n2,yes,a\n3,average,a\n1,no,b\n2,no,b\n3,no,b\n"


def test_the_result_is_the_users_rows_with_class_and_probability(run):
    result = run(SMALL, "Who,SAID,x,n\n007, yes,1.5,7\n\nbo,no,2,8\n")
    assert result.drop(columns="probability").to_dict("index") == {
        2: {"Who": "007", "said": "yes", "x": 1.5, "n": 7, "predicted k": "a"},
        4: {"Who": "bo", "said": "no", "x": 2, "n": 8, "predicted k": "b"},
    }
    assert "probability" not in run(SMALL, SMALL, classifier=RidgeClassifier())


def test_rows_that_have_labels_are_scored(run):
    notes = run(SMALL, "x,said,k\n1,yes,a\n1,no,b\n1,no,a\n1,no,?\n1,no,\n").attrs["notes"]
    assert notes == ["Of the 3 rows that have a label, 2 are predicted rightly."]


def test_the_training_files_decisions_carry_over(run):
    old = "x;share;area;k\n1,5;70%;EU;a\n2,5;60%;;a\nNA;20%;NA;b\n-9;10%;?;b\n2.000,5;9%;ß;b\n"
    result = run(
        old, "area;share;x\nNA;65%;1.250\nß;15%;-9\n", {"missing": -9, "encoding": "cp850"}
    )
    np.testing.assert_array_equal(result["x"], [1250, np.nan])
    assert result["share"].tolist() == ["65%", "15%"]
    assert run("x;k\n1,5;a\n2,5;a\n8,5;b\n9,5;b\n", "x\n1,25\n9,125\n")["x"].tolist() == [
        1.25,
        9.125,
    ]


def test_a_category_that_looks_like_a_total_is_a_row(run):
    assert len(run(SMALL, "said,x\nno,1\naverage,2\n")) == 2


def test_another_spelling_is_named_and_keeps_its_class(run):
    with pytest.warns(TableWarning, match="'Yes' in row 2 of the column 'said' is read as 'yes'"):
        result = run(SMALL, "x,said\n2,Yes\n2,yes\n")
    assert result["probability"].nunique() == 1


@pytest.mark.parametrize(
    ("row", "value", "name"),
    [
        ("2,maybe", "'maybe'", "said"),
        ("2,", "''", "said"),
        ("-999,no", "-999", "x"),
        ("inf,no", "''", "x"),
    ],
)
def test_a_value_unlike_any_in_training_is_named_and_its_row_marked(run, row, value, name):
    with pytest.warns(TableWarning, match=f"nothing like {value} in the column '{name}'.*: 3"):
        assert run(SMALL, f"x,said\n1,no\n{row}\n")["check"].tolist() == ["", name]


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("x,sad\n1,no\n", "lack the columns 'said', and have 'x', 'sad'"),
        ("1,no\n2,no\n", "lack the columns 'x', 'said'.*header=False"),
        ("x,said\n1,no\n2o,no\n", "'2o' in row 3 of the column 'x' is not a number"),
        ("x,said\n70%,no\n", "'70%' in row 2 .* one has % and the other has not"),
        ("x,said\n", "no rows"),
    ],
)
def test_rows_that_cannot_be_read_alike_are_refused(run, new, message):
    with pytest.raises(ValueError, match=message):
        run(SMALL, new)


def test_only_the_columns_in_use_are_needed_and_like_must_come_from_read_table(read, tmp_path):
    X, y = read(SMALL)
    model = pipeline().fit(X[["said"]], y)
    (path := tmp_path / "new.csv").write_bytes(b"said\nno\n")
    for like in (X, X.loc[2:, ["said"]]):
        assert predict_table(model, path, like)["predicted k"].tolist() == ["b"]
    with pytest.raises(ValueError, match="like is the X"):
        predict_table(model, path, X.to_numpy())


def test_messages_and_added_columns_follow_the_language(run):
    use_language("ja")
    try:
        assert list(run(SMALL, "x,said\n1,no\n"))[2:] == ["予測した k", "確率"]
        with pytest.raises(ValueError, match="数値ではありません"):
            run(SMALL, "x,said\n1o,no\n")
    finally:
        use_language("en")


TRICKY = ["=1+1", "{=A1}", "@SUM(A1)", "-2+3", "007", "https://example.org", "-1.5", "日本"]
REMARKS = "x,said,=note\n" + "".join(f"1.5,no,{remark}\n" for remark in TRICKY)


def test_text_stays_text_in_excel(run, tmp_path):
    run(SMALL, REMARKS, save_as="xlsx")
    x, said, notes, *_ = openpyxl.load_workbook(tmp_path / "new-predictions.xlsx").active.columns
    assert [(cell.value, cell.data_type) for cell in notes] == [
        (t, "s") for t in ["=note", *TRICKY]
    ]
    assert x[1].value == 1.5


def test_no_formula_runs_from_a_csv_file(run, tmp_path):
    run(SMALL, REMARKS, save_as="csv")
    rows = csv.reader(StringIO((tmp_path / "new-predictions.csv").read_text("utf-8-sig")))
    expected = ["'=note", "'=1+1", "{=A1}", "'@SUM(A1)", "'-2+3", *TRICKY[4:]]
    assert [row[2] for row in rows] == expected


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_saving_overwrites_nothing_and_a_rerun_adds_nothing(run, tmp_path, suffix):
    run(SMALL, SMALL)
    assert not list(tmp_path.glob("*predictions*"))
    (mine := tmp_path / f"new-predictions.{suffix}").write_bytes(b"mine")
    for _ in range(2):
        notes = run(SMALL, SMALL, save_as=suffix).attrs["notes"]
    assert mine.read_bytes() == b"mine"
    assert len(list(tmp_path.glob("*predictions*"))) == 2
    assert f"new-predictions-2.{suffix}" in notes[-1]
    assert read_table(tmp_path / f"new-predictions-2.{suffix}", "predicted k")[1].tolist() == list(
        "aaabbb"
    )
