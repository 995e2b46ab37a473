"""Every solution passes, each named mistake gets its own message, and odd answers do no harm."""

from collections import Counter
from fractions import Fraction
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

from course.common.exercise import Exercise, exercise
from course.locations import MATERIAL

EXERCISES = {
    f"{path.parent.name}.{name}": value
    for path in sorted(MATERIAL.glob("*/exercises.py"))
    for name, value in vars(import_module(f"course.lessons.{path.parent.name}.exercises")).items()
    if isinstance(value, Exercise)
}
each_exercise = pytest.mark.parametrize("task", EXERCISES.values(), ids=list(EXERCISES))


def as_answer(task, function):
    return function if task.cases else function()


@each_exercise
def test_the_solution_passes(task):
    assert task.check(as_answer(task, task.solution)).verdict == "right"


@each_exercise
def test_each_mistake_gets_its_own_message(task):
    assert len({message for _wrong, message in task.mistakes}) == len(task.mistakes)
    assert task.mistakes or task.judge  # which has messages of its own
    for wrong, message in task.mistakes:
        feedback = task.check(as_answer(task, wrong))
        assert (feedback.verdict, feedback.message) == ("mistake", message)


@each_exercise
def test_an_untouched_exercise_says_so_and_offers_help(task):
    feedback = task.check(as_answer(task, lambda *arguments: ...))
    assert feedback.verdict == "untouched"
    assert feedback._repr_markdown_().count("<details>") == 2


@each_exercise
@pytest.mark.parametrize("nonsense", [None, "?", -12345.678, [[1], [2, 3]], {}])
def test_nonsense_is_never_right_and_never_raises(task, nonsense):
    assert task.check(as_answer(task, lambda *arguments: nonsense)).verdict != "right"


@exercise(hint="Add.", working="Twice is x + x.", cases=lambda rng: [(rng.normal(size=2),)])
def double(x):
    return x + x


def test_an_answer_may_change_its_input():
    assert double.check(lambda x: np.multiply(x, 2, out=x)).verdict == "right"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x: x[5], "IndexError"),
        (lambda x: None, "`return` missing"),
        (lambda x: 3 * x, "should give"),
        (lambda x: np.outer(2 * x, [1, 1]), "should give"),
        (4.0, "without brackets"),
    ],
)
def test_an_unforeseen_answer_is_described(answer, words):
    assert words in double.check(answer).message


def test_the_worked_solution_shows_the_code_that_checks():
    assert "```python\ndef double(x):\n    return x + x\n```" in double.check(...)._repr_markdown_()


@exercise(hint="", working="", tolerance=0.005, parts=("w", "b"))
def line():
    return 8 / 3, -0.2


@exercise(hint="", working="", cases=lambda rng: [([2, 2, 0],)])
def votes(winners):
    return np.bincount(winners)


@pytest.mark.parametrize(
    ("task", "answer"),
    [
        (double, lambda x: (2 * x).round(3)),
        (double, lambda x: [round(2 * value, 4) for value in x]),
        (double, lambda x: pd.Series(2 * x, index=["a", "b"])),
        (double, lambda x: (2 * x)[None]),
        (line, [[[2.667]], -0.2]),
        (line, (np.array([2.67]), -0.2)),
        (line, np.array([[8 / 3, -0.2]])),
        (line, {"w": Fraction(8, 3), "b": -0.2}),
        (line, {"b": -0.2, "w": 2.667}),
        (votes, Counter),
    ],
)
def test_a_right_answer_is_right_in_any_form(task, answer):
    assert task.check(answer).verdict == "right"


@pytest.mark.parametrize(
    ("answer", "words"),
    [((2.7, -0.2), "more digits"), ((2.67, 0.2), "Right: w. Off: b."), (2.67, "parts: w, b.")],
)
def test_the_feedback_says_which_part_is_off(answer, words):
    feedback = line.check(answer)
    assert feedback.verdict == "wrong" and words in feedback.message


def test_a_judge_accepts_other_right_answers():
    @exercise(
        hint="", working="", cases=lambda rng: [(9,)], judge=lambda r, n: "No." * (r * r != n)
    )
    def root(n):
        return n**0.5

    answers = [root.check(lambda n, r=r: r) for r in (-3, 2, "?")]
    assert [(a.verdict, a.runs) for a in answers] == [
        ("right", True),
        ("wrong", True),
        ("wrong", False),
    ]


def test_a_long_answer_is_counted_and_not_listed():
    @exercise(hint="", working="", cases=lambda rng: [(np.arange(100),)])
    def parity(numbers):
        return numbers % 2

    feedback = parity.check(lambda numbers: numbers % 2 * (numbers < 90))
    assert feedback.message == "5 of 100 results are off. The first is `0`, and should be `1`."
