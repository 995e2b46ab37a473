"""Write the figures of the lessons as files."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

from course.commands import options
from course.errors import CourseError, unknown

FORMATS = ("png", "svg", "pdf")
SIZES = {"slide": (40 / 3, 7.5), "half": (20 / 3, 7.5), "square": (7.5, 7.5)}  # of a 16:9 slide
INCHES, DOTS, MOST_PIXELS = (1, 60), (20, 1200), 100e6


def add_options(parser: ArgumentParser) -> None:
    option = parser.add_argument
    options.add_names(parser, "LESSON|FIGURE|LAB")
    option("--list", action="store_true", help="show what there is to export and to set")
    option("--format", type=_formats, default=["png"], help="any of svg,pdf,png (default: png)")
    option("--size", type=_size, help="slide, half, square, or inches such as 6x4")
    option("--dpi", type=_dpi, help="of PNG files (default: 192, or 144 with a named size)")
    option("--panel", type=options.count, metavar="N", help="only this panel, counted from 1")
    option("--force", action="store_true", help="run even the lessons that have not changed")
    options.add_exporting(parser, "figures")


def run(arguments: Namespace) -> None:
    from course.export.choosing import ALL, choose, labs_in, listing
    from course.export.figures import export_figures
    from course.folders import current
    from course.parameters import read_settings
    from course.running import Request

    chosen = choose(options.source(arguments), arguments.names)
    lessons = options.translated([current(lesson) for lesson in chosen], arguments)
    choice = dict(zip(lessons, chosen.values(), strict=True))
    labs = [lab for lesson, names in choice.items() for lab in labs_in(lesson, names)]
    values = read_settings(arguments.set, list(choice), labs)
    if arguments.list:
        print(*listing(choice, values), sep="\n")
        return
    size, panel = arguments.size, arguments.panel
    dpi = arguments.dpi or (144 if size in SIZES.values() else Request.dpi)
    if size and size[0] * size[1] * dpi**2 > MOST_PIXELS:
        raise CourseError("That is over 100 million pixels a figure. Lower --dpi or --size.")
    if panel and any(ALL in names for names in choice.values()):
        raise CourseError("--panel needs the names of figures, and not whole lessons. See --list.")
    request = Request(arguments.theme, arguments.format, True, size=size, dpi=dpi, panel=panel)
    out = arguments.out or options.edition(Path("figures"), arguments)
    print("See", export_figures(choice, out, request, values, arguments.jobs, arguments.force))


def _size(text: str) -> tuple[float, float]:
    if text.lower() in SIZES:
        return SIZES[text.lower()]
    with suppress(ValueError):
        width, height = map(float, re.split("[x×]", text.lower()))
        if all(INCHES[0] <= side <= INCHES[1] for side in (width, height)):
            return width, height
    raise ArgumentTypeError(
        f"{text!r} is not slide, half, square, or WIDTHxHEIGHT in inches from {INCHES[0]} to "
        f"{INCHES[1]}, such as 6x4."
    )


def _dpi(text: str) -> int:
    if not (text.isdecimal() and DOTS[0] <= int(text) <= DOTS[1]):
        raise ArgumentTypeError(f"{text!r} is not a whole number from {DOTS[0]} to {DOTS[1]}.")
    return int(text)


def _formats(text: str) -> list[str]:
    formats = sorted({name.strip().lower() for name in text.split(",")})
    for name in formats:
        if name not in FORMATS:
            raise ArgumentTypeError(f"{unknown('format', name, FORMATS)} Use svg, pdf or png.")
    return formats
