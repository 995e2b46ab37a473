"""What the lessons print and draw. Stored outputs serve, so that little has to run."""

from collections.abc import Sequence
from copy import deepcopy

from nbformat import NotebookNode

from course.notebook import Lesson
from course.running import Request, picture_in, run_lessons


def with_outputs(lessons: Sequence[Lesson], jobs: int | None) -> dict[Lesson, NotebookNode]:
    """Return each lesson with its outputs: the stored ones, or else those of a new run."""
    notebooks = {lesson: stored for lesson in lessons if (stored := _stored(lesson))}

    def keep(lesson: Lesson, notebook: NotebookNode) -> str:
        notebooks[lesson] = notebook
        return f"run, as {lesson.stored} does not hold its outputs"

    run_lessons([lesson for lesson in lessons if lesson not in notebooks], keep, jobs=jobs)
    return notebooks


def animations(lessons: Sequence[Lesson], jobs: int | None) -> dict[Lesson, dict[str, bytes]]:
    """Return each lesson's GIFs by name. A notebook stores only their last frames."""
    gifs: dict[Lesson, dict[str, bytes]] = {lesson: {} for lesson in lessons}
    requests = {
        lesson: Request(formats=(), only=names)
        for lesson in lessons
        if (names := [figure.name for figure in lesson.figures if figure.animated])
    }

    def keep(lesson: Lesson, notebook: NotebookNode) -> str:
        for cell in notebook.cells:
            for picture in filter(None, map(picture_in, cell.get("outputs", []))):
                if ".gif" in picture.files:
                    gifs[lesson][picture.name] = picture.files[".gif"]
        return f"animated {', '.join(gifs[lesson]) or 'nothing'}"

    run_lessons(list(requests), keep, requests=requests, jobs=jobs)
    return gifs


def _stored(lesson: Lesson) -> NotebookNode | None:
    """Return the lesson with its stored outputs, if it has been run with the code it has now."""
    if not lesson.stored.is_file():
        return None
    notebook = deepcopy(lesson.notebook)
    wanted, stored = _code(notebook), _code(Lesson(lesson.stored).notebook)
    if [cell.source for cell in wanted] != [cell.source for cell in stored]:
        return None
    for cell, ran in zip(wanted, stored, strict=True):
        if ran.execution_count is None:
            return None
        cell.update(outputs=ran.outputs, execution_count=ran.execution_count)
    return notebook


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
