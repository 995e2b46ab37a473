"""The statement of an exercise, read from its lesson so that it is written only once."""

import json
import re
from collections.abc import Mapping
from functools import cache
from itertools import pairwise

from course.locations import MATERIAL, NOTEBOOKS
from course.translation.phrases import NOTEBOOK
from helpers import language

HEADING = re.compile(r"^#+ .*$", re.MULTILINE)


def statement(topic: str, name: str, formulas: Mapping[str, str]) -> str:
    """Return what the exercise `name` asks, with new `formulas` in place of the published ones.

    That is the first paragraph or list under the last heading above its cell.
    """
    setter = next(
        above for above, cell in pairwise(_cells(topic)) if f"exercises.{name}.check" in cell
    )
    text = HEADING.split(_translated(topic, setter))[-1].strip().partition("\n\n")[0]
    pieces = text.split("$")  # every other piece is a formula
    if missing := set(formulas) - set(pieces[1::2]):
        raise ValueError(f"The statement of {name} in its lesson lacks {sorted(missing)}.")
    pieces[1::2] = [formulas.get(formula, formula) for formula in pieces[1::2]]
    return "$".join(pieces)


def title(topic: str) -> str:
    """Return the number and title of a lesson."""
    return _translated(topic, _cells(topic)[0]).partition("\n")[0].removeprefix("# ")


@cache
def _cells(topic: str) -> list[str]:
    (path,) = NOTEBOOKS.glob(f"[0-9][0-9]_{topic}.ipynb")
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


def _translated(topic: str, cell: str) -> str:
    return language.translations(MATERIAL / topic, language.current).pgettext(NOTEBOOK, cell)
