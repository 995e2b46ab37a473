"""Finding and reading lessons."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import nbformat

from helpers.course.errors import unknown


@dataclass(frozen=True)
class Lesson:
    """A notebook in a folder of lessons."""

    path: Path

    @property
    def name(self) -> str:
        """The file's name without its suffix, such as "03_perceptron"."""
        return self.path.stem

    def read(self) -> nbformat.NotebookNode:
        """Return the notebook as it is stored."""
        return nbformat.read(self.path, as_version=4)


def find_lessons(folder: Path, names: Sequence[str] = ()) -> list[Lesson]:
    """Return the lessons in `folder` that are called `names`, or all of them."""
    lessons = [Lesson(path) for path in sorted(folder.glob("*.ipynb"))]
    chosen = []
    for name in names:
        found = [x for x in lessons if name in (x.name, *x.name.split("_", 1))]
        if not found:
            raise unknown("lesson", name, [x.name for x in lessons])
        chosen += found
    return chosen or lessons
