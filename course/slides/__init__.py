"""`course slides`: each lesson as a lecture, in PowerPoint or PDF.

`outline` puts the `parts` of each cell on slides, `layout` places them with Typst's `ruler`, and
`powerpoint` or `pdf` writes the resulting `deck`.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from course.cells import parameters_of
from course.files import Folder
from course.notebook import Lesson, published_editions
from course.running import Request, run_lessons
from course.slides.deck import make_deck
from course.slides.pdf import handout_pdf, slides_pdf
from course.slides.powerpoint import powerpoint
from course.slides.template import Template
from helpers.plots.theme import use_theme

ENDINGS = (".pptx", ".pdf", "-handout.pdf")


def export_slides(
    lessons: Sequence[Lesson],
    out: Path,
    theme: str,
    values: Mapping[str, str],
    jobs: int | None = None,
    full: bool = False,
    format: str = "pptx",
    template: Path | None = None,
) -> None:
    """Run `lessons` with the parameters `values`, and write their decks into `out`."""

    def write(lesson: Lesson, notebook: NotebookNode) -> str:
        deck = make_deck(notebook, lesson.path, full, frames)
        name = lesson.name + "-full" * full
        if format == "pptx":
            files = {f"{name}.pptx": powerpoint(deck, Template(template))}
        else:
            files = {f"{name}.pdf": slides_pdf(deck), f"{name}-handout.pdf": handout_pdf(deck)}
        for file, content in files.items():
            folder.write(file, content)
        written = f"{len(deck.pages)} slides in {', '.join(str(out / file) for file in files)}"
        others = {f"{name}{end}" for end in ENDINGS} & folder.written.keys() - files.keys()
        older = [
            f"{file} is from an earlier export." for file in sorted(filter(folder.is_ours, others))
        ]
        return "\n  ".join([written, *deck.faults, *older, *_outdated_words(lesson, notebook)])

    use_theme(theme)
    frames = Template(template).frames  # a bad template is refused before any lesson runs
    with Folder(out) as folder:
        run_lessons(lessons, write, values, dict.fromkeys(lessons, Request(theme, labs=True)), jobs)


def _outdated_words(lesson: Lesson, notebook: NotebookNode) -> Iterator[str]:
    usual = [parameters_of(edition) for edition in published_editions(lesson.path.name)]
    now = parameters_of(notebook).items() if usual else ()
    if changed := [name for name, value in now if all(one.get(name) != value for one in usual)]:
        yield (
            f"The figures follow your {', '.join(changed)}, but the words on the slides describe "
            "the default run. Check them."
        )
