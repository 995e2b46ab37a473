import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course.copies.updating import update_copies

CELLS = {
    "title": new_markdown_cell("# 01 · Lines"),
    "imports": new_code_cell("import math\nimport json"),
    "values": new_code_cell(
        "rate = 0.1  # the step\nepochs = 5  # passes\nseed = 0", metadata={"tags": ["parameters"]}
    ),
    "prose": new_markdown_cell("## Steps\n\nThe loss fals."),
    "fit": new_code_cell("result = rate * epochs\nprint(result)"),
    "task": new_code_cell(
        "# Doubel it.\nanswer = ...\nexercises.double.check(answer)",
        metadata={"tags": ["exercise"]},
    ),
    "end": new_markdown_cell("## Summary"),
}


class Notebook:
    """A file that is changed as an editor would change it, and read by cell id."""

    def __init__(self, path):
        self.path = path

    @property
    def cells(self):
        notebook = nbformat.read(self.path, 4)
        nbformat.validate(notebook)
        return {cell.id: cell for cell in notebook.cells}

    def __getitem__(self, id):
        return self.cells[id].source

    def change(self, edit):
        notebook = nbformat.read(self.path, 4)
        edit(notebook.cells)
        nbformat.write(notebook, self.path)

    def update(self, name, /, **fields):
        self.change(lambda cells: cells[list(self.cells).index(name)].update(fields))

    def replace(self, id, old, new):
        assert old in self[id]
        self.update(id, source=self[id].replace(old, new))

    def add(self, after, id, source):
        place = list(self.cells).index(after) + 1
        self.change(lambda cells: cells.insert(place, new_code_cell(source, id=id)))

    def delete(self, id):
        self.change(lambda cells: cells.pop(list(self.cells).index(id)))


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "published").mkdir()
    cells = [nbformat.from_dict(cell | {"id": id}) for id, cell in CELLS.items()]
    nbformat.write(new_notebook(cells=cells), tmp_path / "published/01_lines.ipynb")
    return Notebook(tmp_path / "published/01_lines.ipynb")


@pytest.fixture
def work(tmp_path):
    return tmp_path / "私の 授業"


@pytest.fixture
def upgrade(lesson, work, capsys):
    """Do what `course lab` does before it starts Jupyter, and return what it says."""

    def run(language="en", fresh=()):
        update_copies(lesson.path.parent, work, language, fresh)
        return capsys.readouterr().out

    return run


@pytest.fixture
def copy(lesson, work, upgrade):
    upgrade()
    return Notebook(work / lesson.path.name)


@pytest.fixture
def japanese(lesson, work, upgrade):
    upgrade("ja")
    return Notebook(work / "ja" / lesson.path.name)
