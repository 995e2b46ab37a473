"""Check an answer against a worked solution, and recognise the usual mistakes.

An exercise is its solution, as a function. Each usual mistake is a function too, or a wrong value:
an answer that behaves like one of them gets that mistake's message.
"""

import textwrap
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from helpers.language import _
from helpers.lesson import source_of

Cases = Callable[[np.random.Generator], Iterable[tuple]]
MARKS = {"untouched": "○", "right": "✔", "mistake": "✘", "wrong": "✘"}


@dataclass
class Exercise:
    """One exercise. `exercise` makes it from its solution."""

    solution: Callable
    hint: str
    working: str
    cases: Cases | None = None
    tolerance: float = 1e-6
    mistakes: list[tuple[Callable, str]] = field(default_factory=list)

    def mistake(self, message: str) -> Callable[[Callable], Callable]:
        """Register a wrong solution, and what to tell a student whose answer behaves like it."""

        def register(wrong: Callable) -> Callable:
            self.mistakes.append((wrong, message))
            return wrong

        return register

    def wrong_value(self, value: Any, message: str) -> None:
        """Register a wrong answer to an exercise that asks for a value, and what to say to it."""
        self.mistakes.append((lambda: value, message))

    def check(self, answer: Any) -> "Feedback":
        """Check your answer: a function if the exercise asks for one, and otherwise a value."""
        if answer is ...:
            return Feedback(self, "untouched", _("Not attempted yet."))
        if self.cases and not callable(answer):
            message = _("Pass the function itself to check, without brackets after its name.")
            return Feedback(self, "wrong", message)
        try:
            results = self._results(answer if self.cases else lambda: answer)
        except Exception as error:  # whatever a student's code does, the lesson carries on
            message = _("Your function stopped with {error}.")
            return Feedback(self, "wrong", message.format(error=_brief(error)))
        if all(result is ... for result in results):
            return Feedback(self, "untouched", _("Not attempted yet."))
        expected = self._results(self.solution)
        if self._agree(results, expected):
            return Feedback(self, "right", _("That is right."))
        for wrong, message in self.mistakes:
            if self._agree(results, self._results(wrong)):
                return Feedback(self, "mistake", _(message))
        return Feedback(self, "wrong", self._difference(results, expected))

    def _inputs(self) -> list[tuple]:
        return list(self.cases(np.random.default_rng(2718))) if self.cases else [()]

    def _results(self, function: Callable) -> list:
        with np.errstate(all="ignore"):  # an overflow gets a message of its own
            return [function(*deepcopy(arguments)) for arguments in self._inputs()]

    def _agree(self, given: Any, expected: Any) -> bool:
        if isinstance(expected, list | tuple):
            parts = list(given) if np.iterable(given) and not isinstance(given, str) else []
            return len(parts) == len(expected) and all(map(self._agree, parts, expected))
        if isinstance(expected, str):
            return isinstance(given, str) and given.strip().casefold() == expected.casefold()
        if np.asarray(expected).dtype.kind in "OU":
            return np.array_equal(given, expected)
        try:
            numbers = np.asarray(given, dtype=float)
        except (TypeError, ValueError):
            return False
        return (
            given is not None
            and numbers.shape == np.shape(expected)
            and np.allclose(numbers, expected, rtol=1e-6, atol=self.tolerance, equal_nan=True)
        )

    def _difference(self, results: list, expected: list) -> str:
        if not self.cases:
            return _("That is not it yet, and not one of the usual slips. Open the hint.")
        arguments, given, wanted = next(
            case
            for case in zip(self._inputs(), results, expected, strict=True)
            if not self._agree(*case[1:])
        )
        if given is None:
            return _("Your function returns nothing. Is `return` missing?")
        return _("For the input {input} it gives {given}, and should give {wanted}.").format(
            input=_brief(arguments), given=_brief(given), wanted=_brief(wanted)
        )


def exercise(
    *, hint: str, working: str, cases: Cases | None = None, tolerance: float = 1e-6
) -> Callable[[Callable], Exercise]:
    """Make an exercise of the solution that this decorates.

    Parameters
    ----------
    hint, working : str
        Markdown: a nudge, and the reasoning of the worked solution.
    cases : function of a random generator, optional
        Yields the argument tuples on which a student's function is tried. Without it the student
        gives a value, and the solution takes no arguments.
    tolerance : float
        How far a number may be from the solution's.
    """
    return lambda solution: Exercise(solution, hint, working, cases, tolerance)


@dataclass(repr=False)
class Feedback:
    """The verdict on an answer. A notebook shows it with the hint and the solution folded."""

    exercise: Exercise
    verdict: Literal["untouched", "right", "mistake", "wrong"]
    message: str

    def __repr__(self) -> str:
        return f"{MARKS[self.verdict]} {self.message}"

    def _repr_markdown_(self) -> str:
        solution = _(self.exercise.working)
        if self.exercise.cases:
            solution += f"\n\n```python\n{source_of(self.exercise.solution)}```"
        folds = {_("Hint"): _(self.exercise.hint), _("Worked solution"): solution}
        return repr(self) + "".join(
            f"\n\n<details><summary>{title}</summary>\n\n{text}\n\n</details>"
            for title, text in folds.items()
        )


def _brief(value: Any) -> str:
    with np.printoptions(precision=4, suppress=True, threshold=12, edgeitems=2, legacy="1.25"):
        text = textwrap.shorten(repr(value), 240, placeholder=" ...")
    return "`" + text.replace("`", "'") + "`"  # as code, so that nothing in it becomes markup
