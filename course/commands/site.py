"""Build the course as a website, in English and Japanese."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course.commands import options


def add_options(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("--out", type=options.path, default=Path("site"), metavar="DIR", help="default: site")
    options.add_running(parser)


def run(arguments: Namespace) -> None:
    modules = ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")
    options.require(modules, "The site needs", "site")
    from course.site import export_site

    print("See", export_site(options.chosen_lessons(arguments), arguments.out, arguments.jobs))
