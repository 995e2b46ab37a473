"""What holds for every lesson. nbval checks their printed results."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from course.cells import parse, tagged
from course.locations import NOTEBOOKS, ROOT
from course.notebook import find_lessons, lessons_in
from course.running import picture_in, run_lessons

NOTEBOOKS_TO_READ = lessons_in(NOTEBOOKS)
LESSONS = [lesson for lesson in NOTEBOOKS_TO_READ if not lesson.is_reference]
WITH_EXERCISES = [lesson for lesson in LESSONS if (lesson.material / "exercises.py").is_file()]
AWKWARD = [
    pytest.param(path.parent.name, values, id=f"{path.parent.name}-{number}")
    for path in sorted(Path(__file__).parent.glob("lessons/*/awkward.json"))
    for number, values in enumerate(json.loads(path.read_bytes()))
]
MACHINE_PATH = r"(?<![\w.])/(home|Users|root|tmp|work|usr|opt|var)/|\b[A-Z]:\\\w|site-packages"
each_notebook = pytest.mark.parametrize("lesson", NOTEBOOKS_TO_READ, ids=lambda lesson: lesson.name)
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in code_cells(notebook) for output in cell.outputs]


def pictures(notebook):
    return [picture for output in outputs(notebook) if (picture := picture_in(output))]


def printed(notebook):
    texts = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs(notebook)]
    return "\n".join(texts)


def test_lessons_are_numbered_in_turn_and_figures_have_names_of_their_own():
    assert [lesson.name[:3] for lesson in LESSONS] == [
        f"{n:02}_" for n in range(1, len(LESSONS) + 1)
    ]
    assert sum(len(lesson.figures) for lesson in LESSONS) >= 50
    names = [figure.name for lesson in NOTEBOOKS_TO_READ for figure in lesson.figures]
    assert sorted(names) == sorted(set(names))


@each_lesson
def test_it_opens_with_its_title_and_the_set_up_cell(lesson):
    assert lesson.notebook.cells[0].source.startswith(f"# {lesson.name[:2]} · ")
    assert code_cells(lesson.notebook)[0].source == code_cells(LESSONS[0].notebook)[0].source


def test_the_set_up_cell_says_what_to_do_in_the_wrong_kernel():
    set_up = code_cells(LESSONS[0].notebook)[0].source
    bare = subprocess.run([sys.executable, "-I", "-S", "-c", set_up], capture_output=True)
    for advice in b"course lab", b"%pip install", b".whl", b"not on PyPI":
        assert advice in bare.stderr
    assert b"Traceback" not in bare.stderr


@each_lesson
def test_one_cell_holds_the_parameters_as_literals(lesson):
    (cell,) = tagged(lesson.notebook, "parameters")
    values = [ast.literal_eval(value) for value in lesson.parameters.values()]
    assert len(values) == len(parse(cell).body) > 0


@each_notebook
def test_every_picture_has_a_name_and_alt_text(lesson):
    stored = pictures(lesson.notebook)
    for picture in stored:
        assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", picture.name)
        assert picture.caption
    figures = [(p.name, p.caption) for p in stored if not p.name.endswith("-lab")]
    assert figures == [(figure.name, figure.caption) for figure in lesson.figures]


@each_notebook
def test_it_is_stored_after_one_clean_run(lesson):
    cells = code_cells(lesson.notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "error" not in [output.output_type for output in outputs(lesson.notebook)]
    assert "✗" not in printed(lesson.notebook)


@each_notebook
def test_it_is_small_and_holds_nothing_of_a_machine(lesson):
    nbformat.validate(lesson.notebook)
    stored = lesson.path.read_bytes()
    assert len(stored) < 800_000
    assert b"application/vnd.jupyter.widget" not in stored
    assert not re.findall(MACHINE_PATH, printed(lesson.notebook))


@each_lesson
def test_its_links_work_and_lead_to_the_next_lesson(lesson):
    prose = "\n".join(cell.source for cell in lesson.notebook.cells if cell.cell_type == "markdown")
    links = set(re.findall(r"\]\(([^)#:]+\.ipynb)", prose))
    assert links <= {other.path.name for other in NOTEBOOKS_TO_READ}
    assert links >= {following.path.name for following in LESSONS[LESSONS.index(lesson) + 1 :][:1]}


@pytest.mark.parametrize("lesson", WITH_EXERCISES, ids=lambda lesson: lesson.name)
def test_it_has_a_lab_and_three_exercises(lesson):
    assert any(picture.name.endswith("-lab") for picture in pictures(lesson.notebook))
    assert len(tagged(lesson.notebook, "exercise")) >= 3


@pytest.mark.parametrize(("stored", "verdict"), [("0.953\n", "1 passed"), ("0.954\n", "1 failed")])
def test_a_changed_printed_number_fails_nbval(stored, verdict, tmp_path):
    cell = nbformat.v4.new_code_cell("print(round(143 / 150, 3))", execution_count=1)
    cell.outputs = [nbformat.v4.new_output("stream", text=stored)]
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "lesson.ipynb")
    settings = ["-c", ROOT / "pyproject.toml", "--rootdir=.", "-p", "no:cacheprovider", "-n0"]
    settings.append(f"--nbval-sanitize-with={ROOT / 'tests/nbval.cfg'}")
    command = [sys.executable, "-m", "pytest", *settings, "lesson.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert verdict.encode() in result.stdout


def answered(lesson):
    """Put the worked solution in place of the student's answer, just before each check."""
    for cell in tagged(lesson.notebook, "exercise"):
        check = r"^(?=.*(exercises\.\w+)\.check\((\w+)\))"
        answer = r"\2 = \1.solution if \1.cases else \1.solution()\n"
        cell.source = re.sub(check, answer, cell.source, flags=re.MULTILINE)
    return lesson


@pytest.mark.parametrize(("topic", "values"), AWKWARD)
def test_it_runs_to_the_end_with_other_parameters_and_its_answers(topic, values):
    (lesson,) = find_lessons(NOTEBOOKS, [topic])
    assert set(values) <= set(lesson.parameters)
    if values.get("path"):
        values |= {"path": str(Path(__file__).with_name("lessons") / values["path"])}
    executed = []
    sources = {name: repr(value) for name, value in values.items()}
    run_lessons([answered(lesson)], lambda _, notebook: executed.append(notebook), sources)
    said = printed(executed[0])
    assert "✗" not in said and pictures(executed[0])
    assert not re.findall(r"(?:Runtime|User|Future|Deprecation)Warning.*", said)
    if values.get("path") or values.get("dataset", "iris") != "iris":
        shown = re.sub(r"<[\w-]+: ", "", said)  # a figure's name stays as it is
        assert not re.findall(r"(?i)flowers?|setosa|virginica|petal|sepal", shown)
    for cell in tagged(executed[0], "exercise"):
        assert cell.outputs[-1].data["text/plain"].startswith("✔")
        assert ".runs" not in cell.source or any(map(picture_in, cell.outputs))
