"""The pages around the lessons: home, the gallery, the reference and the manual."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from course.locations import NOTEBOOKS, ROOT
from course.notebook import Lesson
from course.site.building import MODEL_TRANSLATED
from course.site.chapter import Chapter, Shown
from course.site.markup import blocks, html, language_option, relinked
from course.site.repository import Repository
from course.site.run_page import run_page
from helpers import language
from helpers.datasets import DATA
from helpers.language import _

TITLE_PICTURE = "softmax-training"


def sources(
    notebooks: Mapping[Lesson, NotebookNode],
    gifs: Mapping[Lesson, Mapping[str, bytes]],
    recorded: Mapping[Lesson, Mapping[str, bytes]],
    wheel: str | None,
    repository: Repository | None,
) -> dict[str, bytes]:
    """Return Sphinx's sources, laid out as the repository is so that the same links work."""
    documents = _documents()
    folders = {NOTEBOOKS, *(lesson.path.parent.resolve() for lesson in notebooks)}
    pages = {folder / lesson.path.name for folder in folders for lesson in notebooks}
    pages.update(documents)
    chapters = [
        Chapter(lesson, ran, gifs[lesson], pages, repository, recorded[lesson])
        for lesson, ran in notebooks.items()
    ]
    manual = {
        path.relative_to(ROOT).as_posix(): relinked(
            path.read_text(encoding="utf-8"), path.parent, pages
        )
        for path in documents
    }
    texts = manual | {
        "index.md": _home(chapters, manual),
        "run.md": run_page(wheel, repository),
        "gallery.md": _gallery(chapters),
        "reference.md": _reference(),
    }
    files = {name: file for chapter in chapters for name, file in chapter.files.items()}
    return files | {name: text.encode() for name, text in texts.items()}


def _documents() -> list[Path]:
    """Return the pages of the manual, from installing to contributing. A wheel has no docs/."""
    paths = [*sorted(ROOT.glob("docs/*.md")), DATA / "README.md"]
    return sorted(paths, key=lambda path: (path.stem != "install", path.stem == "contributing"))


def _home(everything: Sequence[Chapter], manual: Iterable[str]) -> str:
    chapters = [chapter for chapter in everything if not chapter.is_reference] or everything
    references = [chapter.page for chapter in everything if chapter not in chapters]
    figures = [figure for chapter in chapters for figure in chapter.figures]
    picture = _preferred(figures, {TITLE_PICTURE})
    covers = [(chapter, _preferred(chapter.figures, chapter.covers)) for chapter in chapters]
    return blocks(
        "# Drawing the Line",
        _(
            "**How does a machine learn to tell one kind of thing from another?** This course "
            "answers with pictures, algebra and short Python code, from naive Bayes and the "
            "perceptron to a neural network. Every derivation is written out and then checked, "
            "and every model is built from scratch."
        ),
        html("button", f"{chapters[0].page}.html", _("Start the first lesson")),
        html("figure", picture, "") if picture else "",
        _(
            "You need some Python, vectors and first-year calculus. The lessons accompany chapter "
            "5 of Masahiro Araki's 『フリーソフトではじめる機械学習入門』 (2nd edition), "
            "and can be followed without the book."
        ),
        f"> {_(MODEL_TRANSLATED)}" * (language.current != "en"),
        "## " + _("Lessons"),
        html("lessons", covers),
        "## " + _("Run the lessons yourself"),
        _(
            "Here you can read everything, and check your answers to the exercises that ask for "
            "numbers. In Jupyter you can also change the code, and try your own data."
        ),
        html("button", "run.html", _("How to run it")),
        _contents(_("Lessons"), [chapter.page for chapter in chapters]),
        _contents(_("Look up"), ["run", *references, "gallery", "reference"]),
        _contents(_("Manual"), manual),
    )


def _gallery(chapters: Sequence[Chapter]) -> str:
    return blocks(
        "# " + _("Figure gallery"),
        _(
            "Choose a figure to see it in its lesson. `course figures NAME` writes it as PNG, SVG "
            "or PDF for your own slides."
        ).replace("NAME`", f"NAME{language_option()}`"),
        *(f"## {one.title}\n\n{html('gallery', one)}" for one in chapters if one.figures),
    )


def _reference() -> str:
    return blocks(
        "# " + _("The helpers package"),
        _("Each of these names is imported with `from helpers import NAME`."),
        "```{eval-rst}\n.. automodule:: helpers\n```",
    )


def _preferred(figures: Sequence[Shown], names: set[str]) -> Shown | None:
    return min(figures, key=lambda figure: figure.name not in names, default=None)


def _contents(caption: str, pages: Iterable[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])
