"""Exercises that are worked on paper, and that can be set again with other numbers.

Such an exercise is a function from its numbers to its answer and the usual wrong answers. The
numbers in the lesson are the published ones; a seed draws others.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count, product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from course.common.exercise import Exercise, Judge
from course.common.statements import statement
from course.common.templates import fill
from helpers.language import _

Numbers = dict[str, Any]
ROUNDING = 0.0005  # which the checker allows, whatever the tolerance
APART = 3  # tolerances between any two of the answer and the wrong answers
PATIENCE = 2000  # draws without a new fair one, after which there are taken to be no more


class Worked(NamedTuple):
    """An exercise worked out for some numbers."""

    answer: Any
    mistakes: Mapping[str, Any]  # what to say, and the wrong answer to say it to
    steps: Mapping[str, Any]  # the values of the fields in the texts
    fair: bool = True  # False for numbers that make it trivial, or harder than the rest
    judge: Judge | None = None


@dataclass(frozen=True)
class Recipe:
    """What stays the same whatever the numbers. `by_hand` explains the parts."""

    work: Callable[..., Worked]
    published: Numbers
    draw: Callable[[Random], Numbers]
    formulas: Sequence[str]
    hint: str
    working: str
    setting: str = ""
    afterword: str = ""
    tolerance: float = 1e-6
    parts: Sequence[str] = ()
    other_order: Sequence[int] = ()
    blanks: Sequence[str] = ()

    @property
    def topic(self) -> str:
        """The name of its lesson's folder."""
        return self.work.__module__.split(".")[-2]

    @property
    def name(self) -> str:
        """Its name in the lesson's `exercises`."""
        return self.work.__name__

    def posed(self, numbers: Numbers) -> "ByHand":
        """Return the exercise with `numbers`."""
        worked = self.work(**numbers)
        task = ByHand(
            lambda: worked.answer,
            self.hint,
            self.working,
            tolerance=self.tolerance,
            parts=self.parts,
            judge=worked.judge,
            other_order=self.other_order,
            recipe=self,
            numbers=numbers,
            worked=worked,
        )
        for message, wrong in worked.mistakes.items():
            task.wrong_value(wrong, message)
        return task


@dataclass(kw_only=True, repr=False)
class ByHand(Exercise):
    """An exercise with one choice of its numbers. `another` gives it with others."""

    recipe: Recipe
    numbers: Numbers
    worked: Worked

    def another(self, number: int = 1) -> "ByHand":
        """Return this exercise with other numbers. The same `number` always gives the same ones."""
        if not isinstance(number, int | np.integer):
            raise TypeError(_("Give another() a whole number, and give check() your answer."))
        return next(self.draws(f"practice {number}"))

    def draws(self, seed: str) -> Iterator["ByHand"]:
        """Yield it with fair numbers, without end. None come twice while there are new ones."""
        recipe = self.recipe
        random = Random(f"{recipe.topic} {recipe.name} {seed}")
        for _round in count():
            seen, misses, found = {repr(recipe.published)}, 0, False
            while misses < PATIENCE:
                numbers = recipe.draw(random)
                misses += 1
                if repr(numbers) not in seen:
                    seen.add(repr(numbers))
                    if (task := recipe.posed(numbers)).is_fair():
                        misses, found = 0, True
                        yield task
            if not found:
                raise ValueError(f"{recipe.name} draws no fair numbers.")

    def is_fair(self) -> bool:
        """Tell whether the numbers suit, and no mistake could pass for the answer or another."""
        if not (self.worked.fair and self.mistakes):
            return bool(self.worked.fair)
        answers = map(self._readings, [self.worked.answer, *self.worked.mistakes.values()])
        gap = APART * max(self.tolerance, ROUNDING)
        return all(
            np.abs(np.subtract(one, other)).max() > gap
            for pair in combinations(answers, 2)
            for one, other in product(*pair)
        )

    def statement(self) -> str:
        """Return what is asked, as Markdown that needs no lesson around it."""
        recipe = self.recipe
        published = recipe.work(**recipe.published).steps
        formulas = {fill(f, published): fill(f, self.worked.steps) for f in recipe.formulas}
        asked = statement(recipe.topic, recipe.name, formulas)
        return f"{self.worded(recipe.setting)}\n\n{asked}".strip()

    def worded(self, text: str) -> str:
        """Return one of its texts in the language of the lesson, and with its numbers."""
        return fill(_(text), self.worked.steps)

    def page(self, verdict: str) -> str:
        if self.numbers != self.recipe.published:
            return f"{self._repr_markdown_()}\n\n{super().page(verdict)}"
        offer = _("For other numbers, run `{call}` in a new cell. Then try 2, 3 and so on.")
        call = f"exercises.{self.recipe.name}.another(1).check(...)"
        return f"{super().page(verdict)}\n\n{offer.format(call=call)}"

    def folds(self) -> tuple[str, str]:
        texts = [self.working, self.recipe.afterword * (self.numbers == self.recipe.published)]
        return self.worded(self.hint), "\n\n".join(map(self.worded, texts)).strip()

    def __repr__(self) -> str:
        return self.statement()

    def _repr_markdown_(self) -> str:
        if not self.parts:
            return self.statement()
        form = _("The answer has these parts: {names}.").format(names=", ".join(map(_, self.parts)))
        return f"{self.statement()}\n\n{form}"


def by_hand(**recipe: Any) -> Callable[[Callable[..., Worked]], ByHand]:
    """Make an exercise of the function that this decorates, which works it out from its numbers.

    Parameters
    ----------
    published : dict
        The function's arguments in the lesson.
    draw : function of a `random.Random`
        Returns other arguments. Unfair ones are drawn again.
    formulas : templates
        Each formula of the lesson's statement that holds a number, without its dollar signs.
    hint, working : templates
        As for `exercise`. `course.common.templates` describes their fields.
    setting : template, optional
        What the statement takes from the lesson around it, and a paper must therefore say.
    afterword : template, optional
        The end of the working for the published numbers, on what else the lesson asks.
    tolerance, parts, other_order : optional
        As in `Exercise`.
    blanks : Markdown, optional
        What a paper calls the parts, if not `parts`.
    """
    return lambda work: Recipe(work, **recipe).posed(recipe["published"])


def signed(random: Random, sizes: Sequence[float]) -> Any:
    """Draw one of `sizes`, with either sign."""
    return random.choice(sizes) * random.choice((1, -1))
