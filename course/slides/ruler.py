"""Paragraphs as Typst markup, and the room that they take."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from importlib.resources import files

from matplotlib.colors import to_hex

from course.slides.blocks import Paragraph
from course.typeset import compiler, find, preamble, quoted, write_typst

RUNGS = [round(3 * 1.06**n, 2) for n in range(54)]  # the widths of columns, in ems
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
        gauges = "".join(f"#gauge([{self.markup[p]}\n], {tuple(RUNGS)})\n" for p in shown)
        with compiler(self.preamble + gauges) as document:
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

    def unreadable(self) -> list[str]:
        """Return the formulas that pandoc has left as TeX."""
        return [
            tex
            for paragraph, markup in self.markup.items()
            for _kind, tex in find("Math", paragraph.inlines)
            if markup.count(r"\$") > str(paragraph).count("$") and r"\\" in markup and "\\" in tex
        ]


def color(name: str | tuple) -> str:
    """Return a colour of the theme, for Typst."""
    return f'rgb("{to_hex(name)}")'


def _code(paragraph: Paragraph) -> str:
    return "".join(f"#text({color(c)}, raw({quoted(text)}))" for text, c in paragraph.tokens)
