"""Build the course as a website, in English and Japanese."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from course.commands import options


def add_options(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("--out", type=options.path, default=Path("site"), metavar="DIR", help="default: site")
    option("--repository", metavar="URL", help="the course's, for links to it, Colab and Binder")
    options.add_running(parser)


def run(arguments: Namespace) -> None:
    modules = ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")
    options.require(modules, "The site needs", "site")
    from course.site import export_site
    from course.site.repository import Repository

    repository = Repository.at(arguments.repository) if arguments.repository else None
    lessons = options.chosen_lessons(arguments)
    print("See", export_site(lessons, arguments.out, arguments.jobs, repository))
