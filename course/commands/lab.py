"""Open the lessons in JupyterLab."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course.commands import options
from course.locations import NOTEBOOKS


def add_options(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("folder", nargs="?", type=Path, metavar="DIR", help="the folder for your copy of them")
    option(
        "--fresh",
        action="append",
        default=[],
        metavar="LESSON",
        help="get a new copy of a lesson; your edited one goes into kept/",
    )
    option("--copy-only", action="store_true", help="copy the lessons, and do not start JupyterLab")
    option("--port", type=int, help="the port to listen on (default: 8888, or the next free one)")
    for flag, meaning in ("--no-browser", "only print the address"), ("--allow-root", "in Docker"):
        option(flag, action="append_const", const=flag, dest="jupyter", default=[], help=meaning)
    options.add_language(parser)


def run(arguments: Namespace) -> None:
    from course.copies.jupyter import open_lab
    from course.copies.updating import update_copies
    from course.folders import lesson_folder

    folder = lesson_folder(arguments.folder)
    edition = options.edition(folder, arguments)
    update_copies(NOTEBOOKS, folder, arguments.lang, arguments.fresh)
    print(f"{'The originals' if folder == NOTEBOOKS else 'Your lessons'} are in {edition}")
    if folder != lesson_folder():
        print("Give the other commands this folder with --lessons, or run them from inside it.")
    if not arguments.copy_only:
        port = [] if arguments.port is None else [f"--port={arguments.port}"]
        open_lab(folder, edition, arguments.jupyter + port)
