"""Lesson 11 on tables that it was not written for, changing only the path and the target."""

from io import BytesIO

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from course.locations import NOTEBOOKS

# A missing glyph, a collapsed layout or a complaint from scikit-learn is a warning.
pytestmark = pytest.mark.filterwarnings("error", "ignore::sklearn.exceptions.ConvergenceWarning")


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
    truth, guesses = y.to_numpy(), lesson["predicted"]["softmax"].to_numpy()
    expected = [balanced_accuracy_score(truth[test], guesses[test]) for _, test in lesson["folds"]]
    np.testing.assert_allclose(lesson["balanced"]["softmax"], expected)

    # What the prose says of the linear models, the new penguins and the lone Gentoo.
    assert results["balanced accuracy"][3:].min() > 0.97
    assert lesson["predictions"]["predicted species"].tolist()[:3] == [
        "Adelie",
        "Gentoo",
        "Chinstrap",
    ]
    assert lesson["predictions"]["probability"].argmin() == 3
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


def quick_run(folder, table, **parameters):
    pd.DataFrame(table).to_csv(folder / "old.csv", index=False)
    return run_lesson(
        path=folder / "old.csv", target=None, show=lambda *_: plt.close(), **parameters
    )


def test_new_rows_are_read_like_the_old_and_saved_only_on_request(tmp_path):
    table = {"ID": range(30), "said": ["yes", "None", "01"] * 10, "k": list("abc") * 10}
    (new := tmp_path / "new.csv").write_text("said\n01\n yes\nNone\n", encoding="utf-8")
    for save_as, n_files in (("", 2), ("xlsx", 3)):
        lesson = quick_run(tmp_path, table, new_path=new, save_as=save_as)
        assert lesson["predictions"]["predicted k"].tolist() == ["c", "a", "b"]
        assert len(list(tmp_path.iterdir())) == n_files


def test_the_winner_finds_the_rare_class(tmp_path):
    rng = np.random.default_rng(0)
    rare = np.arange(600) < 30
    table = {name: rng.normal(0, np.where(rare, 0.3, 1)) for name in "uvw"} | {"k": rare}
    results = (lesson := quick_run(tmp_path, table))["results"]
    assert lesson["best"] == lesson["kept"] == "naive Bayes" != results["accuracy"][1:].idxmax()


def test_row_numbers_do_not_flatter_noise_and_unfinished_models_pass_no_verdict(tmp_path, capsys):
    noise = np.random.default_rng(1).normal(size=99)
    table = {"Sample": np.delete(np.arange(100), 40), "x": noise, "k": np.arange(99) < 50}
    assert quick_run(tmp_path, table, epochs=5000)["results"]["accuracy"].max() < 0.65
    assert "No model clearly beats" in capsys.readouterr().out
    table["x"] = noise + table["k"]
    with pytest.warns(ConvergenceWarning, match="Not converged: .*softmax.*Raise epochs"):
        quick_run(tmp_path, table, epochs=1)
    assert "No model clearly beats" not in capsys.readouterr().out
