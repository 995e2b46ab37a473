"""What is recorded of a lab, and when. tests/browser/test_site_labs.py plays it."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from sklearn.neighbors import KNeighborsClassifier

from course.files import Folder
from course.locations import NOTEBOOKS
from course.notebook import Lesson, lessons_in
from course.recording import INDEX
from course.recording.lessons import recordings
from course.recording.plans import ALL, Drag
from course.recording.recorder import plans_of, record
from helpers import explore

LAB = """from pathlib import Path
from helpers.labs.lab import Checkbox, Lab
lab = Lab("word-lab", "A word.")
word = Path("wo" + "rd.txt").read_text(encoding="utf-8")
lab.controlled_by(loud=Checkbox("Loud"))(lambda loud: word.upper() if loud else word)
lab"""


def neighbours():
    X, y = [[0, 0], [1, 1], [3, 3], [4, 4]], list("aabb")
    return explore(KNeighborsClassifier(1), X, y, n_neighbors=(1, 3), p=[1, 2])


def test_each_frame_is_what_the_lab_shows_in_its_setting():
    plan = [
        {"p": ALL, "n_neighbors": [3, 99]},
        {"n_neighbors": [3], "sample": Drag((5, 5), [(0, 1)])},
    ]
    files = record(neighbours(), plan)
    index = json.loads(files[INDEX])
    settings = [
        [state["text"] for state in frame["controls"].values()] for frame in index["frames"]
    ]
    assert [setting[:2] for setting in settings] == [
        [*pair] for pair in ["12", "22", "32", "11", "31", "32"]
    ]
    live = neighbours().set(n_neighbors=3)
    live.inputs.samples.move(3, 0, 1)
    frame = index["frames"][-1]
    assert frame["readout"] == live.set().readout != index["frames"][2]["readout"]
    picture = np.asarray(Image.open(BytesIO(files[frame["picture"]])), dtype=int)
    assert np.abs(picture - live.pixels()[..., :3]).mean() < 2
    assert index["description"]["handles"] == ["Sample"]
    assert frame["handles"][0][0] < index["frames"][0]["handles"][0][0]


@pytest.mark.parametrize("lesson", lessons_in(NOTEBOOKS), ids=lambda lesson: lesson.name)
def test_every_published_lab_has_a_plan_of_its_own_controls(lesson):
    plans = plans_of(lesson.material.name)
    assert set(plans) == {lab.name for lab in lesson.labs}
    for lab in lesson.labs:
        assert {name for grid in plans[lab.name] for name in grid} <= {*lab.controls, "sample"}


def test_a_lab_is_recorded_again_only_if_its_code_or_data_has_changed(
    write_lesson, course, tmp_path, capsys
):
    path, word = tmp_path / "lessons/01_word.ipynb", tmp_path / "lessons/word.txt"
    write_lesson(path, "md:# 01 · Word", LAB)
    word.write_text("one", encoding="utf-8")
    assert course("refresh", "--lessons", path.parent) is None

    def build():
        lesson = Lesson(path)
        capsys.readouterr()
        with Folder(tmp_path / "site") as site:
            files = recordings({lesson: lesson.notebook}, {lesson: "labs/"}, site)[lesson]
            for name, file in files.items():
                site.write(f"labs/{name}", file)
        frames = json.loads(files[f"word-lab-1/{INDEX}"])["frames"]
        return [frame["readout"] for frame in frames], "recorded" in capsys.readouterr().out

    def edit(old, new):
        path.write_bytes(path.read_bytes().replace(old, new))

    assert build() == (["one", "ONE"], True)
    edit(b"Word", b"Words")
    assert build() == (["one", "ONE"], False)
    word.write_text("two", encoding="utf-8")
    assert build() == (["two", "TWO"], True)
    edit(b"upper", b"title")
    assert build() == (["two", "Two"], True)
    (tmp_path / f"site/labs/word-lab-1/{INDEX}").unlink()
    assert build() == (["two", "Two"], True)
