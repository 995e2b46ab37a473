"""`course figures`: write the figures of lessons as files, with an index page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from jinja2 import Environment, PackageLoader
from nbformat import NotebookNode
from tqdm import tqdm

from course.errors import CourseError, unknown
from course.files import Folder
from course.notebook import Lesson, called, find_lessons, lessons_in
from course.running import Picture, Request, picture_in, run_lessons

Choice = Mapping[Lesson, Sequence[str]]  # the figures wanted of each lesson; none named means all
INDEX_NAMES = ("index.html", "figure-index.html")  # the second, if the user has an index.html


def choose(folder: Path, names: Sequence[str]) -> Choice:
    """Return the lessons and figures that `names` asks for, or all that are in `folder`."""
    if not names:
        return dict.fromkeys(find_lessons(folder), ())
    lessons = lessons_in(folder)
    whole = [lesson for name in names for lesson in called(name, lessons)]
    choice: dict[Lesson, Sequence[str]] = {}
    for name in (name for name in names if not called(name, lessons)):
        known = [(figure.name, lesson) for lesson in lessons for figure in lesson.figures]
        owners = [lesson for figure, lesson in known if figure == name]
        if not owners:
            everything = [lesson.name for lesson in lessons] + [figure for figure, _ in known]
            raise unknown("lesson or figure", name, everything)
        choice |= {lesson: [*choice.get(lesson, []), name] for lesson in owners}
    return choice | dict.fromkeys(whole, ())


def listing(choice: Choice, values: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of `--list`."""
    for lesson, only in choice.items():
        yield lesson.name
        for name, value in _parameters(lesson, values).items():
            yield f"  parameter  {name} = {value}"
        for figure in lesson.figures:
            if not only or figure.name in only:
                kind = "animation" if figure.animated else "figure"
                yield f"  {kind:9}  {figure.name}: {figure.caption}"


def export_figures(
    choice: Choice, out: Path, request: Request, values: Mapping[str, str], jobs: int | None = None
) -> Path:
    """Run the chosen lessons and write their figures into `out`; return the index page."""
    owners: dict[str, str] = {}
    for lesson, only in choice.items():
        for figure in lesson.figures:
            if not only or figure.name in only:
                _claim(figure.name, lesson, figure.cell, owners)

    def write(lesson: Lesson, notebook: NotebookNode) -> str:
        pictures = dict(_pictures(lesson, notebook, owners))
        if not choice[lesson]:  # what the lesson no longer draws leaves the index; its files stay
            for name, entry in list(folder.figures.items()):
                if entry["lesson"] == lesson.name and name not in pictures:
                    del folder.figures[name]
        warnings = _warnings(notebook)
        for warning in warnings:
            tqdm.write(f"{lesson.name}: {warning}")
        for name, (position, picture) in pictures.items():
            folder.figures[name] = {
                "lesson": lesson.name,
                "cell": position,
                "caption": picture.caption,
                "theme": request.theme,
                "parameters": _parameters(lesson, values),
                "warnings": warnings,
                "endings": _write_files(folder, name, picture.files),
            }
        for name in choice[lesson] or [figure.name for figure in lesson.figures]:
            if name not in pictures:
                tqdm.write(f"{lesson.name} did not draw {name} with these parameters.")
        return f"{len(pictures)} figure{'s' * (len(pictures) != 1)}"

    requests = {lesson: replace(request, only=only) for lesson, only in choice.items()}
    with Folder(out) as folder:
        index = next((name for name in INDEX_NAMES if not folder.is_users(name)), INDEX_NAMES[-1])
        try:
            run_lessons(list(choice), write, values, requests, jobs)
        finally:
            pages = Environment(loader=PackageLoader("course.export", ""), autoescape=True)
            figures = [entry | {"name": name} for name, entry in folder.figures.items()]
            folder.write(index, pages.get_template("index.html").render(figures=figures).encode())
    return out / index


def _parameters(lesson: Lesson, values: Mapping[str, str]) -> dict[str, str]:
    return {name: values.get(name, value) for name, value in lesson.parameters.items()}


def _warnings(notebook: NotebookNode) -> list[str]:
    """Return what Jupyter would have shown in red, each once."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    printed = "".join(output.text for output in outputs if output.get("name") == "stderr")
    return list(dict.fromkeys(re.findall(r"(?m)^\w*Warning: .*", printed)))


def _claim(name: str, lesson: Lesson, position: int, owners: dict[str, str]) -> None:
    """Refuse a figure's name that cannot name a file, or that another cell has taken."""
    place = f"{lesson.name}, cell {position + 1}"
    if not re.fullmatch(r"\w[\w .=+-]{0,99}", str(name)):
        raise CourseError(f"{place}: {name!r} cannot name a file. Use letters, digits and hyphens.")
    owner = owners.setdefault(str(name).casefold(), place)
    if owner != place:
        raise CourseError(f"Two figures are called {name!r} ({owner}; {place}). Rename one.")


def _pictures(
    lesson: Lesson, notebook: NotebookNode, owners: dict[str, str]
) -> Iterator[tuple[str, tuple[int, Picture]]]:
    """Yield each exported picture under a name of its own."""
    for position, cell in enumerate(notebook.cells):
        taken: list[str] = []
        for output in cell.get("outputs", []):
            picture = picture_in(output)
            if not picture or not output.metadata.get("files"):
                continue
            name = str(picture.name) or f"{lesson.name}-cell-{position + 1}"
            if name in taken:  # drawn in a loop
                name = next(f"{name}-{n}" for n in count(2) if f"{name}-{n}" not in taken)
            if picture.name:
                _claim(name, lesson, position, owners)
            else:
                tqdm.write(f"{name} has no name yet: end its cell with show(name, caption).")
            taken.append(name)
            yield name, (position, picture)


def _write_files(folder: Folder, name: str, files: dict[str, bytes]) -> list[str]:
    for ending, content in files.items():
        folder.write(name + ending, content)
    frames = {Path(ending).stem for ending in files if ending.startswith("-frames/")}
    for old in list(folder.written):  # an animation may have become shorter
        if Path(old).parent == Path(f"{name}-frames") and Path(old).stem not in frames:
            folder.remove(old)
    return sorted(files)
