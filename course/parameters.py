"""`--set NAME=VALUE`: a value is data, never code."""

import ast
import os
from collections.abc import Sequence
from pathlib import Path

from course.errors import CourseError, unknown
from course.notebook import Lesson, NamedLab


def read_settings(
    settings: Sequence[str], lessons: Sequence[Lesson], labs: Sequence[NamedLab] = ()
) -> dict[str, str]:
    """Return the value of each NAME=VALUE as a literal. `lessons` or `labs` must have the name."""
    if not settings:
        return {}
    known = {name for lesson in lessons for name in lesson.parameters}
    known |= {name for lab in labs for name in lab.controls}
    values = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not value:
            raise CourseError(f"--set takes NAME=VALUE, such as epochs=50, and not {setting!r}.")
        if name not in known:
            for lab in (lab for lesson in lessons for lab in lesson.labs if name in lab.controls):
                raise CourseError(f"{name} is a control. To move it: course figures {lab.name} ...")
            raise unknown("parameter or control" if labs else "parameter", name, sorted(known))
        values[name] = literal(value)
    return values


def literal(text: str) -> str:
    """Return the source of a Python literal: the one that `text` spells, or else `text` itself.

    Examples
    --------
    >>> literal("3e-3"), literal("[1, None]"), literal("auto"), literal("exit()")
    ('0.003', '[1, None]', "'auto'", "'exit()'")
    """
    try:
        ast.literal_eval(text)
        return ast.unparse(ast.parse(text, mode="eval"))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        # A lesson runs in its own folder, and the user means a file in the current one.
        is_file = Path(text).suffix and os.path.isfile(text)  # noqa: PTH113 (it never raises)
        return repr(str(Path(text).resolve()) if is_file else text)
