"""Finding lessons, and reading their figures and parameters without running them."""

import ast
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from course.errors import CourseError, unknown
from course.files import digest
from course.locations import INSTALLED, MATERIAL, NOTEBOOKS
from helpers.language import LANGUAGES

HOME_FOLDER = "drawing-the-line-lessons"


class NamedFigure(NamedTuple):
    """A call of `show` or `show_animation`, and the position of its cell."""

    name: str
    caption: str
    animated: bool
    cell: int


@dataclass(frozen=True)
class Lesson:
    """A notebook in a folder of lessons."""

    path: Path

    @property
    def name(self) -> str:
        """The file's name without its suffix, such as "03_perceptron"."""
        return self.path.stem

    @property
    def stored(self) -> Path:
        """Where the notebook is kept with its outputs."""
        return self.path

    @property
    def material(self) -> Path:
        """The folder of its figures, labs, exercises and translation, which may not exist."""
        return MATERIAL / (self.name.partition("_")[2] or self.name)

    def is_called(self, name: str) -> bool:
        """Tell whether `name` is "03_perceptron", "03", "3" or "perceptron", for that lesson."""
        number, _, title = self.name.partition("_")
        return name.removesuffix(".ipynb") in (self.name, number, number.lstrip("0"), title)

    @cached_property
    def notebook(self) -> NotebookNode:
        """The notebook as it is stored."""
        try:
            return nbformat.read(self.path, as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise CourseError(f"{self.path} is not a readable notebook: {error}") from None

    @cached_property
    def figures(self) -> list[NamedFigure]:
        """The figures whose names are written out in the code."""
        figures = []
        for position, cell in enumerate(self.notebook.cells):
            for call in ast.walk(parse(cell)):
                if not isinstance(call, ast.Call):
                    continue
                function = ast.unparse(call.func).removeprefix("helpers.")
                given = dict(zip(("name", "caption"), call.args, strict=False))
                given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
                name, caption = (_text(given.get(key)) for key in ("name", "caption"))
                if function in ("show", "show_animation") and name:
                    figures.append(NamedFigure(name, caption, function != "show", position))
        return figures

    @cached_property
    def parameters(self) -> dict[str, str]:
        """Each name in the cell tagged `parameters`, with its value as Python source."""
        return parameters_of(self.notebook)

    def with_parameters(self, values: Mapping[str, str]) -> NotebookNode:
        """Return a copy of the notebook in which those of `values` that it has are set."""
        notebook = deepcopy(self.notebook)
        set_parameters(notebook, values)
        return notebook


def parameters_of(notebook: NotebookNode) -> dict[str, str]:
    """Return each name in the cell tagged `parameters`, with its value as Python source."""
    return {
        name: ast.unparse(statement.value)
        for cell in tagged(notebook, "parameters")
        for name, statement in _assignments(parse(cell))
    }


def set_parameters(notebook: NotebookNode, values: Mapping[str, str]) -> None:
    """Set those of `values` that `notebook` has. A cell that needs no change keeps its comments."""
    for cell in tagged(notebook, "parameters"):
        code = parse(cell)
        for name, statement in _assignments(code):
            if name in values and values[name] != ast.unparse(statement.value):
                statement.value = ast.parse(values[name], mode="eval").body
                cell.source = ast.unparse(code)


def lesson_folder(given: Path | None = None) -> Path:
    """Return the user's folder of lessons, which after an install may not exist yet."""
    if given:
        return given.expanduser().resolve()
    if any(Path(lesson.path.name).is_file() for lesson in lessons_in(NOTEBOOKS)):
        return Path.cwd().parent if Path.cwd().name in LANGUAGES else Path.cwd()
    return Path.home() / HOME_FOLDER if INSTALLED else NOTEBOOKS


def lessons_in(folder: Path) -> list[Lesson]:
    """Return the lessons in `folder`: the notebooks whose names start with a digit."""
    return [Lesson(path) for path in sorted(folder.glob("[0-9]*.ipynb"))]


def find_lessons(folder: Path, names: Sequence[str] = ()) -> list[Lesson]:
    """Return the lessons in `folder` that are called `names`, or all of them."""
    lessons = lessons_in(folder)
    if not names and not lessons:
        raise CourseError(f"There are no lessons in {folder}.")
    chosen = []
    for name in names:
        found = called(name, lessons)
        if not found:
            raise unknown("lesson", name, [lesson.name for lesson in lessons])
        chosen += found
    return list(dict.fromkeys(chosen)) or lessons


def called(name: str, lessons: Iterable[Lesson]) -> list[Lesson]:
    """Return those of `lessons` that are called `name`, or else the notebook at that path."""
    found = [lesson for lesson in lessons if lesson.is_called(name)]
    if not found and name.endswith(".ipynb") and Path(name).is_file():
        return [Lesson(Path(name).resolve())]
    return found


def fingerprint(content: bytes) -> str:
    """Fingerprint what a student writes in a notebook. Running it changes only the rest."""
    try:
        cells = [
            (cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or None)
            for cell in json.loads(content)["cells"]
            if cell["source"]  # Jupyter adds an empty cell when the last one is run
        ]
    except (ValueError, KeyError, TypeError):
        return digest(content)
    return digest(json.dumps(cells).encode())


def tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    """Return the cells that have `tag`."""
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def parse(cell: NotebookNode) -> ast.Module:
    """Return the code of a cell. Faulty code gives none: it is reported when the cell runs."""
    if cell.cell_type == "code":
        with suppress(SyntaxError):
            return ast.parse(cell.source)
        from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

        with suppress(SyntaxError):
            return ast.parse(TransformerManager().transform_cell(cell.source))
    return ast.parse("")


def _text(node: ast.expr | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _assignments(code: ast.Module) -> list[tuple[str, ast.Assign]]:
    return [
        (statement.targets[0].id, statement)
        for statement in code.body
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
    ]
