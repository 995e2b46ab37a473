"""Styled text: how much room it takes, and its DrawingML."""

import math
import unicodedata
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from matplotlib.font_manager import findfont
from PIL import ImageFont
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

LEADING = 1.25  # the height of a line, in ems
INDENT = 1.5  # of each level of a list, in ems
CODE_FONT, CODE_WIDTH = "Courier New", 0.61
# Decks are set in Arial, which may be absent here. Matplotlib's DejaVu Sans is a tenth wider.
REGULAR_WIDTH, BOLD_WIDTH, SCRIPT_WIDTH = 0.92, 1.0, 0.7
COLORS = {
    "ink": MSO_THEME_COLOR.TEXT_1,
    "paper": MSO_THEME_COLOR.BACKGROUND_1,
    "muted": MSO_THEME_COLOR.TEXT_2,
    "panel": MSO_THEME_COLOR.BACKGROUND_2,
    "class0": MSO_THEME_COLOR.ACCENT_1,
    "accent": MSO_THEME_COLOR.ACCENT_2,
    "good": MSO_THEME_COLOR.ACCENT_3,
}


@dataclass(frozen=True)
class Span:
    """A stretch of text in one style. `shift` is 1 for a superscript and -1 for a subscript."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    code: bool = False
    shift: int = 0
    color: str = ""

    def width(self, character: str) -> float:
        """Return the width of one of the span's characters, in ems."""
        if unicodedata.east_asian_width(character) in "WF":
            return 1
        if self.code:
            return CODE_WIDTH
        scale = SCRIPT_WIDTH if self.shift else BOLD_WIDTH if self.bold else REGULAR_WIDTH
        return scale * _width(character)


@dataclass(frozen=True)
class Formula:
    """TeX as a native equation, and as the text and picture that other viewers show instead."""

    spans: list[Span]
    native: Any = None
    tall: bool = False
    png: bytes = b""


@dataclass
class Paragraph:
    """A paragraph, or at `level` 1 or more an item of a list, with "•" or a number as `marker`."""

    parts: list[Span | Formula] = field(default_factory=list)
    level: int = 0
    marker: str | int = ""

    def __str__(self) -> str:
        return "".join(span.text for span in self.spans).strip()

    @property
    def spans(self) -> list[Span]:
        """The text, with formulas spelled out."""
        return [s for x in self.parts for s in (x.spans if isinstance(x, Formula) else [x])]

    def words(self) -> list[float]:
        """Return the width in ems of each piece that stays on one line; a line break is inf."""
        words = [0.0]
        for part in self.parts:
            if isinstance(part, Formula):  # PowerPoint spaces its operators widely
                words[-1] += 1.08 * sum(s.width(c) for s in part.spans for c in s.text)
                continue
            for character in part.text:
                words[-1] += part.width(character)
                if character == "\n":
                    words += [math.inf, 0]
                elif character == " " or unicodedata.east_asian_width(character) in "WF":
                    words.append(0)
        return words

    def height(self, size: float, width: float) -> float:
        """Return the height in points when set at `size` in a column `width` points wide."""
        room, lines, used = max(width / size - self.level * INDENT, 1), 1, 0.0
        for word in self.words():
            if word == math.inf:
                lines, used = lines + 1, 0
            elif used + word <= room:
                used += word
            else:
                lines, used = lines + bool(used) + int(word // room), word % room
        tall = sum(isinstance(part, Formula) and part.tall for part in self.parts)
        return size * (LEADING * lines + 0.45 * min(tall, lines))

    def write(self, target: Any, size: float | None, native: bool = False) -> None:
        """Fill the python-pptx paragraph `target`; formulas are equations if `native`."""
        if self.level and size:
            self._mark(target._p.get_or_add_pPr(), size)
        for part in _joined(self.parts if native else self.spans):
            if isinstance(part, Span):
                _write_span(part, target, size)
            elif part.native is None or not size:
                Paragraph([*part.spans]).write(target, size)
            else:
                _set_default_size(target._p.getparent(), size)
                equation = deepcopy(part.native)
                for properties in equation.iterfind(".//{*}rPr[@lang]"):
                    properties.set("sz", str(Pt(size).centipoints))
                target._p.append(equation)

    def _mark(self, properties: Any, size: float) -> None:
        properties.set("marL", str(Pt(size * INDENT * self.level)))
        properties.set("indent", str(-Pt(size * INDENT) if self.marker != "" else 0))
        namespace = properties.tag.removesuffix("pPr")
        if isinstance(self.marker, int):
            numbering = {"type": "arabicPeriod", "startAt": str(max(self.marker, 1))}
            properties.append(properties.makeelement(namespace + "buAutoNum", numbering))
        elif self.marker:
            properties.append(properties.makeelement(namespace + "buChar", {"char": self.marker}))


def _joined(parts: Iterable[Span | Formula]) -> list[Span | Formula]:
    """Join neighbours of one style: pandoc gives a span a word."""
    joined: list[Span | Formula] = []
    for part in parts:
        last = joined[-1] if joined else None
        if (
            isinstance(part, Span)
            and isinstance(last, Span)
            and last == replace(part, text=last.text)
        ):
            joined[-1] = replace(last, text=last.text + part.text)
        else:
            joined.append(part)
    return joined


def _write_span(span: Span, target: Any, size: float | None) -> None:
    for number, line in enumerate(span.text.split("\n")):
        if number:
            target.add_line_break()
        run = target.add_run()
        run.text = line
        run.font.size = Pt(size) if size else None
        run.font.bold, run.font.italic = span.bold or None, span.italic or None
        if span.color:
            run.font.color.theme_color = COLORS[span.color]
        if span.code:
            run.font.name = CODE_FONT
        if span.shift:
            run.font._rPr.set("baseline", "30000" if span.shift > 0 else "-25000")


def _set_default_size(body: Any, size: float) -> None:
    """Size the bars and brackets of equations, which have no run of their own."""
    level = f'<a:lvl1pPr {nsdecls("a")}><a:defRPr sz="{Pt(size).centipoints}"/></a:lvl1pPr>'
    body.find(qn("a:lstStyle"))[:] = [parse_xml(level)]


@cache
def _width(character: str) -> float:
    return ImageFont.truetype(str(findfont("DejaVu Sans")), 100).getlength(character) / 100
