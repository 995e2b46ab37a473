"""`course refresh`: run lessons and store their outputs."""

import nbformat

from helpers.course.files import write_whole
from helpers.course.kernel import run
from helpers.course.lessons import Lesson

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(lesson: Lesson) -> bool:
    """Run `lesson` and store its outputs; return whether the file changed."""
    notebook = lesson.read()
    run(notebook, lesson.path)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            # Without its kernel, a widget shows "model not found" in place of its still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return write_whole(lesson.path, (nbformat.writes(notebook) + "\n").encode())
