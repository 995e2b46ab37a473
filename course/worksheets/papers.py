"""Which questions stand on which paper."""

from collections.abc import Sequence
from importlib import import_module
from itertools import islice

from course.common.by_hand import ByHand
from course.errors import CourseError
from course.files import digest
from course.notebook import Lesson

Paper = Sequence[ByHand]


def has_questions(lesson: Lesson) -> bool:
    """Tell whether `lesson` has exercises that can take other numbers."""
    return (lesson.material / "by_hand.py").is_file()


def questions(lesson: Lesson) -> list[ByHand]:
    """Return the exercises of `lesson` that can take other numbers."""
    if not has_questions(lesson):
        raise CourseError(f"{lesson.name} has no exercises to work by hand.")
    module = import_module(f"course.lessons.{lesson.material.name}.by_hand")
    return [value for value in vars(module).values() if isinstance(value, ByHand)]


def draw_papers(lessons: Sequence[Lesson], copies: int, seed: int) -> list[Paper]:
    """Return `copies` papers. A question depends only on its exercise, its paper and `seed`."""
    draws = [task.draws(f"papers {seed}") for lesson in lessons for task in questions(lesson)]
    return list(islice(zip(*draws, strict=True), copies))


def set_name(papers: Sequence[Paper], seed: int) -> str:
    """Return a name that matches papers with their key, and does not give the seed away.

    It covers the numbers, in case another release draws others from the same seed.
    """
    return digest(repr([seed, *(task.numbers for task in papers[0])]).encode())[:6].upper()
