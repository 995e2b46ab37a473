"""Lesson 11 on tables that it was not written for, changing only the path and the target."""

from io import BytesIO

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from course.locations import NOTEBOOKS

# A missing glyph, a collapsed layout or a complaint from scikit-learn is a warning.
pytestmark = pytest.mark.filterwarnings("error")


def show(name, caption):
    plt.savefig(BytesIO(), format="raw", dpi=40)
    plt.close()


def run_lesson(**parameters):
    """Run the code cells after the set-up cell in this process, and return their variables."""
    cells = nbformat.read(NOTEBOOKS / "11_your_own_data.ipynb", as_version=4).cells
    variables = {}
    for cell in [cell for cell in cells if cell.cell_type == "code"][1:]:
        exec(cell.source, variables)
        if "parameters" in cell.metadata.get("tags", []):
            variables |= {"show": show} | parameters
    return variables


def test_the_penguins_scores_agree_with_scikit_learn_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = run_lesson(show=lambda *_: plt.close())
    X, y, results = lesson["X"], lesson["y"], lesson["results"]
    assert results.loc["majority class", "accuracy"] == pytest.approx(152 / 344, abs=0.001)
    assert results.loc["majority class", "balanced accuracy"] == pytest.approx(1 / 3)
    least_squares = make_pipeline(lesson["make_encoder"](X), RidgeClassifier(alpha=1e-6))
    expected = cross_val_score(least_squares, X, y, cv=lesson["folds"])
    np.testing.assert_allclose(lesson["scores"]["ADALINE, one-vs-rest"], expected, atol=0.015)
    assert results.loc["naive Bayes", "accuracy"] < 0.8 < 0.98 < results["accuracy"][3:].min()
    assert results.loc["naive Bayes, numbers only", "accuracy"] > 0.95

    # What the prose says of naive Bayes, and of the lone Gentoo in the PCA picture.
    taken_for = lesson["predicted"]["naive Bayes"][(y == "Adelie") & (X["island"] == "Dream")]
    assert (taken_for == "Chinstrap").mean() > 0.9
    lone = lesson["points"].iloc[:, 0][y == "Gentoo"].idxmin()
    assert X.loc[lone].drop("island").isna().all()


def test_one_feature_that_is_not_numeric(tmp_path):
    path = tmp_path / "one.csv"
    path.write_text("sky,play\n" + "sun,01\nrain,02\nsun,01\n" * 4, encoding="utf-8")
    lesson = run_lesson(path=str(path), target=None)
    assert lesson["results"].loc["softmax", "accuracy"] == 1
    assert lesson["points"].shape == (12, 1)


def test_rare_classes_useless_columns_and_names_that_look_like_markup(
    tmp_path, monkeypatch, capsys
):
    names = [r"$\frac$", "<b>", "_きのこ", "a long name " * 8, "alone"]
    classes = np.repeat(range(5), [20, 12, 6, 2, 1])
    table = {
        "ID": range(41),
        "$ラベル$": np.array(names)[classes],
        r"身長 $\bad$ " * 6: classes + np.random.default_rng(0).normal(0, 0.1, 41),
        "nearly empty": [1.5, 2.5] + [np.nan] * 39,
        "same": 1,
        "day": pd.date_range("2024-01-01", periods=41),
        "remark": [f"remark {i}" for i in range(41)],
    }
    pd.DataFrame(table).to_csv(tmp_path / "表.csv", index=False, encoding="utf-8-sig")
    monkeypatch.chdir(tmp_path)
    lesson = run_lesson(path="表.csv", target="$ラベル$")
    assert lesson["X"].shape == (40, 2)
    assert lesson["results"]["accuracy"].max() > 0.9
    report = capsys.readouterr().out
    assert report.count("left out: ") == 5
    assert "'alone'" in report
