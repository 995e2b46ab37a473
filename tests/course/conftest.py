import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course.cli import main

SET_UP = """import matplotlib.pyplot as plt
from helpers import show, show_animation, show_source, start_lesson
start_lesson()"""


def new_cell(source):
    """Make a code cell, or after "md:" a Markdown one, or after "tag NAME:" a tagged one."""
    if source.startswith("md:"):
        return new_markdown_cell(source.removeprefix("md:"))
    if source.startswith("tag "):
        tag, source = source.removeprefix("tag ").split(":", 1)
        return new_code_cell(source, metadata={"tags": [tag]})
    return new_code_cell(source)


@pytest.fixture(scope="session")
def write_lesson():
    def write(path, *sources, draws=False):
        cells = [new_cell(source) for source in (SET_UP,) * draws + sources]
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=cells), path)
        return path

    return write


@pytest.fixture(scope="session")
def course():
    """Run the command in this process. Return its complaint, or None if it succeeds."""

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            return str(stop.code)
        return None

    return run


@pytest.fixture(scope="session")
def contents():
    return lambda folder: {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }
