"""Run the lessons and store their outputs."""

from argparse import ArgumentParser, Namespace

from course.commands import options
from course.errors import CourseError
from course.locations import INSTALLED, NOTEBOOKS


def add_options(parser: ArgumentParser) -> None:
    options.add_names(parser)
    options.add_running(parser)
    options.add_language(parser)


def run(arguments: Namespace) -> None:
    from course.refresh import refresh

    if options.source(arguments, quiet=True) == NOTEBOOKS and INSTALLED:
        raise CourseError("There is no working copy to refresh. `course lab` makes one.")
    refresh(options.translated(options.chosen_lessons(arguments), arguments), arguments.jobs)
