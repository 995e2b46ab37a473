"""Make a lecture of each lesson: a PowerPoint deck, or PDF slides and a handout."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course.commands import options
from course.errors import CourseError


def add_options(parser: ArgumentParser) -> None:
    options.add_names(parser)
    options.add_exporting(parser, "slides")
    option = parser.add_argument
    option("--full", action="store_true", help="every section, and not only the lecture")
    option("--format", choices=("pptx", "pdf"), default="pptx", help="pdf adds a handout")
    option("--template", type=options.path, metavar="FILE", help="a .pptx or .potx to build on")


def run(arguments: Namespace) -> None:
    from course.parameters import read_settings

    if arguments.template and arguments.format == "pdf":
        raise CourseError(
            "A template applies to PowerPoint only. Leave out --format pdf, and save the deck as "
            "PDF from PowerPoint."
        )
    lessons = options.translated(options.chosen_lessons(arguments), arguments)
    values = read_settings(arguments.set, lessons)
    options.require(("pptx", "pypandoc", "typst"), "Slides need", "slides")
    from course.slides import export_slides

    out = arguments.out or options.edition(Path("slides"), arguments)
    form = arguments.full, arguments.format, arguments.template
    export_slides(lessons, out, arguments.theme, values, arguments.jobs, *form)
