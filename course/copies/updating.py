"""Keep a folder of working copies up to date with the published lessons and their data files."""

import os
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path

from course.copies.imports import with_new_places
from course.copies.merging import merge
from course.copies.stamp import KEY, stamp_of, stamped
from course.errors import CourseError
from course.files import RECORD, Folder, digest, keep, write_whole
from course.notebook import Lesson, find_lessons, lessons_in, to_bytes
from course.translation.editions import edition_folder, published
from helpers.labs.saving import keep_stills
from helpers.language import LANGUAGES


def update_copies(source: Path, target: Path, language: str, fresh: Sequence[str] = ()) -> None:
    """Bring `target` up to date with `source`, in `language` and in any other that it holds.

    In `language`, the lessons called `fresh` are replaced, and their edited versions kept.
    """
    renewed = find_lessons(source, fresh) if fresh else []
    if target.resolve().is_relative_to(source.resolve()):
        if fresh:
            raise CourseError(
                f"{source} holds the originals. Name another folder for the fresh copy: "
                f"course lab my-lessons --fresh {fresh[0]}"
            )
        return
    for code in LANGUAGES:
        folder = edition_folder(target, code)
        if code not in ("en", language) and not lessons_in(folder):
            continue  # English is always copied, since exports translate it
        others = set(folder.glob("*.ipynb"))
        for lesson in lessons_in(source):
            latest = published(lesson, code)
            _update(folder / lesson.path.name, latest, code == language and lesson in renewed)
            for duplicate in sorted(folder.glob(f"{lesson.name}-Copy*.ipynb")):  # Jupyter's name
                _update(duplicate, latest)
                others.discard(duplicate)
            others.discard(folder / lesson.path.name)
        for path in sorted(others):
            _follow_moved_names(Lesson(path))
        _copy_data(data_files(source) | data_files(edition_folder(source, code)), folder)


def _update(path: Path, latest: Lesson, fresh: bool = False) -> None:
    clean = stamped(latest.notebook)
    if not path.exists():
        write_whole(path, to_bytes(clean))
        return
    if latest.stored.exists() and path.samefile(latest.stored):  # a link to the original
        return
    copy = Lesson(path)
    try:
        base = copy.notebook.metadata.get(KEY)
        written = {cell.id for cell in copy.notebook.cells if cell.source}
        untouched = base == [mark for mark in stamp_of(copy.notebook) if mark["id"] in written]
    except CourseError as error:
        if not fresh:
            print(f"{error} It is left as it is; --fresh {latest.name} gets a new copy.")
            return
        untouched = False
    if fresh:
        notebook, report = clean, [f"{_shown(path, latest)} is a fresh copy."]
    elif base == clean.metadata[KEY]:
        return
    else:
        merged = merge(copy, latest)
        notebook, report = merged.notebook, list(merged.changes.lines(merged.notebook))
        report = [f"{_shown(path, latest)} is updated.", *report] * bool(report)
    if report and not untouched:
        report.append(f"Your notebook as it was is {keep(path, path.parent)}")
    keep_stills(notebook)  # an earlier release saved labs as widgets, which cannot be shown
    write_whole(path, to_bytes(notebook))
    if report:
        print(*report, sep="\n  ")


def _shown(path: Path, latest: Lesson) -> str:
    return f"{path.parent.name}/" * ("translated" in latest.notebook.metadata) + path.name


def _follow_moved_names(own: Lesson) -> None:
    """Mend the imports of a notebook that the user has made."""
    try:
        notebook = deepcopy(own.notebook)
    except CourseError:
        return
    for cell in notebook.cells:
        cell.source = with_new_places(cell)
    if notebook != own.notebook:
        kept = keep(own.path, own.path.parent)
        write_whole(own.path, to_bytes(notebook))
        print(f"{own.path.name} now imports moved names from their new places.")
        print(f"  Your notebook as it was is {kept}")


def _copy_data(files: dict[str, Path], target: Path) -> None:
    with Folder(target) as folder:
        for name, file in files.items():
            content = file.read_bytes()
            latest, last = digest(content), folder.written.get(name)
            if not (target / name).exists() or folder.holds(name, latest):
                folder.write(name, content)
            elif last is None:
                print(f"{name} is your own file, and stays. The course's is {file}")
            elif last != latest:
                print(f"{name} is updated.")
                folder.write(name, content)


def data_files(folder: Path) -> dict[str, Path]:
    """Return the files that stand beside the lessons in `folder`, by their paths from it."""
    lessons = {lesson.path for lesson in lessons_in(folder)}
    return {f.relative_to(folder).as_posix(): f for f in _files(folder) if f not in lessons}


def _files(folder: Path) -> Iterator[Path]:
    """Yield the files under `folder`, but not hidden ones, other editions or our own exports."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".")
            and name not in (*LANGUAGES, "kept", "__pycache__")
            and not Path(parent, name, RECORD).exists()
        ]
        yield from (Path(parent, name) for name in sorted(files) if not name.startswith("."))
