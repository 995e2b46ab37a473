"""Make a PowerPoint deck of each lesson."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course.commands import options


def add_options(parser: ArgumentParser) -> None:
    options.add_names(parser)
    options.add_exporting(parser, "slides")


def run(arguments: Namespace) -> None:
    from course.parameters import read_settings

    lessons = options.translated(options.chosen_lessons(arguments), arguments)
    values = read_settings(arguments.set, lessons)
    options.require(("pptx", "pypandoc", "typst"), "Slides need", "slides")
    from course.slides import export_slides

    out = arguments.out or options.edition(Path("slides"), arguments)
    export_slides(lessons, out, arguments.theme, values, arguments.jobs)
