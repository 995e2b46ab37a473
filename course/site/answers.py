"""Exercises on a page: a box for those that ask for numbers, and a way out for the others.

The notebook's own checker is asked here what it says to each kind of answer. static/answers.js
only reads the numbers that a reader types, and finds which kind they are.
"""

import re
from collections.abc import Sequence
from copy import copy
from importlib import import_module
from itertools import permutations, product
from numbers import Real
from typing import Any

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_output

from course.common.comparing import FEWEST_PLACES, MOST_PLACES
from course.common.exercise import MARKS, Exercise
from course.site.markup import html
from helpers.language import _

IMPORT = re.compile(r"^from (course\.lessons\.\w+) import [^\n]*\bexercises\b", re.MULTILINE)
CHECK = re.compile(r"\bexercises\.(\w+)\.check\(")
UNTOUCHED = re.compile(rf"^{MARKS['untouched']}.*\n*")
FAR = 1e9  # added to a number to make it wrong
MOST_PARTS = 6  # as every order of them, and every choice of wrong ones, is tried


def add_boxes(notebook: NotebookNode, ways_to_run: str) -> None:
    """Put a box, or else `ways_to_run`, where each exercise says that it is not attempted yet."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    imported = IMPORT.search("\n".join(cell.source for cell in cells))
    for cell in cells:
        if not (imported and (check := CHECK.search(cell.source))):
            continue
        task = getattr(import_module(f"{imported[1]}.exercises"), check[1], None)
        shown = (task and box(task)) or html("note", _elsewhere(task)) + ways_to_run
        position = len(cell.outputs)
        for number, output in enumerate(cell.outputs):
            if UNTOUCHED.match(text := output.get("data", {}).get("text/markdown", "")):
                output.data["text/markdown"], position = UNTOUCHED.sub("", text), number
        cell.outputs.insert(position, new_output("display_data", {"text/markdown": shown}))


def box(task: Exercise) -> str:
    """Return the form that checks an answer, or "" if it takes Python to do that."""
    key = None if task.cases else _key(task)
    return html("answer", key, _("Your answer"), _("Check")) if key else ""


def _elsewhere(task: Exercise | None) -> str:
    if task and task.cases:
        return _("This exercise asks for code. Write it in the notebook, which checks it.")
    return _("It takes Python to check this answer. Give it in the notebook.")


def _key(task: Exercise) -> dict[str, Any] | None:
    """Return the answers that `task` knows, and what it says to those that it does not."""
    solution = task.solution()
    wanted = _numbers(solution)
    if not 0 < len(wanted) <= MOST_PARTS:
        return None
    plain = copy(task)
    vars(plain).update(mistakes=[], judge=None, other_order=())

    def said(checker: Exercise, numbers: Sequence[float]) -> str:
        return repr(checker.check(list(numbers) if np.iterable(solution) else numbers[0]))

    # A judge may accept the same numbers in another order. One with more to say is a program.
    far = [number + FAR for number in wanted]
    if task.judge and said(task, far) != said(plain, far):
        return None
    right, orders = said(task, wanted), permutations(wanted) if task.judge else [tuple(wanted)]
    return {
        "parts": [re.sub("[$`_]", "", _(name)) for name in task.parts],
        "tolerance": task.tolerance,
        "places": [FEWEST_PLACES, MOST_PLACES],
        "otherOrder": list(task.other_order),
        "right": [order for order in orders if said(task, order) == right],
        "mistakes": [
            (_numbers(wrong()), f"{MARKS['mistake']} {_(message)}")
            for wrong, message in task.mistakes
        ],
        "byWrongParts": {
            "".join(map(str, off)): said(plain, np.where(off, far, wanted).tolist())
            for off in product((0, 1), repeat=len(wanted))
        },
        "miscounted": repr(plain.check([*far, FAR])) if len(wanted) > 1 else "",
        "rough": f"{MARKS['wrong']} " + _("That is right as far as it goes. Give more digits."),
        "unread": _("Type only numbers, such as -0.25 or 2/3, with commas between them.")
        if len(wanted) > 1
        else _("Type one number, such as -0.25 or 2/3."),
    }


def _numbers(value: Any) -> list[float]:
    """Return a number, or a row of numbers, as a list. Anything else gives an empty one."""
    parts = list(value) if isinstance(value, list | tuple) else [value]
    return [float(part) for part in parts] if all(isinstance(p, Real) for p in parts) else []
