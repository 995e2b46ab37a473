"""Check an answer against a worked solution, and recognise the usual mistakes.

An exercise is its solution, as a function. Each usual mistake is a function too, or a wrong value:
an answer that behaves like one of them gets that mistake's message.
"""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from course.common.comparing import agree, parts_of
from helpers.language import _
from helpers.lesson import source_of

Cases = Callable[[np.random.Generator], Iterable[tuple]]
Judge = Callable[..., str]
LONGEST = 12  # results that a message lists
MARKS = {"untouched": "○", "right": "✔", "mistake": "✘", "wrong": "✘"}


@dataclass
class Exercise:
    """One exercise. `exercise` makes it from its solution, and explains the fields.

    If the parts may be listed in an `other_order`, that gives the place of each part in it.
    """

    solution: Callable
    hint: str
    working: str
    cases: Cases | None = None
    tolerance: float = 1e-6
    parts: Sequence[str] = ()
    judge: Judge | None = None
    other_order: Sequence[int] = ()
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
        if self.other_order:
            answer = max(self._readings(answer), key=self._likeness)
        try:
            results = self._results(answer if self.cases else lambda: answer)
        except Exception as error:  # whatever a student's code does, the lesson carries on
            message = _("Your function stopped with {error}.")
            return Feedback(self, "wrong", message.format(error=_brief(error)))
        if all(result is ... for result in results):
            return Feedback(self, "untouched", _("Not attempted yet."))
        expected = self._results(self.solution)
        runs = all(map(_same_form, results, expected))
        faults = [
            self._fault(*case) for case in zip(self._inputs(), results, expected, strict=True)
        ]
        if not any(faults):
            return Feedback(self, "right", _("That is right."), runs=True)
        for wrong, message in self.mistakes:
            if agree(results, self._results(wrong), self.tolerance):
                return Feedback(self, "mistake", _(message), runs)
        return Feedback(self, "wrong", next(filter(None, faults)), runs)

    def folds(self) -> tuple[str, str]:
        """Return the hint and the worked solution, as Markdown in the language of the lesson."""
        code = f"\n\n```python\n{source_of(self.solution)}```" if self.cases else ""
        return _(self.hint), _(self.working) + code

    def page(self, verdict: str) -> str:
        """Return the Markdown that a notebook shows for `verdict`."""
        return verdict + "".join(
            f"\n\n<details><summary>{title}</summary>\n\n{text}\n\n</details>"
            for title, text in zip((_("Hint"), _("Worked solution")), self.folds(), strict=True)
        )

    def _readings(self, answer: Any) -> list:
        """Return each way of taking `answer`, with its parts in the order of the solution's."""
        parts = parts_of(answer, len(self.other_order))
        if not parts or isinstance(answer, Mapping):
            return [answer]
        return [[parts[place] for place in self.other_order], parts]

    def _likeness(self, reading: Any) -> tuple[bool, int]:
        """Rank a reading: a known answer comes first, and then one with more parts right."""
        wanted = self.solution()
        known = [wanted, *(wrong() for wrong, _message in self.mistakes)]
        pairs = zip(parts_of(reading, len(wanted)) or (), wanted, strict=False)
        return (
            any(agree(reading, answer, self.tolerance) for answer in known),
            sum(agree(*pair, self.tolerance) for pair in pairs),
        )

    def _inputs(self) -> list[tuple]:
        return list(self.cases(np.random.default_rng(2718))) if self.cases else [()]

    def _results(self, function: Callable) -> list:
        with np.errstate(all="ignore"):  # an overflow gets a message of its own
            return [function(*deepcopy(arguments)) for arguments in self._inputs()]

    def _fault(self, arguments: tuple, given: Any, wanted: Any) -> str:
        """Say what is off in one result, or return "" if it is right."""
        if isinstance(given, Mapping) and self.parts and given.keys() == set(self.parts):
            given = [given[name] for name in self.parts]
        if agree(given, wanted, self.tolerance):
            return ""
        if self.cases and given is None:
            return _("Your function returns nothing. Is `return` missing?")
        if self.judge:
            with suppress(TypeError, ValueError, IndexError, KeyError, AttributeError):  # no form
                return self.judge(given, *deepcopy(arguments))
        if agree(given, wanted, self.tolerance, places=1):
            return _("That is right as far as it goes. Give more digits.")
        if getattr(wanted, "shape", ()) >= (LONGEST,) and _same_form(given, wanted):
            return self._wrong_entries(np.asarray(given), wanted)
        sentences = [self._wrong_parts(given, wanted)]
        if self.cases:
            message = _("For the input {input} it gives {given}, and should give {wanted}.")
            shown = {"input": _brief(arguments), "given": _brief(given), "wanted": _brief(wanted)}
            sentences.append(message.format(**shown))
        else:
            sentences.append(
                _("That is not it yet, and not one of the usual slips. Open the hint.")
            )
        return " ".join(filter(None, sentences))

    def _wrong_entries(self, given: np.ndarray, wanted: np.ndarray) -> str:
        off = [i for i in range(len(wanted)) if not agree(given[i], wanted[i], self.tolerance)] or [
            0
        ]
        message = _(
            "{count} of {total} results are off. The first is {given}, and should be {wanted}."
        )
        first = {"given": _brief(given[off[0]]), "wanted": _brief(wanted[off[0]])}
        return message.format(count=len(off), total=len(wanted), **first)

    def _wrong_parts(self, given: Any, wanted: Any) -> str:
        if not (self.parts or isinstance(wanted, list | tuple)):
            return ""
        numbered = [_("part {number}").format(number=n + 1) for n in range(len(wanted))]
        names = [_(name) for name in self.parts] or numbered
        parts = parts_of(given, len(wanted))
        if parts is None:
            return _("The answer has these parts: {names}.").format(names=", ".join(names))
        verdicts = [agree(*pair, self.tolerance) for pair in zip(parts, wanted, strict=True)]
        right, off = (
            ", ".join(
                name for name, verdict in zip(names, verdicts, strict=True) if verdict == kind
            )
            for kind in (True, False)
        )
        return (_("Right: {right}. Off: {off}.") if right else _("Off: {off}.")).format(
            right=right, off=off
        )


