"""What `course lab` does to a folder, and which folder each command uses."""

import stat
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from course import folders
from course.copies.updating import update_copies
from course.errors import CourseError
from course.files import write_whole
from course.locations import NOTEBOOKS, ROOT
from course.notebook import Lesson, find_lessons

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and links")


def run_in_jupyter(copy):
    copy.update("fit", outputs=[new_output("stream", text="mine")], execution_count=7)
    copy.change(lambda cells: cells.append(new_code_cell()))


def test_a_second_run_changes_nothing_and_restores_what_is_missing(copy, work, upgrade, contents):
    first = contents(work)
    copy.replace("task", "...", "4")
    edited = contents(work)
    assert upgrade() == "" and contents(work) == edited
    copy.path.unlink()
    assert upgrade() == "" and contents(work) == first


def test_a_lab_that_was_saved_as_a_widget_gets_its_picture_back(lesson, copy, upgrade):
    data = {"image/png": "", "application/vnd.jupyter.widget-view+json": {"model_id": "0"}}
    copy.update("fit", outputs=[new_output("display_data", data, metadata={"figure": "a-lab"})])
    copy.replace("task", "...", "4")
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert copy.cells["fit"].outputs[0].data == {"image/png": ""}


def test_a_lesson_that_was_only_run_takes_the_new_outputs(lesson, copy, work, upgrade):
    run_in_jupyter(copy)
    lesson.update("fit", outputs=[new_output("stream", text="theirs")])
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert copy.cells["fit"].outputs[0].text == "theirs"
    assert not (work / "kept").exists()


def test_a_fresh_copy_is_the_published_one_and_keeps_every_version(lesson, copy, work, upgrade):
    copy.replace("task", "...", "4")
    upgrade(fresh=["01"])
    copy.update("prose", metadata={"tags": ["hard"]})
    upgrade(fresh=["01"])
    upgrade(fresh=["01"])
    assert copy.cells == lesson.cells
    answered, tagged = (type(copy)(path) for path in sorted(work.glob("kept/*")))
    assert "answer = 4" in answered["task"] and tagged.cells["prose"].metadata.tags == ["hard"]


@pytest.mark.parametrize(
    "content",
    [b"half a notebo", b"", b"[]", b"\xff", b'{"nbformat": 4, "metadata": {}, "cells": null}'],
)
def test_a_broken_copy_is_named_in_one_line_and_left(content, copy, work, upgrade, course):
    copy.path.write_bytes(content)
    (line,) = upgrade().splitlines()
    assert "01_lines.ipynb is not a readable notebook" in line
    (line,) = course("figures", "--lessons", work, "--list").splitlines()
    assert "01_lines.ipynb is not a readable notebook" in line
    assert copy.path.read_bytes() == content
    upgrade(fresh=["01"])
    assert (work / "kept/01_lines-1.ipynb").read_bytes() == content and copy["title"]


def test_duplicates_are_merged_and_own_notebooks_follow_moved_names(
    lesson, copy, work, upgrade, write_lesson
):
    duplicate = type(copy)(work / "01_lines-Copy1.ipynb")
    duplicate.path.write_bytes(copy.path.read_bytes())
    own = write_lesson(work / "notes.ipynb", "from helpers.plots.units import plot_units  # mine")
    other = write_lesson(work / "other.ipynb", "from helpers import PCA").read_bytes()
    before = own.read_bytes()
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert "falls" in duplicate["prose"]
    source = Lesson(own).notebook.cells[0].source
    assert source == "from course.common.units import plot_units  # mine"
    assert (work / "kept/notes-1.ipynb").read_bytes() == before
    assert (work / "other.ipynb").read_bytes() == other


