"""Making a Japanese lesson from an English one, without ever blocking or overwriting its user."""

import nbformat
import pytest
from babel.messages import Message
from nbformat.v4 import new_code_cell, new_notebook

from course.cells import tagged
from course.locations import NOTEBOOKS
from course.notebook import Lesson, find_lessons
from course.translation.catalogs import fault_of
from course.translation.editions import in_language
from course.translation.phrases import phrases, reworded

CODE = """row = {"size": 2.5}  # a row
show = lambda name, caption: caption
said = f"η {{big}} {row['size']:.2f} of {len(row)}", show("a-name", "A \\"caption\\" " "$\\\\mu$")
"""
JAPANESE = {
    "size": "大きさ",
    "a row": "1行",
    "η {{big}} {0} of {1}": "{1} 個中 {0} {{大}}",
    'A "caption" $\\mu$': '"説明" $\\mu$',
}


def test_strings_comments_and_f_strings_are_translated_and_the_code_still_runs():
    notebook = new_notebook(cells=[new_code_cell(CODE)])
    assert set(phrases(notebook)) == set(JAPANESE)
    source, namespace = reworded(notebook, JAPANESE.get).cells[0].source, {}
    exec(source, namespace)
    assert namespace["said"] == ("1 個中 2.50 {大}", '"説明" $\\mu$')
    assert source.startswith('row = {"大きさ": 2.5}  # 1行\n')


@pytest.mark.parametrize(
    ("translation", "flags", "fault"),
    [
        ("$x_{\\text{平均}}$ を `fit` で {0} [次](02.ipynb)", [], ""),
        ("", [], "missing"),
        ("$x_{\\text{平均}}$ を `fit` で {0} [次](02.ipynb)", ["fuzzy"], "out of date"),
        ("$y_{\\text{平均}}$ を `fit` で {0} [次](02.ipynb)", [], "changed formula"),
        ("$x_{\\text{平均}}$ を 学習 で {0} [次](02.ipynb)", [], "changed code"),
        ("$x_{\\text{平均}}$ を `fit` で [次](02.ipynb)", [], "changed field"),
        ("$x_{\\text{平均}}$ を `fit` で {0} [次](03.ipynb)", [], "changed link"),
    ],
)
def test_faults_of_a_translation(translation, flags, fault):
    english = "`fit` finds $x_{\\text{mean}}$ in {0} steps. [Next](02.ipynb)"
    found = fault_of(Message(english, translation, flags=flags))
    assert found.startswith(fault) and bool(found) == bool(fault)


def test_an_edited_english_cell_stays_english_and_exports(course, tmp_path, capsys):
    (original,) = find_lessons(NOTEBOOKS, ["05"])
    original.notebook.cells[0].source += " My own words."
    nbformat.write(original.notebook, tmp_path / original.path.name)
    name, out = "adaline-unit", tmp_path / "out"
    assert course("figures", name, "--lang=ja", "--lessons", tmp_path, "--out", out) is None
    assert "1 new or edited text cell(s) stay in English" in capsys.readouterr().out
    assert "パーセプトロン" in (out / "index.html").read_text(encoding="utf-8")


def test_set_takes_the_english_name_of_a_column(tmp_path, write_lesson):
    english = Lesson(write_lesson(tmp_path / "01_a.ipynb", "tag parameters:column = 0"))
    notebook = in_language(english, "ja").with_parameters({"column": "'petal length (cm)'"})
    assert notebook.cells[0].source == 'column = "花弁の長さ (cm)"'


def test_an_edited_japanese_notebook_is_used_and_kept(course, write_lesson, tmp_path):
    english = write_lesson(tmp_path / "01_mine.ipynb", "print(1)")
    stored = tmp_path / "ja" / english.name
    course("refresh", "--lang=ja", "--lessons", tmp_path)
    write_lesson(english, "print(2)")
    course("refresh", "--lang=ja", "--lessons", tmp_path)
    notebook = Lesson(stored).notebook
    assert notebook.cells[0].outputs[0].text == "2\n"

    notebook.cells[0].source = "print(3)"
    nbformat.write(notebook, stored)
    course("refresh", "--lang=ja", "--lessons", tmp_path)
    assert Lesson(stored).notebook.cells[0].outputs[0].text == "3\n"


def test_lab_copies_the_japanese_lessons_and_keeps_edits(course, tmp_path):
    course("lab", tmp_path, "--lang=ja", "--copy-only")
    first, *others = find_lessons(tmp_path / "ja")
    assert len(others) + 1 == len(find_lessons(NOTEBOOKS))
    assert first.notebook.metadata.translated.language == "ja"
    first.notebook.cells[0].source = "私のメモ"
    nbformat.write(first.notebook, first.path)
    course("lab", tmp_path, "--lang=ja", "--copy-only")
    assert Lesson(first.path).notebook.cells[0].source == "私のメモ"


@pytest.mark.parametrize("number", ["07", "11"])
def test_the_columns_of_a_users_table_stay_as_written(number):
    (english,) = find_lessons(NOTEBOOKS, [number])
    japanese = in_language(english, "ja")
    # A column of the bundled wine, and every phrase that this lesson's catalog translates.
    for target in ["alcohol", *(p for p in phrases(english.notebook) if len(p) < 12)]:
        (cell,) = tagged(japanese.with_parameters({"target": repr(target)}), "parameters")
        namespace = {}
        exec(cell.source, namespace)
        assert namespace["target"] == target
