"""The command line. `course.commands` has a module for each command."""

import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib.metadata import version

from course.commands import figures, lab, refresh, site, slides, translate, worksheet
from course.errors import CourseError

COMMANDS = (lab, figures, slides, worksheet, site, refresh, translate)
DISTRIBUTION = "drawing-the-line"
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


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="course", description="Drawing the Line, a course on classifiers.")
    parser.add_argument("--version", action="version", version=f"course {version(DISTRIBUTION)}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=command.run, names=[])
        command.add_options(subparser)
    return parser


def _prepare_process() -> None:
    if sys.getfilesystemencoding() == "ascii":  # in which Jupyter cannot spell a Japanese path
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | UTF8)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Being told to end cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
