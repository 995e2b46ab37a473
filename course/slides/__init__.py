"""`course slides`: a PowerPoint deck for each lesson.

`outline` picks the blocks of each idea from the executed notebook, and `deck` deals them out.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from course.files import Folder
from course.notebook import Lesson
from course.running import Request, run_lessons
from course.slides.deck import make_deck
from course.slides.outline import outline
from helpers.plots.theme import use_theme


def export_slides(
    lessons: Sequence[Lesson],
    out: Path,
    theme: str,
    values: Mapping[str, str],
    jobs: int | None = None,
) -> None:
    """Run `lessons` with the parameters `values`, and write their decks into `out`."""

    def write(lesson: Lesson, notebook: NotebookNode) -> str:
        deck, slides = make_deck(outline(notebook, lesson.path))
        folder.write(f"{lesson.name}.pptx", deck)
        return f"{slides} slides in {out / lesson.name}.pptx"

    use_theme(theme)
    with Folder(out) as folder:
        run_lessons(lessons, write, values, dict.fromkeys(lessons, Request(theme, labs=True)), jobs)
