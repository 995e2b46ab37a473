"""Print numbered papers of the by-hand exercises, each with its own numbers, and their key."""

import secrets
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from course.commands import options
from course.errors import CourseError
from course.locations import NOTEBOOKS
from helpers import language

MOST_COPIES = 500
MOST_QUESTIONS = 2500  # on all the papers together: Typst needs about 0.8 MB for each
SEED_DIGITS = 15
GUESSABLE = 10**9


def add_options(parser: ArgumentParser) -> None:
    options.add_names(parser)
    option = parser.add_argument
    option("--copies", type=_copies, default=1, metavar="N", help=f"1 (default) to {MOST_COPIES}")
    option("--seed", type=int, metavar="N", help="the same seed, the same papers (default: new)")
    option("--out", type=options.path, metavar="DIR", help="default: worksheets")
    options.add_language(parser)


def run(arguments: Namespace) -> None:
    options.require(("pypandoc", "typst"), "Worksheets need", "slides")
    from course.files import Folder
    from course.notebook import find_lessons
    from course.worksheets.papers import draw_papers, has_questions, questions, set_name
    from course.worksheets.printing import key_pdf, papers_pdf

    lessons = find_lessons(NOTEBOOKS, arguments.names)
    if not arguments.names:
        lessons = list(filter(has_questions, lessons))
    on_each = sum(len(questions(lesson)) for lesson in lessons)
    if on_each * arguments.copies > MOST_QUESTIONS:
        raise CourseError(
            f"With {on_each} questions on a paper, the most is {MOST_QUESTIONS // on_each} copies. "
            "Choose fewer lessons, or print a second set."
        )
    seed = secrets.randbelow(10**SEED_DIGITS) if arguments.seed is None else arguments.seed
    papers = draw_papers(lessons, arguments.copies, seed)
    name = set_name(papers, seed)
    # Another seed or language has other file names, so it cannot replace the key of a printed set.
    chosen = [lesson.name[:2] for lesson in lessons] if arguments.names else ["all"]
    stem = "-".join([*chosen, name, arguments.lang])
    before = language.current
    with Folder(arguments.out or Path("worksheets")) as folder:
        language.use_language(arguments.lang)
        try:
            files = {"key": key_pdf(papers, name, seed), "papers": papers_pdf(papers, name)}
        finally:
            language.use_language(before)
        for kind, content in files.items():
            folder.write(f"{stem}-{kind}.pdf", content)
            print(folder.path / f"{stem}-{kind}.pdf")
    print(f"For the same papers again, give --seed {seed}. The key has it too.")
    if abs(seed) < GUESSABLE:
        print("A student could guess so short a seed. For a test, leave --seed out.")


def _copies(text: str) -> int:
    if (copies := options.count(text)) > MOST_COPIES:
        raise ArgumentTypeError(f"the most is {MOST_COPIES}. For more, print a second set.")
    return copies
