"""Where the prose of lessons 03 and 04 quotes a seeded run, it quotes what the cells print.

nbval ties the stored output to the code, and these tests tie the prose to the stored output.
"""

import re
from functools import cache

import nbformat
import pytest

from course.locations import NOTEBOOKS

# The lesson, a sentence of its prose, and the printed text. Each # stands for a number.
QUOTED = [
    ("03", "After # updates every point", "# updates in 28 steps"),
    ("03", "One pass gets #% right", "Accuracy after one pass: [0.# "),
    ("03", "takes # epochs and # updates", "After epoch #: # updates"),
    ("03", "stop at #%, while the pocket's line gets #%", "weights: #% Accuracy of the pocket: #%"),
    ("04", "The run takes # updates in # steps", "# updates in # steps"),
    ("04", "A dot product is about #, so", "two samples: #"),
    ("04", "final length of #", "length of w: #"),
    ("04", "The # additions and # subtractions", "added: # Negative samples subtracted: #"),
    ("04", "(-#.#, #.#)$ is long enough", "w1 = -#.#, w2 = #.#"),
    ("04", "the wedge closes at # updates", "bound = #"),
    ("04", "than that: # updates in # steps", "# updates in # steps"),
    ("04", "from # to #.", "bound = # Centred: R = 1.8298, γ = 0.12087, bound = #"),
]


@cache
def prose_and_output(number):
    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = [each.get("text") or each["data"].get("text/plain", "") for each in outputs]
    return [" ".join(" ".join(texts).split()) for texts in (prose, printed)]


def numbers_in(text, template):
    return re.findall(re.escape(template).replace(r"\#", r"(\d[\d,]*)"), text)


@pytest.mark.parametrize(("lesson", "sentence", "line"), QUOTED)
def test_the_prose_quotes_the_output(lesson, sentence, line):
    prose, printed = prose_and_output(lesson)
    (quoted,) = numbers_in(prose, sentence)
    assert quoted in numbers_in(printed, line)


def test_the_typical_raw_run_needs_over_two_hundred_times_the_updates():
    prose, printed = prose_and_output("04")
    (_, raw), (_, centred) = numbers_in(printed, " updates # # ")
    assert "over two hundred times" in prose
    assert 200 < int(raw) / int(centred) < 300
