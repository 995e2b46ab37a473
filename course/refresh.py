"""`course refresh`: run lessons and store their outputs."""

from collections.abc import Sequence

from nbformat import NotebookNode
from tqdm import tqdm

from course.copies.merging import Updated
from course.copies.stamp import Stamp, stamp_of
from course.errors import CourseError
from course.files import keep, write_whole
from course.notebook import Lesson, to_bytes
from course.running import run_lessons
from helpers.labs.saving import WIDGET_VIEW

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(lessons: Sequence[Lesson], jobs: int | None = None) -> None:
    """Run `lessons` and store their outputs, free of anything that depends on the machine."""
    before = {lesson: _on_disk(lesson) for lesson in lessons}

    def finish(lesson: Lesson, notebook: NotebookNode) -> str:
        if _on_disk(lesson) != before[lesson]:
            raise CourseError(f"{lesson.name} was edited while it ran, so it is left as it is.")
        if isinstance(lesson, Updated):
            tqdm.write(f"Your notebook as it was is {keep(lesson.path, lesson.path.parent)}")
        return _store(lesson, notebook)

    run_lessons(lessons, finish, jobs=jobs)


def _store(lesson: Lesson, notebook: NotebookNode) -> str:
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for timing in ("execution", "ExecuteTime"):
            cell.metadata.pop(timing, None)
        for output in cell.get("outputs", []):
            # Without its kernel, a widget shows "model not found" in place of its still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    changed = write_whole(lesson.stored, to_bytes(notebook))
    return "stored" if changed else "unchanged"


def _on_disk(lesson: Lesson) -> Stamp | None:
    return stamp_of(Lesson(lesson.stored).notebook) if lesson.stored.is_file() else None