def test_data_files_travel_and_the_students_are_not_lost(lesson, work, upgrade, contents):
    source = lesson.path.parent
    for name in "clinic.csv", "more/患者.csv", "same.csv", ".hidden", ".ipynb_checkpoints/x":
        write_whole(source / name, b"first")
    write_whole(work / "same.csv", b"my own")
    assert "same.csv is your own file" in upgrade("ja")
    (work / "clinic.csv").write_bytes(b"edited")
    upgrade()
    assert (work / "clinic.csv").read_bytes() == b"edited"
    (source / "clinic.csv").write_bytes(b"second")
    upgrade()
    assert {k: v for k, v in contents(work).items() if not k.endswith((".ipynb", ".json"))} == {
        "clinic.csv": b"second",
        "kept/clinic-1.csv": b"edited",
        "more/患者.csv": b"first",
        "same.csv": b"my own",
        "ja/clinic.csv": b"second",
        "ja/more/患者.csv": b"first",
        "ja/same.csv": b"first",
    }


@posix_only
def test_private_files_stay_private_and_links_stay_links(lesson, copy, work, upgrade, course):
    copy.update("task", source="'mine'")
    elsewhere = copy.path.rename(work.parent / "elsewhere.ipynb")
    elsewhere.chmod(0o600)
    copy.path.symlink_to(elsewhere)
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert course("refresh", "--lessons", work) is None
    assert copy.path.is_symlink() and "falls" in copy["prose"] and copy.cells["fit"].outputs
    for path in elsewhere, work / "kept/01_lines-1.ipynb":
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_file_that_another_program_holds_is_named(tmp_path, monkeypatch, contents):
    def deny(*paths):
        raise PermissionError(13, "Access is denied")

    write_whole(tmp_path / "deck.pptx", b"old")
    monkeypatch.setattr(Path, "replace", deny)
    with pytest.raises(CourseError, match="^Close deck.pptx"):
        write_whole(tmp_path / "deck.pptx", b"new")
    assert contents(tmp_path) == {"deck.pptx": b"old"}


def test_refreshing_the_japanese_keeps_its_tags(copy, japanese, work, course):
    copy.update("task", source="'mine'")
    japanese.update("prose", metadata={"slideshow": {"slide_type": "skip"}})
    assert course("refresh", "--lang=ja", "--lessons", work) is None
    assert japanese.cells["prose"].metadata == {"slideshow": {"slide_type": "skip"}}
    assert japanese["task"] == "'mine'"


def test_the_originals_are_opened_in_place(lesson, contents):
    source = lesson.path.parent
    before = contents(source)
    update_copies(source, source, "ja")
    with pytest.raises(CourseError, match="holds the originals"):
        update_copies(source, source, "en", fresh=["01"])
    assert contents(source) == before


def test_which_folder_is_the_users(tmp_path, monkeypatch, write_lesson):
    monkeypatch.chdir(tmp_path)
    write_lesson(tmp_path / "01_of_another_course.ipynb")
    assert folders.lesson_folder() == ROOT / "my-lessons"
    monkeypatch.setattr(folders, "INSTALLED", True)
    assert folders.lesson_folder() == tmp_path.home() / "drawing-the-line-lessons"
    write_lesson(tmp_path / find_lessons(NOTEBOOKS)[0].path.name)
    assert folders.lesson_folder() == tmp_path


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a clone")
def test_git_ignores_the_working_copy():
    ignored = subprocess.run(["git", "check-ignore", "-q", "my-lessons/01.ipynb"], cwd=ROOT)
    assert ignored.returncode == 0


def test_exports_see_the_edits_made_in_the_lab(tmp_path, monkeypatch, course, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(folders, "ROOT", tmp_path)
    course("figures", "05", "--list")
    assert f"Lessons from {NOTEBOOKS}\n" in capsys.readouterr().out
    course("lab", "--copy-only")
    (lesson,) = find_lessons(tmp_path / "my-lessons", ["05"])
    nbformat.write(lesson.with_parameters({"epochs": "77"}), lesson.path)
    course("figures", "05", "--list")
    said = capsys.readouterr().out
    assert f"Lessons from {lesson.path.parent}\n" in said and "epochs = 77" in said
    course("figures", "05", "--list", "--lessons", NOTEBOOKS)
    assert "epochs = 77" not in capsys.readouterr().out


def test_the_version_is_the_projects(course, capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    course("--version")
    assert capsys.readouterr().out == f"course {project['version']}\n"
