"""Which folder of lessons a command works on."""

from pathlib import Path

from course.copies.merging import up_to_date
from course.locations import INSTALLED, NOTEBOOKS, ROOT
from course.notebook import Lesson, language_of, lessons_in
from course.translation.editions import published
from helpers.language import LANGUAGES

HOME_FOLDER = "drawing-the-line-lessons"
CHECKOUT_FOLDER = "my-lessons"  # git ignores it


def lesson_folder(given: Path | None = None) -> Path:
    """Return the user's folder of lessons, which may not exist yet."""
    if given:
        return given.expanduser().resolve()
    if any(Path(lesson.path.name).is_file() for lesson in lessons_in(NOTEBOOKS)):
        return Path.cwd().parent if Path.cwd().name in LANGUAGES else Path.cwd()
    return Path.home() / HOME_FOLDER if INSTALLED else ROOT / CHECKOUT_FOLDER


def current(lesson: Lesson) -> Lesson:
    """Return a user's `lesson` with any corrections that `course lab` has yet to merge into it."""
    original = Lesson(NOTEBOOKS / lesson.path.name)
    if not original.path.exists() or lesson.path.resolve().is_relative_to(NOTEBOOKS):
        return lesson
    language = language_of(lesson.notebook)
    return up_to_date(lesson, published(original, language))
