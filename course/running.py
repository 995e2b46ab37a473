"""Running lessons side by side, and collecting the pictures that they draw."""

import asyncio
import os
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from nbformat import NotebookNode
from tqdm import tqdm

from course.errors import CourseError
from course.kernel import execute
from course.notebook import Lesson

MOST_KERNELS = 6  # each takes a few hundred megabytes


@dataclass(frozen=True)
class Request:
    """What to export: `frames` of animations, stills of `labs`, and perhaps `only` some figures."""

    theme: str = "slides"
    formats: Sequence[str] = ("png",)
    frames: bool = False
    labs: bool = False
    only: Sequence[str] = ()

    def prelude(self) -> str:
        """Return the code that makes a kernel export this."""
        return f"from course.export.capture import Export\nExport(**{asdict(self)!r}).start()"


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
    requests = requests or {}
    notebooks = {lesson: _prepare(lesson, values or {}, requests.get(lesson)) for lesson in lessons}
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
                failures.append(str(error))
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


def _prepare(lesson: Lesson, values: Mapping[str, str], request: Request | None) -> NotebookNode:
    notebook = lesson.with_parameters(values)
    if request and request.only:
        last = max(figure.cell for figure in lesson.figures if figure.name in request.only)
        del notebook.cells[last + 1 :]
    return notebook
