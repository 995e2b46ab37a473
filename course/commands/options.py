"""The options that several commands share, and the lessons that they choose."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from course.errors import CourseError
from course.locations import NOTEBOOKS
from helpers.language import LANGUAGES

if TYPE_CHECKING:
    from course.notebook import Lesson

THEMES = ("slides", "dark", "print")


def add_names(parser: ArgumentParser, metavar: str = "LESSON") -> None:
    """Add the names of the lessons to work on."""
    parser.add_argument("names", nargs="*", metavar=metavar, help="such as 05 (default: all)")


def add_language(parser: ArgumentParser) -> None:
    """Add --lang."""
    meaning = "English (the default) or Japanese"
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help=meaning)


def add_running(parser: ArgumentParser) -> None:
    """Add the options of a command that runs lessons."""
    option = parser.add_argument
    option("--lessons", type=path, metavar="DIR", help="the folder of the notebooks")
    option("--jobs", type=count, metavar="N", help="lessons at once (default: one a core)")


def add_exporting(parser: ArgumentParser, out: str) -> None:
    """Add the options of a command that writes pictures into the folder `out`."""
    option = parser.add_argument
    option("--out", type=path, metavar="DIR", help=f"default: {out}, or {out}/ja")
    option("--theme", choices=THEMES, default="slides", help="default: slides")
    option(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set a parameter in the chosen lessons that have it; may be repeated",
    )
    add_running(parser)
    add_language(parser)


def path(text: str) -> Path:
    """Read a path."""
    return Path(text).expanduser()


def count(text: str) -> int:
    """Read a whole number of 1 or more."""
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more.")
    return int(text)


def require(modules: Sequence[str], who_needs: str, extra: str) -> None:
    """Stop unless `modules`, which come with `extra`, are installed."""
    if not all(map(find_spec, modules)):
        raise CourseError(
            f"{who_needs} the extra `{extra}`. In a checkout, run `uv run --extra {extra} course "
            f"{extra}`; elsewhere, install the course again with [{extra}] after its name."
        )


def edition(folder: Path, arguments: Namespace) -> Path:
    """Return the part of `folder` that is in the chosen language."""
    return folder if arguments.lang == "en" else folder / arguments.lang


def source(arguments: Namespace, quiet: bool = False) -> Path:
    """Return the folder to work on: the user's, or the published one if there is none yet."""
    from course.folders import lesson_folder

    folder = lesson_folder(arguments.lessons)
    if arguments.lessons and not folder.is_dir():
        raise CourseError(f"There is no folder {folder}.")
    if not folder.is_dir():
        folder = NOTEBOOKS
    if not quiet:
        print(f"Lessons from {folder}")
    return folder


def chosen_lessons(arguments: Namespace) -> list["Lesson"]:
    """Return the lessons that were named, or all."""
    from course.folders import current
    from course.notebook import find_lessons

    return [current(one) for one in find_lessons(source(arguments), arguments.names)]


def translated(lessons: Sequence["Lesson"], arguments: Namespace) -> list["Lesson"]:
    """Return `lessons` in the chosen language."""
    from course.translation.editions import in_language

    return [in_language(lesson, arguments.lang) for lesson in lessons]
