"""Write the figures of the lessons as files."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from course.commands import options
from course.errors import unknown

FORMATS = ("png", "svg", "pdf")


def add_options(parser: ArgumentParser) -> None:
    option = parser.add_argument
    options.add_names(parser, "LESSON|FIGURE")
    option("--list", action="store_true", help="show the figures and parameters, and run nothing")
    option("--format", type=_formats, default=["png"], help="any of svg,pdf,png (default: png)")
    options.add_exporting(parser, "figures")


def run(arguments: Namespace) -> None:
    from course.export.figures import choose, export_figures, listing
    from course.folders import current
    from course.parameters import read_settings
    from course.running import Request

    chosen = choose(options.source(arguments), arguments.names)
    lessons = options.translated([current(lesson) for lesson in chosen], arguments)
    choice = dict(zip(lessons, chosen.values(), strict=True))
    values = read_settings(arguments.set, list(choice))
    if arguments.list:
        print(*listing(choice, values), sep="\n")
    else:
        request = Request(arguments.theme, arguments.format, frames=True)
        out = arguments.out or options.edition(Path("figures"), arguments)
        print("See", export_figures(choice, out, request, values, arguments.jobs))


def _formats(text: str) -> list[str]:
    formats = sorted({name.strip().lower() for name in text.split(",")})
    for name in formats:
        if name not in FORMATS:
            raise ArgumentTypeError(f"{unknown('format', name, FORMATS)} Use svg, pdf or png.")
    return formats
