"""A lab exports by its name, and `--set` moves its controls."""

import pytest
from PIL import Image

from course.locations import NOTEBOOKS
from course.notebook import lessons_in

LAB = """from helpers.labs.lab import Checkbox, Choice, Lab, Slider, Stepper
assert slope == 1
lab = Lab("slope-lab", "A line.")
ax = lab.figure.subplots()
@lab.controlled_by(
    step=Stepper("Step", 2),
    slope=Slider("Slope", -2.0, 2.0, 1.0),
    length=Choice("Length", {"short": 2, "very long": 9}),
    red=Checkbox("Red"),
)
def update(step, slope, length, red):
    lab.limit("step", length)
    ax.set_facecolor("red" if red else "white")
lab"""


@pytest.fixture(scope="module")
def lessons(tmp_path_factory, write_lesson, course):
    folder = tmp_path_factory.mktemp("labs")
    write_lesson(folder / "01_a.ipynb", "tag parameters:slope = 1", LAB, draws=True)
    assert course("refresh", "--lessons", folder) is None
    return folder


def test_list_shows_the_controls(lessons, course, capsys):
    course("figures", "--list", "--lessons", lessons)
    assert {
        "  lab        slope-lab: A line.",
        "    control  slope = 1  (Slope: -2 to 2)",
        "    control  length = short  (Length: short | very long)",
        "    control  red = False  (Red: True | False)",
    } <= set(capsys.readouterr().out.splitlines())


def test_controls_move_and_the_index_marks_them(lessons, tmp_path, course):
    settings = ["step=7", "length=very long", "slope=-0.5", "red=True"]
    options = "--lessons", lessons, "--out", tmp_path, "--size=square", "--format=png,svg"
    assert course("figures", "slope-lab", *options, *(f"--set={s}" for s in settings)) is None
    image = Image.open(tmp_path / "slope-lab.png").convert("RGB")
    assert (image.size, image.getpixel((540, 400))) == ((1080, 1080), (255, 0, 0))
    index = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert all(f"<mark>{setting}</mark>" in index for setting in settings)
    assert 'href="slope-lab.svg"' in index


@pytest.mark.parametrize(
    ("name", "setting", "complaint"),
    [
        ("slope-lab", "slope=5", "slope-lab: cannot set slope=5 (Slope: -2 to 2)"),
        ("slope-lab", "slop=1", "no parameter or control 'slop'. The nearest is 'slope'"),
        ("01", "red=True", "red is a control. To move it: course figures slope-lab"),
    ],
)
def test_a_bad_setting_writes_no_picture(name, setting, complaint, lessons, tmp_path, course):
    options = "--lessons", lessons, "--out", tmp_path, "--set", setting
    assert complaint in course("figures", name, *options)
    assert not list(tmp_path.glob("*.png"))


@pytest.mark.parametrize("lesson", lessons_in(NOTEBOOKS), ids=lambda lesson: lesson.name)
def test_every_published_lab_can_be_named(lesson):
    outputs = [output for cell in lesson.notebook.cells for output in cell.get("outputs", [])]
    stills = {output.get("metadata", {}).get("figure") for output in outputs} - {None}
    assert stills == {one.name for one in lesson.drawings}
