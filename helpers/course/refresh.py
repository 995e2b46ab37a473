"""`course refresh`: run lessons and store their outputs."""

from collections.abc import Sequence

import nbformat
from nbformat import NotebookNode

from helpers.course.errors import CourseError
from helpers.course.files import write_whole
from helpers.course.lessons import Lesson
from helpers.course.running import run_lessons

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(lessons: Sequence[Lesson], jobs: int | None = None) -> None:
    """Run `lessons` and store their outputs, free of anything that depends on the machine."""
    run_lessons(lessons, _store, jobs=jobs)


def _store(lesson: Lesson, notebook: NotebookNode) -> str:
    if _sources(Lesson(lesson.path).notebook) != _sources(lesson.notebook):
        raise CourseError(f"{lesson.name} was edited while it ran, so it is left as it is.")
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for timing in ("execution", "ExecuteTime"):
            cell.metadata.pop(timing, None)
        for output in cell.get("outputs", []):
            # Without its kernel, a widget shows "model not found" in place of its still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    changed = write_whole(lesson.path, (nbformat.writes(notebook) + "\n").encode())
    return "stored" if changed else "unchanged"


def _sources(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells]
