"""Running lessons side by side, and collecting the pictures that they draw."""

import asyncio
import os
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from nbformat import NotebookNode
from tqdm import tqdm

from course.errors import CourseError
from course.kernel import execute
from course.notebook import Lesson

MOST_KERNELS = 6  # each takes a few hundred megabytes


@dataclass(frozen=True)
class Request:
    """What to export from a lesson.

    Parameters
    ----------
    frames, labs : bool
        Whether to add the frames of animations, and the still of every lab.
    only : names
        The figures wanted, if not all. The lesson runs only as far as the last of them.
    size : (width, height), optional
        In inches. By default each figure keeps its own.
    panel : int, optional
        The one panel to keep, counted from 1.
    controls : mapping
        The labs wanted by name, each with values for its controls as Python source.
    also : mapping
        Further formats for the figures that it names.
    """

    theme: str = "slides"
    formats: Sequence[str] = ("png",)
    frames: bool = False
    labs: bool = False
    only: Sequence[str] = ()
    size: tuple[float, float] | None = None
    dpi: int = 192  # a figure ten inches wide fills a projector of 1920 pixels
    panel: int | None = None
    controls: Mapping[str, Mapping[str, str]] = field(default_factory=dict, hash=False)
    also: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)

    def prelude(self) -> str:
        """Return the code that makes a kernel export this."""
        return f"from course.export.capture import Export\nExport(**{asdict(self)!r}).start()"

    def parameters(self, lesson: Lesson, values: Mapping[str, str]) -> dict[str, str]:
        """Return the `values` to set in `lesson`. If only labs are wanted, their controls win."""
        labs = [lab for lab in lesson.labs if lab.name in self.controls] if self.controls else []
        only_labs = self.only and set(self.only) <= set(self.controls)
        taken = {name for lab in labs for name in lab.controls if only_labs}
        return {name: value for name, value in values.items() if name not in taken}

    def notebook(self, lesson: Lesson, values: Mapping[str, str]) -> NotebookNode:
        """Return as much of `lesson` as must run."""
        notebook = lesson.with_parameters(self.parameters(lesson, values))
        cells = {one.name: one.cell for one in lesson.drawings} if self.only else {}
        if self.only and set(self.only) <= set(cells):
            del notebook.cells[max(cells[name] for name in self.only) + 1 :]
        return notebook


class Picture(NamedTuple):
    """A picture in a cell's output. `files` maps endings, such as ".png", to contents."""

    name: str
    caption: str
    files: dict[str, bytes]


def picture_in(output: NotebookNode) -> Picture | None:
    """Return the exported figure, the lab's still or the other picture that `output` holds."""
    if "image/png" not in output.get("data", {}):
        return None
    files = output.metadata.get("files", {".png": output.data["image/png"]})
    return Picture(
        output.metadata.get("figure", ""),
        output.metadata.get("image/png", {}).get("alt", ""),
        {ending: b64decode(file) for ending, file in files.items()},
    )


def run_lessons(
    lessons: Sequence[Lesson],
    finish: Callable[[Lesson, NotebookNode], object],
    values: Mapping[str, str] | None = None,
    requests: Mapping[Lesson, Request] | None = None,
    jobs: int | None = None,
) -> None:
    """Run copies of `lessons`. One that fails does not stop the others, and is reported last.

    Parameters
    ----------
    finish : function of a lesson and its executed notebook
        Called for each lesson that runs to the end. It returns what to tell the user.
    values : mapping, optional
        Parameters to set, as Python source.
    requests : mapping, optional
        What to export from each lesson. Without it, the outputs are those of Jupyter.
    jobs : int, optional
        How many lessons run at once; by default, one a core.
    """
    requests, values = requests or {}, values or {}
    notebooks = {one: requests.get(one, Request()).notebook(one, values) for one in lessons}
    turns = asyncio.Semaphore(jobs or min(os.cpu_count() or 1, MOST_KERNELS))
    failures: list[str] = []

    async def run(lesson: Lesson) -> None:
        async with turns:
            notebook = notebooks.pop(lesson)
            try:
                prelude = requests[lesson].prelude() if lesson in requests else ""
                await execute(notebook, lesson.path, prelude, bar.update)
                tqdm.write(f"{lesson.name}: {finish(lesson, notebook)}")
            except CourseError as error:
                given = [f"{name} = {values[name]}" for name in values if name in lesson.parameters]
                failures.append(f"{error}" + f"\nIt ran with {', '.join(given)}." * bool(given))
            except (OSError, RuntimeError) as error:  # a full disk, or a kernel that cannot start
                failures.append(f"{lesson.name}: {error}")

    async def run_all() -> None:
        async with asyncio.TaskGroup() as group:
            for lesson in lessons:
                group.create_task(run(lesson))

    cells = sum(len(notebook.cells) for notebook in notebooks.values())
    with (
        tqdm(total=cells, unit="cell", leave=False, disable=None) as bar,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,  # ZeroMQ's, on Windows
    ):
        runner.run(run_all())
    if failures:
        raise CourseError("\n\n".join(sorted(failures)))
