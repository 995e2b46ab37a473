from importlib.util import find_spec
from io import BytesIO

import nbformat
import pytest

from course.notebook import Lesson
from helpers.plots.theme import use_theme

collect_ignore_glob = [] if all(map(find_spec, ["pptx", "pypandoc", "typst"])) else ["test_*.py"]


@pytest.fixture(autouse=True)
def theme():
    use_theme("slides")


@pytest.fixture
def lesson_of(tmp_path, write_lesson):
    """Write cells, with ids c0, c1, ... A tuple holds a source, a slide type and a slide text."""

    def write(*cells):
        cells = [(cell,) if isinstance(cell, str) else cell for cell in cells]
        path = write_lesson(tmp_path / "01_a.ipynb", *(cell[0] for cell in cells))
        notebook = nbformat.read(path, 4)
        for number, (cell, (_, *marks)) in enumerate(zip(notebook.cells, cells, strict=True)):
            cell.id = f"c{number}"
            if marks:
                cell.metadata.slideshow = {"slide_type": marks[0]}
            if marks[1:]:
                cell.metadata.slide_text = marks[1]
        nbformat.write(notebook, path)
        return Lesson(path)

    return write


@pytest.fixture
def deck_of(lesson_of):
    """Lay out some cells, with no kernel."""
    from course.slides.deck import make_deck

    def make(*cells, **options):
        lesson = lesson_of(*cells)
        return make_deck(lesson.notebook, lesson.path, **options)

    return make


@pytest.fixture
def pptx_of(deck_of):
    from pptx import Presentation

    from course.slides.powerpoint import powerpoint
    from course.slides.template import Template

    def make(*cells, template=None):
        empty = Template(template)
        return Presentation(BytesIO(powerpoint(deck_of(*cells, frames=empty.frames), empty)))

    return make
