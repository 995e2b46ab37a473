import numpy as np
import pandas as pd
import pytest

from course.common.columns import choose_columns
from course.lessons.your_own_data.preparing import (
    choose_rows,
    make_encoder,
    make_folds,
)

pytestmark = pytest.mark.filterwarnings("error")

N = 60
SHUFFLED = np.random.default_rng(0).permutation(N) * 7
AGES = np.arange(N) % 9


@pytest.mark.parametrize(
    ("name", "values", "use"),
    [
        ("User ID", SHUFFLED, "left out: an identifier"),
        ("PassengerId", SHUFFLED, "left out: an identifier"),
        ("学籍番号", SHUFFLED, "left out: an identifier"),
        ("n", range(N), "left out: an identifier"),
        ("Sample", np.delete(np.arange(N + 1), 17), "left out: an identifier"),
        ("Sample", SHUFFLED // 7, "left out: an identifier"),
        ("Sample", [n for n in range(200, 100, -1) if n % 5 < 3], "left out: an identifier"),
        ("Roll No", SHUFFLED, "left out: an identifier"),
        ("ROWID", SHUFFLED, "left out: an identifier"),
        ("paid", np.sort(SHUFFLED), "number"),
        ("age", np.arange(N) // 2, "number"),
        ("paid", SHUFFLED, "number"),
        ("ACID", SHUFFLED, "number"),
        ("site_id", AGES % 3, "number"),
        ("c", [5] * N, "left out: always the same"),
        ("c", ["a"] * N, "left out: always the same"),
        ("c", [np.nan] * N, "left out: empty"),
        ("c", ["ticked", None] * 30, "category"),
        ("c", [f"remark {i}" for i in range(N)], "left out: names or free text"),
        ("c", [f"2024-01-{i + 10}" for i in AGES], "left out: dates or times"),
        ("c", [f"town {i % 25}" for i in range(N)], "category; the rare ones are merged"),
    ],
)
def test_what_becomes_of_a_column(name, values, use):
    features, overview = choose_columns(pd.DataFrame({name: values, "other": AGES}))
    assert overview.loc[name, "use"] == use
    assert (name in features) != use.startswith("left out")


def test_the_user_has_the_last_word():
    X = pd.DataFrame({"id": SHUFFLED, "age": AGES})
    assert list(choose_columns(X, leave_out="age", keep=["id"])[0]) == ["id"]
    with pytest.raises(ValueError, match="no column 'aeg'"):
        choose_columns(X, leave_out=["aeg"])
    with pytest.raises(ValueError, match="(?s)No column.*'id', left out: an identifier"):
        choose_columns(X, leave_out=["age"])


def test_infinity_is_a_gap():
    features, overview = choose_columns(pd.DataFrame({"x": [1.5, np.inf, 2]}))
    assert overview.loc["x", "gaps"] == features["x"].isna().sum() == 1


def test_a_sample_keeps_shares_and_rare_classes_and_says_so():
    y = pd.Series(["a"] * 8000 + ["b"] * 1997 + ["c"] * 3 + ["d"])
    rows, notes = choose_rows(y, most=100)
    assert y[rows].value_counts().to_dict() == {"a": 80, "b": 20, "c": 3}
    assert "'d'" in notes[0]
    assert "103 of the 10,001" in notes[1]
    assert rows.equals(choose_rows(y, most=100)[0])
    assert not rows.equals(choose_rows(y, most=100, seed=1)[0])


@pytest.mark.parametrize("labels", ["aaaa", "aaab", "aabbcdefgh"])
def test_a_target_without_two_classes_is_refused(labels):
    with pytest.raises(ValueError, match="at least two classes"):
        choose_rows(pd.Series(list(labels)), most=100)


@pytest.mark.parametrize(("labels", "n_folds"), [("aaaaaaabbcc", 5), ("aaabb", 3)])
def test_every_row_is_tested_once_and_every_class_always_learnt(labels, n_folds):
    y = pd.Series(list(labels))
    folds = make_folds(y, 5)
    assert len(folds) == n_folds
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(y)))
    assert all(set(y[train]) == set(labels) for train, _ in folds)


def test_held_out_rows_are_encoded_with_the_training_rows_figures():
    X = pd.DataFrame({"x": [2, np.nan, 6, np.nan, 100], "c": ["a", np.nan, "a", "new", np.nan]})
    encoder = make_encoder(X).fit(X[:3])
    assert list(encoder.get_feature_names_out()) == ["x", "c = a", "c = (gap)"]
    np.testing.assert_allclose(encoder.transform(X[3:]), [[0, 0, 0], [96 / (8 / 3) ** 0.5, 0, 1]])
