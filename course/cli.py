"""The command line. Each command imports what it needs, so that `course --help` is instant."""

import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from course.errors import CourseError, unknown
from course.locations import INSTALLED, NOTEBOOKS
from helpers.language import LANGUAGES

if TYPE_CHECKING:
    from course.notebook import Lesson

DISTRIBUTION = "drawing-the-line"
THEMES = ("slides", "dark", "print")
FORMATS = ("png", "svg", "pdf")
INTERRUPTED = 130
UTF8 = {"PYTHONUTF8": "1"}


def main(argv: Sequence[str] | None = None) -> None:
    """Run the `course` command."""
    if argv is None:
        _prepare_process()
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
    except BrokenPipeError:  # as in `course figures --list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CourseError, OSError) as error:
        sys.exit(f"course: {error}")
    except KeyboardInterrupt:
        print("course: stopped. No file is left half written.", file=sys.stderr)
        sys.exit(INTERRUPTED)


def _lab(arguments: Namespace) -> None:
    from course.copies.jupyter import open_lab
    from course.copies.updating import update_copies
    from course.folders import lesson_folder

    folder = lesson_folder(arguments.folder)
    edition = _edition(folder, arguments)
    update_copies(NOTEBOOKS, folder, arguments.lang, arguments.fresh)
    print(f"{'The originals' if folder == NOTEBOOKS else 'Your lessons'} are in {edition}")
    if folder != lesson_folder():
        print("Give the other commands this folder with --lessons, or run them from inside it.")
    if not arguments.copy_only:
        port = [] if arguments.port is None else [f"--port={arguments.port}"]
        open_lab(folder, edition, arguments.jupyter + port)


def _figures(arguments: Namespace) -> None:
    from course.export.figures import choose, export_figures, listing
    from course.folders import current
    from course.parameters import read_settings
    from course.running import Request

    chosen = choose(_source(arguments), arguments.names)
    lessons = _translated([current(lesson) for lesson in chosen], arguments)
    choice = dict(zip(lessons, chosen.values(), strict=True))
    values = read_settings(arguments.set, list(choice))
    if arguments.list:
        print(*listing(choice, values), sep="\n")
    else:
        request = Request(arguments.theme, arguments.format, frames=True)
        out = arguments.out or _edition(Path("figures"), arguments)
        print("See", export_figures(choice, out, request, values, arguments.jobs))


def _slides(arguments: Namespace) -> None:
    from course.parameters import read_settings

    lessons = _translated(_lessons(arguments), arguments)
    values = read_settings(arguments.set, lessons)
    if not all(find_spec(module) for module in ("pptx", "pypandoc", "typst")):
        raise _missing_extra("Slides need", "slides")
    from course.slides import export_slides

    out = arguments.out or _edition(Path("slides"), arguments)
    export_slides(lessons, out, arguments.theme, values, arguments.jobs)


def _site(arguments: Namespace) -> None:
    if not all(map(find_spec, ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline"))):
        raise _missing_extra("The site needs", "site")
    from course.site import export_site

    print("See", export_site(_lessons(arguments), arguments.out, arguments.jobs))


def _refresh(arguments: Namespace) -> None:
    from course.refresh import refresh

    if _source(arguments, quiet=True) == NOTEBOOKS and INSTALLED:
        raise CourseError("There is no working copy to refresh. `course lab` makes one.")
    refresh(_translated(_lessons(arguments), arguments), arguments.jobs)


def _translate(arguments: Namespace) -> None:
    from course.translation.catalogs import faults, update

    if INSTALLED:
        raise CourseError("The catalogs are kept up to date in a checkout of the course.")
    print(f"Lessons from {NOTEBOOKS}")
    for language in LANGUAGES[1:]:
        update(language)
        print(*(list(faults(language)) or [f"{language}: nothing to translate"]), sep="\n")


def _missing_extra(who_needs: str, extra: str) -> CourseError:
    return CourseError(
        f"{who_needs} the extra `{extra}`. In a checkout, run `uv run --extra {extra} course "
        f"{extra}`; elsewhere, install the course again with [{extra}] after its name."
    )


def _translated(lessons: Sequence["Lesson"], arguments: Namespace) -> list["Lesson"]:
    from course.translation.editions import in_language

    return [in_language(lesson, arguments.lang) for lesson in lessons]


def _edition(folder: Path, arguments: Namespace) -> Path:
    return folder if arguments.lang == "en" else folder / arguments.lang


def _lessons(arguments: Namespace) -> list["Lesson"]:
    from course.folders import current
    from course.notebook import find_lessons

    return [current(one) for one in find_lessons(_source(arguments), arguments.names)]


def _source(arguments: Namespace, quiet: bool = False) -> Path:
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


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="course", description="Drawing the Line, a course on classifiers.")
    parser.add_argument("--version", action="version", version=f"course {version(DISTRIBUTION)}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: Callable, summary: str) -> Callable:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=function, names=[])
        return subparser.add_argument

    lab = command("lab", _lab, "open the lessons in JupyterLab")
    lab("folder", nargs="?", type=Path, metavar="DIR", help="the folder for your copy of them")
    lab(
        "--fresh",
        action="append",
        default=[],
        metavar="LESSON",
        help="get a new copy of a lesson; your edited one goes into kept/",
    )
    lab("--copy-only", action="store_true", help="copy the lessons, and do not start JupyterLab")
    lab("--port", type=int, help="the port to listen on (default: 8888, or the next free one)")
    for flag, meaning in ("--no-browser", "only print the address"), ("--allow-root", "in Docker"):
        lab(flag, action="append_const", const=flag, dest="jupyter", default=[], help=meaning)

    figures = command("figures", _figures, "write the figures of the lessons as files")
    slides = command("slides", _slides, "make a PowerPoint deck of each lesson")
    site = command("site", _site, "build the course as a website, in English and Japanese")
    site("--out", type=_path, default=Path("site"), metavar="DIR", help="default: site")
    refresh = command("refresh", _refresh, "run the lessons and store their outputs")
    figures("names", nargs="*", metavar="LESSON|FIGURE", help="such as 05 (default: all)")
    figures("--list", action="store_true", help="show the figures and parameters, and run nothing")
    figures("--format", type=_formats, default=["png"], help="any of svg,pdf,png (default: png)")
    for option in slides, refresh:
        option("names", nargs="*", metavar="LESSON", help="such as 05 (default: all)")
    for option, out in (figures, "figures"), (slides, "slides"):
        option("--out", type=_path, metavar="DIR", help=f"default: {out}, or {out}/ja")
        option("--theme", choices=THEMES, default="slides", help="default: slides")
        option(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="set a parameter in the chosen lessons that have it; may be repeated",
        )
    for option in figures, slides, site, refresh:
        option("--lessons", type=_path, metavar="DIR", help="the folder of the notebooks")
        option("--jobs", type=_count, metavar="N", help="lessons at once (default: one a core)")
    for option in lab, figures, slides, refresh:
        option("--lang", choices=LANGUAGES, default="en", help="English (the default) or Japanese")
    command("translate", _translate, "update the Japanese catalogs, and list what they lack")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _formats(text: str) -> list[str]:
    formats = sorted({name.strip().lower() for name in text.split(",")})
    for name in formats:
        if name not in FORMATS:
            raise ArgumentTypeError(f"{unknown('format', name, FORMATS)} Use svg, pdf or png.")
    return formats


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more.")
    return int(text)


def _prepare_process() -> None:
    if sys.getfilesystemencoding() == "ascii":  # in which Jupyter cannot spell a Japanese path
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | UTF8)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Being told to end cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
