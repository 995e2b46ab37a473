import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from course import notebook
from course.copies.jupyter import copy_lessons
from course.errors import CourseError
from course.locations import NOTEBOOKS


@pytest.fixture
def source(tmp_path, write_lesson):
    for name in "01_a", "02_b":
        write_lesson(tmp_path / f"package/{name}.ipynb", "old")
    return tmp_path / "package"


@pytest.fixture
def work(tmp_path, source):
    copy_lessons(source, tmp_path / "私の 授業")
    return tmp_path / "私の 授業"


def run_in_jupyter(path):
    notebook = nbformat.read(path, 4)
    notebook.cells[0].outputs = [new_output("stream", text="mine")]
    notebook.cells[0].execution_count = 7
    notebook.cells.append(new_code_cell())
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}
    nbformat.write(notebook, path)


def test_a_second_run_restores_what_is_missing_and_changes_nothing(source, work, contents, capsys):
    run_in_jupyter(work / "01_a.ipynb")
    before = contents(work)
    (work / "02_b.ipynb").unlink()
    copy_lessons(source, work)
    assert contents(work) == before
    assert capsys.readouterr().out == ""


def test_an_upgrade_replaces_run_lessons_and_not_edited_ones(source, work, write_lesson, capsys):
    run_in_jupyter(work / "01_a.ipynb")
    edited = write_lesson(work / "02_b.ipynb", "my answer").read_bytes()
    for name in "01_a", "02_b", "03_c":
        write_lesson(source / f"{name}.ipynb", "new")
    for _ in range(2):
        copy_lessons(source, work)
        assert "--fresh 02_b" in capsys.readouterr().out
    assert (work / "02_b.ipynb").read_bytes() == edited
    for name in "01_a.ipynb", "03_c.ipynb":
        assert (work / name).read_bytes() == (source / name).read_bytes()


@pytest.mark.parametrize("record", [b"", b"[]", b'{"written": 1}'])
def test_with_a_broken_record_every_difference_is_an_edit(record, source, work, write_lesson):
    (work / ".course.json").write_bytes(record)
    (work / "01_a.ipynb").write_bytes(b"half a notebo")
    write_lesson(source / "02_b.ipynb", "new")
    copy_lessons(source, work)
    assert (work / "01_a.ipynb").read_bytes() == b"half a notebo"
    assert nbformat.read(work / "02_b.ipynb", 4).cells[0].source == "old"


def test_a_fresh_copy_keeps_every_edited_version(source, work, write_lesson):
    other = write_lesson(work / "02_b.ipynb", "untouched").read_bytes()
    for number in 1, 2:
        write_lesson(work / "01_a.ipynb", f"try {number}")
        copy_lessons(source, work, fresh=["01"])
    assert (work / "01_a.ipynb").read_bytes() == (source / "01_a.ipynb").read_bytes()
    kept = [nbformat.read(work / f"kept/01_a-{n}.ipynb", 4).cells[0].source for n in (1, 2)]
    assert kept == ["try 1", "try 2"]
    assert (work / "02_b.ipynb").read_bytes() == other


def test_the_originals_are_opened_in_place(source, contents):
    before = contents(source)
    copy_lessons(source, source)
    with pytest.raises(CourseError, match="holds the originals"):
        copy_lessons(source, source, fresh=["01"])
    assert contents(source) == before


def test_which_folder_is_the_users(tmp_path, monkeypatch, write_lesson):
    monkeypatch.chdir(tmp_path)
    write_lesson(tmp_path / "01_of_another_course.ipynb")
    assert notebook.lesson_folder() == NOTEBOOKS
    monkeypatch.setattr(notebook, "INSTALLED", True)
    assert notebook.lesson_folder() == tmp_path.home() / "drawing-the-line-lessons"
    write_lesson(tmp_path / notebook.lessons_in(NOTEBOOKS)[0].path.name)
    assert notebook.lesson_folder() == tmp_path
