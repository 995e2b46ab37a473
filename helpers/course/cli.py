"""The command line."""

import argparse
import sys

from helpers.course.errors import CourseError
from helpers.locations import NOTEBOOKS


def main() -> None:
    """Run the `course` command."""
    parser = argparse.ArgumentParser(prog="course")
    commands = parser.add_subparsers(required=True, dest="command")
    commands.add_parser("refresh").add_argument("lessons", nargs="*", metavar="LESSON")
    arguments = parser.parse_args()

    from helpers.course.lessons import find_lessons
    from helpers.course.refresh import refresh

    try:
        for lesson in find_lessons(NOTEBOOKS, arguments.lessons):
            print(lesson.name, "stored" if refresh(lesson) else "unchanged")
    except CourseError as error:
        sys.exit(str(error))
