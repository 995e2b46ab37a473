"""Record the labs of lessons, unless an earlier site holds the same recordings."""

import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from course.copies.updating import data_files
from course.export.inputs import installation, recipe, state
from course.files import Folder
from course.locations import MATERIAL, PACKAGE
from course.notebook import Lesson
from course.running import Request, run_lessons
from helpers.datasets import DATA
from helpers.language import LIBRARY

Files = dict[str, bytes]
MADE_FROM = "made-from.txt"


@dataclass(frozen=True)
class Recording(Request):
    """Asks for the labs of the lesson in the folder `topic`, which end at the cell `last`."""

    topic: str = ""
    last: int = 0

    def prelude(self) -> str:
        return f"from course.recording.recorder import Recorder\nRecorder({self.topic!r}).start()"

    def notebook(self, lesson: Lesson, values: Mapping[str, str]) -> NotebookNode:
        notebook = lesson.with_parameters(values)
        del notebook.cells[self.last + 1 :]
        return notebook


def lab_folder(name: str, cell: int) -> str:
    """Name the folder of a lab, of which one lesson may show several with the same name."""
    return f"{re.sub(r'[^a-z0-9]+', '-', name.lower())}-{cell}"


def recordings(
    notebooks: Mapping[Lesson, NotebookNode],
    places: Mapping[Lesson, str],
    earlier: Folder,
    jobs: int | None = None,
) -> dict[Lesson, Files]:
    """Return the files of each lesson's labs.

    `notebooks` holds the lessons with their outputs, and `places` their folders in `earlier`.
    """
    recorded: dict[Lesson, Files] = {lesson: {} for lesson in notebooks}
    requests = {}
    for lesson, notebook in notebooks.items():
        if cells := _cells_with_labs(notebook):
            files, origin = _files_in(earlier, places[lesson]), _made_from(lesson)
            if files.get(MADE_FROM) != origin:
                files = {MADE_FROM: origin}
                requests[lesson] = Recording(topic=lesson.material.name, last=cells[-1])
            recorded[lesson] = files

    def keep(lesson: Lesson, notebook: NotebookNode) -> str:
        sizes = []
        for position, cell in enumerate(notebook.cells):
            for about in (output.get("metadata", {}) for output in cell.get("outputs", [])):
                if "recording" in about:
                    folder = lab_folder(about.figure, position)
                    files = {f"{folder}/{n}": b64decode(f) for n, f in about.recording.items()}
                    recorded[lesson] |= files
                    sizes.append(f"{about.figure} ({sum(map(len, files.values())) / 1e6:.1f} MB)")
        return f"recorded {', '.join(sizes) or 'nothing'}"

    run_lessons(list(requests), keep, requests=requests, jobs=jobs)
    return recorded


def _cells_with_labs(notebook: NotebookNode) -> Sequence[int]:
    return [
        position
        for position, cell in enumerate(notebook.cells)
        for output in cell.get("outputs", [])
        if str(output.get("metadata", {}).get("figure", "")).endswith("-lab")
    ]


def _files_in(folder: Folder, place: str) -> Files:
    """Return what was written under `place`, or nothing if any of it is gone or changed."""
    names = [name for name in folder.written if name.startswith(place)]
    if not all(map(folder.is_ours, names)):
        return {}
    return {name.removeprefix(place): (folder.path / name).read_bytes() for name in names}


def _made_from(lesson: Lesson) -> bytes:
    """Fingerprint a lesson's code, the source that it imports, and the data within its reach."""
    code = "".join(cell.source for cell in lesson.notebook.cells if cell.cell_type == "code")
    code += "".join(file.read_text(encoding="utf-8") for file in lesson.material.glob("*.py"))
    topics = {lesson.material.name, *re.findall(r"course\.lessons\.(\w+)", code)}
    shared = [LIBRARY, PACKAGE / "common", PACKAGE / "recording"]
    source = installation([*shared, *(MATERIAL / topic for topic in topics)])
    beside = [file for file in data_files(lesson.path.parent).values() if file.suffix != ".ipynb"]
    data = [state(file) for file in sorted([*DATA.glob("*.csv"), PACKAGE / "ja.po", *beside])]
    return recipe(lesson.notebook, lesson.path.parent, [source, data]).encode()
