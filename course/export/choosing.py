"""Which figures and labs the command line names, and `--list`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from course.errors import unknown
from course.notebook import Lesson, NamedFigure, NamedLab, called, find_lessons, lessons_in

ALL = "*"  # among the names wanted of a lesson: every figure, but no lab
Choice = Mapping[Lesson, Sequence[str]]


def choose(folder: Path, names: Sequence[str]) -> Choice:
    """Return the lessons, figures and labs that `names` asks for, or all that are in `folder`."""
    if not names:
        return dict.fromkeys(find_lessons(folder), (ALL,))
    lessons = lessons_in(folder)
    choice: dict[Lesson, list[str]] = {}
    for name in names:
        whole = called(name, lessons)
        likely = (one for one in lessons if os.fsencode(name) in one.path.read_bytes())
        owners = whole or _drawing(name, likely) or _drawing(name, lessons)  # parsing all is slow
        if not owners:
            known = (one.name for lesson in lessons for one in (lesson, *lesson.drawings))
            raise unknown("lesson or figure", name, known)
        for lesson in owners:
            choice.setdefault(lesson, []).append(ALL if whole else name)
    return choice


def _drawing(name: str, lessons: Iterable[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if any(one.name == name for one in lesson.drawings)]


def figures_in(lesson: Lesson, names: Sequence[str]) -> list[NamedFigure]:
    """Return the figures of `lesson` that `names` asks for."""
    return [figure for figure in lesson.figures if ALL in names or figure.name in names]


def labs_in(lesson: Lesson, names: Sequence[str]) -> list[NamedLab]:
    """Return the labs of `lesson` that `names` asks for."""
    return [lab for lab in lesson.labs if lab.name in names]


def listing(choice: Choice, values: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of `--list`."""
    for lesson, names in choice.items():
        yield lesson.name
        for name, value in lesson.parameters.items():
            yield f"  parameter  {name} = {values.get(name, value)}"
        for figure in figures_in(lesson, names):
            kind = "animation" if figure.animated else "figure"
            yield f"  {kind:9}  {figure.name}: {figure.caption}"
        for lab in lesson.labs if ALL in names else labs_in(lesson, names):
            yield f"  lab        {lab.name}: {lab.caption}"
            for name, control in lab.controls.items():
                value = values.get(name, control["value"])
                yield f"    control  {name} = {value}  ({control['about']})"
