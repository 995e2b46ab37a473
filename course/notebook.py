"""Finding lessons, and reading their figures and parameters without running them."""

import ast
import json
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from course.cells import parameters_of, parse, set_parameters
from course.errors import CourseError, unknown
from course.files import digest
from course.locations import MATERIAL, NOTEBOOKS
from helpers.language import LANGUAGES


class NamedFigure(NamedTuple):
    """A call of `show` or `show_animation`, and the position of its cell."""

    name: str
    caption: str
    animated: bool
    cell: int


class NamedLab(NamedTuple):
    """A lab among the stored outputs. Each control has a starting "value" and an "about"."""

    name: str
    caption: str
    controls: Mapping[str, Mapping[str, str]]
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

    @property
    def is_reference(self) -> bool:
        """Whether this is the primer or the glossary, which are looked up and not taught."""
        return self.name.startswith("00_")

    def is_called(self, name: str) -> bool:
        """Tell whether `name` is "03_perceptron", "03", "3" or "perceptron", for that lesson."""
        number, _, title = self.name.partition("_")
        return name.removesuffix(".ipynb") in (self.name, number, number.lstrip("0"), title)

    @cached_property
    def notebook(self) -> NotebookNode:
        """The notebook as it is stored."""
        try:
            return _read(self.path)
        except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
            cause = shorten(str(error).partition("\n")[0], 100)
            raise CourseError(f"{self.path} is not a readable notebook ({cause}).") from None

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
    def labs(self) -> list[NamedLab]:
        """The labs in the stored outputs of each cell, or else in those of the published cell."""
        original = NOTEBOOKS / self.path.name
        published = Lesson(original) if original != self.path and original.is_file() else self
        cells = {cell.id: cell for cell in published.notebook.cells}
        labs: dict[str, NamedLab] = {}
        for position, cell in enumerate(self.notebook.cells):
            for output in cell.get("outputs", []) + cells.get(cell.id, {}).get("outputs", []):
                about = output.get("metadata", {})
                if "controls" in about and "figure" in about:
                    lab = NamedLab(about.figure, about["image/png"].alt, about.controls, position)
                    labs.setdefault(lab.name, lab)
        return list(labs.values())

    @property
    def drawings(self) -> list[NamedFigure | NamedLab]:
        """The figures and the labs."""
        return [*self.figures, *self.labs]

    @cached_property
    def parameters(self) -> dict[str, str]:
        """Each name in the cell tagged `parameters`, with its value as Python source."""
        return parameters_of(self.notebook)

    def with_parameters(self, values: Mapping[str, str]) -> NotebookNode:
        """Return a copy of the notebook in which those of `values` that it has are set."""
        notebook = deepcopy(self.notebook)
        set_parameters(notebook, values)
        return notebook


def to_bytes(notebook: NotebookNode) -> bytes:
    """Return `notebook` as Jupyter saves it."""
    return (nbformat.writes(notebook) + "\n").encode()


def language_of(notebook: NotebookNode) -> str:
    """Return the code of the language that `notebook` is in."""
    return notebook.metadata.get("translated", {}).get("language", "en")


def lessons_in(folder: Path) -> list[Lesson]:
    """Return the lessons in `folder`: the notebooks whose names start with a digit."""
    return [Lesson(path) for path in sorted(folder.glob("[0-9]*.ipynb"))]


def published_editions(name: str) -> list[NotebookNode]:
    """Return the stored notebook in each language, if a published lesson has the file `name`."""
    paths = (NOTEBOOKS / name, *(NOTEBOOKS / code / name for code in LANGUAGES))
    return [Lesson(path).notebook for path in paths if path.is_file()]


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


def fingerprint(notebook: NotebookNode) -> str:
    """Fingerprint what a student writes in a notebook. Running it changes only the rest."""
    cells = [
        (cell.cell_type, cell.source, cell.get("attachments") or None)
        for cell in notebook.cells
        if cell.source  # Jupyter adds an empty cell when the last one is run
    ]
    return digest(json.dumps(cells).encode())


def _read(path: Path) -> NotebookNode:
    notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    # A merge needs ids. Those that nbformat makes up would differ at every reading.
    taken: set[str] = set()
    for cell in notebook.cells:
        while not cell.get("id") or cell.id in taken:
            cell.id = digest(f"{cell.get('id')}{cell.source}".encode())[:8]
        taken.add(cell.id)
    nbformat.validate(notebook, relax_add_props=True)
    return notebook


def _text(node: ast.expr | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