def exercise(
    *,
    hint: str,
    working: str,
    cases: Cases | None = None,
    tolerance: float = 1e-6,
    parts: Sequence[str] = (),
    judge: Judge | None = None,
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
    parts : names, optional
        For an answer in several parts, so that the feedback can say which is off.
    judge : function of the student's result and then the case's arguments, optional
        For an exercise with many right answers. It is asked about any that is not the solution's,
        and returns what is off, or "" to accept it.
    """
    return lambda solution: Exercise(solution, hint, working, cases, tolerance, parts, judge)


@dataclass(repr=False)
class Feedback:
    """The verdict on an answer. A notebook shows it with the hint and the solution folded.

    `runs` tells whether the answer, right or not, gives finite results of the right shapes: a cell
    can then go on to draw what the student's own code does.
    """

    exercise: Exercise
    verdict: Literal["untouched", "right", "mistake", "wrong"]
    message: str
    runs: bool = False

    def __repr__(self) -> str:
        return f"{MARKS[self.verdict]} {self.message}"

    def _repr_markdown_(self) -> str:
        return self.exercise.page(repr(self))


def _same_form(given: Any, wanted: Any) -> bool:
    if isinstance(wanted, tuple):
        whole = isinstance(given, tuple | list) and len(given) == len(wanted)
        return whole and all(map(_same_form, given, wanted))
    with suppress(TypeError, ValueError):
        given, wanted = np.asarray(given), np.asarray(wanted)
        if wanted.dtype.kind in "OU":  # labels, of which a plot needs known ones
            return given.shape == wanted.shape and set(given.flat) <= set(wanted.flat)
        if wanted.dtype.kind == "i" and (given % 1 != 0).any():  # scores in place of classes
            return False
        return given.shape == wanted.shape and bool(np.isfinite(given).all())
    return False


def _brief(value: Any) -> str:
    with np.printoptions(precision=6, suppress=True, threshold=LONGEST, edgeitems=2, legacy="1.25"):
        text = textwrap.shorten(repr(value), 240, placeholder=" ...")
    return "`" + text.replace("`", "'") + "`"  # as code, so that nothing in it becomes markup
