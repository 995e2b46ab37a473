"""A lesson's example follows its parameters."""

from pathlib import Path

import pandas as pd
import pytest

from course.common.example import choose_example
from helpers.language import use_language

CLINIC = Path(__file__).parents[1] / "lessons/invented_clinic.csv"
IRIS = {"features": ["petal length (cm)", "petal width (cm)"], "classes": ["virginica", "setosa"]}


def test_the_second_class_is_the_positive_one():
    example = choose_example("iris", **IRIS)
    assert example.X.iloc[[0, 50]].to_numpy().tolist() == [[1.4, 0.2], [6.0, 2.5]]
    assert example.targets()[[0, 50]].tolist() == [1, -1] and example.targets(0)[50] == 0
    assert example.target_names() == {-1: "virginica (−1)", 1: "setosa (+1)"}


@pytest.mark.parametrize("dataset", ["wine", "penguins", "breast_cancer", "digits", "spambase"])
def test_changing_the_data_set_alone_is_enough(dataset):
    example = choose_example(dataset, **IRIS)
    assert example.X.shape[1] == example.y.nunique() == 2 and len(example.X) <= 600
    assert example.X.notna().all(axis=None) and "set `features`" in repr(example)


def test_a_file_loses_its_identifier_its_words_and_its_gaps():
    example = choose_example("iris", CLINIC, **IRIS, n_features=4, n_classes=None)
    assert list(example.X) == ["age", "血圧 (mmHg)", "BMI", "cost ($)"]
    assert repr(example).startswith("95 samples: low 46, raised 30, 高 19.")


def test_a_copied_column_is_not_chosen_twice(tmp_path):
    table = pd.read_csv(CLINIC)[["age", "BMI", "risk"]]
    table.assign(months=12 * table["age"]).to_csv(tmp_path / "a.csv", index=False)
    assert "BMI" in choose_example("", tmp_path / "a.csv", "risk").X


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"features": ["petal lenght (cm)", 0]}, r"lenght.*\['petal length"),
        ({"classes": ["setosa"]}, "`classes` must name 2"),
        ({"dataset": "weather"}, "2 numeric features, and the table has 0"),
        ({"dataset": "breast_cancer", "classes": [], "n_classes": 3}, "needs 3 classes"),
    ],
)
def test_a_bad_choice_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        choose_example(**{"dataset": "iris"} | IRIS | change)


@pytest.mark.parametrize("name", ["body mass (g)", "体重 (g)"])
def test_in_japanese_names_are_shown_translated_and_taken_in_either_language(name):
    use_language("ja")
    try:
        example = choose_example("penguins", features=[name, 0], classes=["Gentoo", "アデリー"])
        iris = choose_example("iris", **IRIS)
    finally:
        use_language("en")
    assert example.X.columns[0] == "体重 (g)" and example.classes == ["Gentoo", "Adelie"]
    assert iris.X.columns[0] == "花弁の長さ (cm)" and not iris.notes
