"""Update the Japanese catalogs, and list what they lack."""

from argparse import ArgumentParser, Namespace

from course.errors import CourseError
from course.locations import INSTALLED, NOTEBOOKS
from helpers.language import LANGUAGES


def add_options(parser: ArgumentParser) -> None:
    """It has none."""


def run(arguments: Namespace) -> None:
    from course.translation.catalogs import faults, update

    if INSTALLED:
        raise CourseError("The catalogs are kept up to date in a checkout of the course.")
    print(f"Lessons from {NOTEBOOKS}")
    for language in LANGUAGES[1:]:
        update(language)
        print(*(list(faults(language)) or [f"{language}: nothing to translate"]), sep="\n")
