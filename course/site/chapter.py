"""One lesson as a page: the notebook that myst-nb reads, its pictures and its download."""

import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output
from PIL import Image

from course.cells import has_tag
from course.copies.stamp import KEY, stamped
from course.locations import NOTEBOOKS
from course.notebook import Lesson, to_bytes
from course.recording import STILL
from course.recording.lessons import lab_folder
from course.refresh import METADATA
from course.running import Picture, picture_in
from course.site import labs
from course.site.answers import add_boxes
from course.site.building import VERBATIM, folder_of
from course.site.markup import html, relinked
from course.site.repository import Repository
from helpers import language
from helpers.labs.saving import WIDGET_VIEW
from helpers.language import _

TITLE = re.compile(r"^# +(.+)$", re.MULTILINE)
BOLD = re.compile(r"\*\*(.+?)\*\*", re.DOTALL)


class Shown(NamedTuple):
    """A picture on the site. `file` is its address from the home page, without the suffix."""

    name: str
    caption: str
    file: str
    size: tuple[int, int]
    animated: bool
    recording: dict | None = None

    @property
    def note(self) -> str:
        """What follows the caption."""
        if self.animated:
            return _("Show only the last frame")
        if self.recording:
            return _(
                "This is a recording of the lab, so the controls go to the nearest recorded "
                "setting. In the notebook you can choose any."
            )
        if self.name.endswith("-lab"):
            return _("This is a still of a lab. Run the notebook to move its controls.")
        return ""


class Chapter:
    """The sources of a lesson's page, in `files`, and what other pages say of the lesson."""

    def __init__(
        self,
        lesson: Lesson,
        notebook: NotebookNode,
        gifs: Mapping[str, bytes],
        pages: Collection[Path],
        repository: Repository | None = None,
        recorded: Mapping[str, bytes] | None = None,
    ) -> None:
        self._gifs, self._recorded = gifs, recorded or {}
        self.name, self.page = lesson.name, f"notebooks/{lesson.name}"
        self.is_reference = lesson.is_reference
        self.figures: list[Shown] = []
        self.covers = {  # a lesson with no such cell is shown by its first figure
            figure.name
            for figure in lesson.figures
            if has_tag(lesson.notebook.cells[figure.cell], "cover")
        }
        notebook = _without_widgets(notebook)
        download = f"downloads/{lesson.name}.ipynb"
        self.files = {
            f"{VERBATIM}/{download}": to_bytes(
                notebook if KEY in notebook.metadata else stamped(notebook)
            )
        }

        for position, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                cell.outputs = [self._output(output, position) for output in cell.outputs]
                if "start_lesson(" in cell.source and not cell.outputs:
                    cell.metadata.setdefault("tags", []).append("hide-cell")
        opening = _opening(notebook, lesson.name)
        self.title = TITLE.findall(opening.source)[0]
        self.question = _question(opening.source)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                attachments = cell.pop("attachments", None)
                cell.source = relinked(cell.source, lesson.path.parent, pages, attachments)
        buttons = html(
            "ways_to_run", download, _("Download the notebook"), _links(lesson, repository)
        )
        add_boxes(notebook, buttons)
        opening.source = TITLE.sub(lambda title: f"{title[0]}\n\n{buttons}\n", opening.source, 1)
        self.files[f"{self.page}.ipynb"] = nbformat.writes(notebook).encode()

    def _output(self, output: NotebookNode, position: int) -> NotebookNode:
        """Put a captioned figure in place of a picture, whose alt text myst-nb would drop."""
        picture = picture_in(output)
        if not picture:
            return output
        figure = self._add(picture, lab_folder(str(picture.name), position))
        return new_output("display_data", {"text/markdown": html("figure", figure, "../")})

    def _add(self, picture: Picture, folder: str) -> Shown:
        stem = re.sub(r"[^\w-]+", "-", str(picture.name)) or "figure"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        taken = {figure.name.casefold() for figure in self.figures}
        name = next(name for name in names if name.casefold() not in taken)
        file, gif = f"figures/{self.name}/{name}", self._gifs.get(picture.name)
        png = self._recorded.get(f"{folder}/{STILL}", picture.files[".png"])
        recording = labs.opening(self._recorded, folder, f"../labs/{self.name}/")
        self.files[f"{VERBATIM}/{file}.png"] = png
        if gif:
            self.files[f"{VERBATIM}/{file}.gif"] = gif
        caption = picture.caption or _("A figure drawn by the code above.")
        size = Image.open(BytesIO(png)).size
        self.figures.append(Shown(name, caption, file, size, bool(gif), recording))
        return self.figures[-1]


def _links(lesson: Lesson, repository: Repository | None) -> dict[str, str]:
    """Return the ways to run a lesson. One of the user's own is not in the repository."""
    links = {_("How to run it"): "../run.html"}
    if repository and (NOTEBOOKS / lesson.path.name).is_file():
        links |= repository.links(f"notebooks/{folder_of(language.current)}{lesson.path.name}")
    return links


def _opening(notebook: NotebookNode, name: str) -> NotebookNode:
    """Return the cell with the title. A notebook that has none gets `name` as its title."""
    first = next((cell for cell in notebook.cells if cell.cell_type == "markdown"), None)
    if first and TITLE.search(first.source):
        return first
    notebook.cells.insert(0, new_markdown_cell(f"# {name}", id="added-title"))
    return notebook.cells[0]


def _question(markdown: str) -> str:
    """Return the question in bold with which a lesson opens, as plain text."""
    phrases = (re.sub(r"[*`$]", "", bold) for bold in BOLD.findall(markdown))
    return next((text for text in phrases if text.endswith(("?", "？", "か。", "か"))), "")


def _without_widgets(notebook: NotebookNode) -> NotebookNode:
    """Return a copy that shows stills: widgets need a kernel, and scripts from another site."""
    notebook = deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook
