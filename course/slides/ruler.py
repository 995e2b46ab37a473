"""Paragraphs as Typst markup, and the room that they take."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from importlib.resources import files

from matplotlib.colors import to_hex

from course.errors import CourseError
from course.slides.blocks import Paragraph
from course.typeset import compiler, find, pdf, preamble, quoted, write_typst

# The widths of columns, in ems.
RUNGS: tuple = (3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13.5, 15, 17, 19, 21, 24, 27, 30)
RUNGS += (31.5, 33, 34, 35.6, 37, 39, 40.3, 42, 44, 50, 61)
INDENT = 1.4  # of each level of a list, in ems


class Ruler:
    """Typst's measurements, in DejaVu Sans. That is wider than the usual fonts of PowerPoint.

    Only the paragraphs that are `shown` are measured.
    """

    def __init__(self, shown: list[Paragraph], notes: Iterable[Paragraph], language: str) -> None:
        self.language = language
        self.preamble = preamble(language, "DejaVu Sans")
        self.preamble += files(__package__).joinpath("slides.typ").read_text(encoding="utf-8")
        everything = list(dict.fromkeys([*shown, *notes]))
        markups = write_typst([[{"t": "Plain", "c": p.inlines}] for p in everything])
        self.markup = {p: m + _code(p) for p, m in zip(everything, markups, strict=True)}
        formulas = [p for p in everything if any(find("Math", p.inlines))]
        # Pandoc leaves a formula that it cannot read between escaped dollar signs.
        self.unset = [p for p in formulas if self.markup[p].count(r"\$") > str(p).count("$")]
        for paragraph in self._refused(formulas):
            self.markup[paragraph] = f"#{quoted(str(paragraph))}"
            self.unset.append(paragraph)
        source = self.preamble + f"#let rungs = {RUNGS}\n"
        source += "".join(f"#gauge([{self.markup[p]}\n], rungs)\n" for p in shown)
        with compiler(source) as document:
            measured = json.loads(document.query("metadata", field="value"))
        self._ems = dict(zip(shown, measured, strict=True))

    def width(self, paragraph: Paragraph) -> float:
        """Return the width of `paragraph` on one line, in ems."""
        return self._ems[paragraph][0]

    def height(self, paragraph: Paragraph, size: float, width: float = 1e9) -> float:
        """Return the height in points at the type `size`, in a column `width` points wide."""
        whole, *heights = self._ems[paragraph]
        room = width / size - paragraph.level * INDENT
        rung = min(max(bisect_right(RUNGS, room), 1), len(heights)) - 1
        return size * max(heights[-1 if whole <= room else rung], 1.3)

    def _refused(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        try:
            pdf(self.preamble + "".join(f"#let _ = [{self.markup[p]}\n]\n" for p in paragraphs))
        except CourseError:
            return [p for p in paragraphs if len(paragraphs) == 1 or self._refused([p])]
        return []


def color(name: str | tuple) -> str:
    """Return a colour of the theme, for Typst."""
    return f'rgb("{to_hex(name)}")'


def _code(paragraph: Paragraph) -> str:
    return "".join(f"#text({color(c)}, raw({quoted(text)}))" for text, c in paragraph.tokens)
