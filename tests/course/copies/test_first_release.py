"""Homework done on release 0.1.0 runs to the end after `course lab`.

The archive is a folder that that release's `course lab --lang ja` made, without outputs. In each
lesson every exercise is answered and a parameter is changed. Lesson 05 has cells of its own too.
"""

import json
import tarfile
from pathlib import Path
from pkgutil import resolve_name

import pytest

from course.cells import has_tag, tagged
from course.copies.imports import MOVED
from course.copies.stamp import FIRST_RELEASE
from course.folders import current
from course.notebook import Lesson
from course.running import run_lessons

STAMPS = json.loads(FIRST_RELEASE.read_bytes())
CHANGED = {
    "01": {"folds": "5"},
    "02": {"n_measured": "20"},
    "03": {"seed": "1"},
    "04": {"n_seeds": "30"},
    "05": {"learning_rate": "0.03", "epochs": "8"},
    "06": {"l2": "0.02"},
    "07": {"epochs": "100"},
    "08": {"epochs": "200"},
    "09": {"spread": "0.2"},
    "10": {"repeats": "4"},
    "11": {"n_folds": "3"},
}


def unpack(folder):
    with tarfile.open(Path(__file__).with_name("homework-0.1.0.tar.xz")) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def lesson_in(folder, key):
    return Lesson(folder / f"{key.removeprefix('en/')}.ipynb")


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("before"))


@pytest.fixture(scope="module")
def after(tmp_path_factory, course):
    folder = unpack(tmp_path_factory.mktemp("after"))
    assert course("lab", folder, "--copy-only") is None
    return folder


@pytest.mark.parametrize("key", STAMPS)
def test_it_runs_to_the_end_with_its_answers_right(key, before, after):
    old, new = lesson_in(before, key), lesson_in(after, key)
    assert new.parameters.items() >= CHANGED[new.name[:2]].items()
    assert (new.path.parent / f"kept/{new.name}-1.ipynb").read_bytes() == old.path.read_bytes()
    ran = []
    run_lessons([new], lambda _, notebook: ran.append(notebook))
    cells = {cell.id: cell for cell in ran[0].cells}
    assert not any(has_tag(cell, "raises-exception") for cell in cells.values())
    for answered in tagged(old.notebook, "exercise"):
        assert cells[answered.id].outputs[-1].data["text/plain"].startswith("✔")
    if new.name.startswith("05"):
        assert "image/png" in cells["my-race"].outputs[-1].data
        assert cells["my-last"].outputs[0].text == "2 True\n"


def test_the_record_is_not_needed(after, tmp_path, course, contents):
    for record in list(unpack(tmp_path).rglob(".course.json")):
        record.unlink()
    course("lab", tmp_path, "--copy-only")
    with_record, without = (
        {name: file for name, file in contents(folder).items() if name.endswith(".ipynb")}
        for folder in (after, tmp_path)
    )
    assert with_record == without


def test_an_export_before_the_next_lab_already_has_the_merge(before, after):
    key = "en/05_adaline_gd_vs_sgd"
    assert current(lesson_in(before, key)).notebook.cells == lesson_in(after, key).notebook.cells


@pytest.mark.parametrize("place", sorted(set(MOVED.values())))
def test_each_moved_name_is_where_the_table_says(place):
    assert resolve_name(place) is not None
