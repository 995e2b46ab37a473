"""What stands on a slide. Each block knows its height at a type size, and how to divide itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import zip_longest
from typing import Any, Self

import numpy as np
from PIL import Image
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from course.slides.formulas import PIXELS_PER_EM
from course.slides.shapes import (
    ITEM_GAP,
    PADDING,
    add_picture,
    add_text,
    add_text_box,
    centred,
    fill,
    offer,
    with_formulas,
)
from course.slides.template import BODY, STAGE
from course.slides.text import Formula, Paragraph

SMALLEST_CODE = 14  # at which a line of 100 characters fits; longer ones wrap
SHORT_CELL = 7  # ems
NUMBER = re.compile(r"[-−+]?[\d.,e+-]*%?")
PLAIN_TABLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # PowerPoint's "Light Style 1, Accent 1"


@dataclass(kw_only=True)
class Block:
    """A part of a slide, with the speaker's notes that go with it."""

    notes: list[Paragraph] = field(default_factory=list)
    leads_in: bool = False  # it stays on the slide of the next block
    starts_slide: bool = False
    ends_slide: bool = False

    def height(self, size: float) -> float:
        """Return the height in points."""
        raise NotImplementedError

    def halves(self) -> list[Self]:
        """Return two blocks with the same content, or none if it cannot be divided."""
        return []

    def draw(self, slide: Any, top: float, size: float) -> None:
        """Add the block's shapes to `slide`."""
        raise NotImplementedError


@dataclass
class Text(Block):
    """Paragraphs and items of lists. On a `panel`, they are a key sentence."""

    paragraphs: list[Paragraph]
    panel: bool = False

    def height(self, size: float) -> float:
        padding = PADDING * self.panel
        heights = [p.height(size, BODY.width - 3 * padding) for p in self.paragraphs]
        return sum(heights) + ITEM_GAP * size * (len(heights) - 1) + 2 * padding

    def halves(self) -> list[Self]:
        if len(self.paragraphs) > 1:
            return [replace(self, paragraphs=half) for half in _halves(self.paragraphs)]
        whole = self.paragraphs[0]
        return [
            replace(self, paragraphs=[replace(whole, parts=half, marker=marker)])
            for half, marker in zip(_halves(whole.parts), (whole.marker, ""), strict=False)
        ]

    def draw(self, slide: Any, top: float, size: float) -> None:
        box = BODY._replace(top=top, height=self.height(size))
        add_text(slide, box, self.paragraphs, size, panel=self.panel)
        if self.panel:
            bar = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *box._replace(width=5).emu)
            fill(bar, "accent")
            bar.line.fill.background()
            bar.element.remove(bar.element.find("{*}style"))  # and with it the shadow


@dataclass
class Code(Block):
    """Lines of code or of printed output, in type small enough for the longest."""

    lines: list[Paragraph]
    longest: float = 0  # in ems; the halves of a function share it, and so their type size

    def __post_init__(self) -> None:
        self.longest = self.longest or max(sum(line.words()) for line in self.lines) + 0.3

    def _size(self, size: float) -> float:
        fitting = int((BODY.width - 3 * PADDING) / self.longest)
        if fitting < 18:  # then it may reach into the margins
            fitting = int((STAGE.width - 3 * PADDING) / self.longest)
        return min(size - 2, max(fitting, SMALLEST_CODE))

    def height(self, size: float) -> float:
        width = STAGE.width - 3 * PADDING
        return sum(line.height(self._size(size), width) for line in self.lines) + 2 * PADDING

    def halves(self) -> list[Self]:
        blank = [n for n, line in enumerate(self.lines[:-1]) if n and not str(line)]
        if not blank:
            return [replace(self, lines=half) for half in _halves(self.lines)]
        cut = min(blank, key=lambda n: abs(2 * n - len(self.lines)))
        halves = self.lines[:cut], self.lines[cut + 1 :]
        return [replace(self, lines=half, longest=0) for half in halves]

    def draw(self, slide: Any, top: float, size: float) -> None:
        column = BODY if self.longest * self._size(size) <= BODY.width - 3 * PADDING else STAGE
        box = column._replace(top=top, height=self.height(size))
        add_text(slide, box, self.lines, self._size(size), panel=True, gap=0)


@dataclass
class Equation(Block):
    """A display equation, as large as the text or as fits."""

    formula: Formula

    def _fit(self, size: float) -> tuple[int, float, float]:
        width, height = np.divide(Image.open(BytesIO(self.formula.png)).size, PIXELS_PER_EM)
        # PowerPoint sets an equation a little larger than its picture.
        size = max(1, int(min(size + 3, BODY.width / width / 1.1, BODY.height / height / 1.1)))
        return size, width * size, height * size

    def height(self, size: float) -> float:
        return 1.1 * self._fit(size)[2]

    def draw(self, slide: Any, top: float, size: float) -> None:
        box, paragraph = BODY._replace(top=top, height=self.height(size)), Paragraph([self.formula])
        size, width, height = self._fit(size)
        native = add_text_box(slide, box, [paragraph], size, native=True)
        native.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        picture = add_picture(slide, self.formula.png, centred(box, width, height), str(paragraph))
        offer(native, picture)


@dataclass
class Table(Block):
    """Rows of cells. The first is the header, and is repeated if the table is divided."""

    rows: list[list[Paragraph]]

    def _size(self, size: float) -> float:
        """Shrink the type until no word has to be broken."""
        return min(size - 2, int(BODY.width / self._columns(max).sum()) or 1)

    def _columns(self, measure: Callable) -> np.ndarray:
        ems = [
            [measure(w for w in cell.words() if w < np.inf) for cell in row] for row in self.rows
        ]
        return np.max(ems, axis=0) + 1.2

    def _grid(self, size: float) -> tuple[np.ndarray, list[float]]:
        least, most = size * self._columns(max), size * self._columns(sum)
        # Japanese may break anywhere, but a short cell should stay whole.
        roomy = np.maximum(least, np.minimum(most, SHORT_CELL * size))
        least = roomy if roomy.sum() < BODY.width else least
        share = (BODY.width - least.sum()) / max((most - least).sum(), 1)
        widths = least + min(share, 1) * (most - least)
        widths += min((BODY.width - widths.sum()) / len(widths), 2 * size)
        heights = [
            max(cell.height(size, width - size) for cell, width in zip(row, widths, strict=True))
            for row in self.rows
        ]
        return widths, [height + 0.4 * size for height in heights]

    def height(self, size: float) -> float:
        return sum(self._grid(self._size(size))[1])

    def halves(self) -> list[Self]:
        return [replace(self, rows=[self.rows[0], *half]) for half in _halves(self.rows[1:])]

    def draw(self, slide: Any, top: float, size: float) -> None:
        cells = [cell for row in self.rows for cell in row]
        with_formulas(cells, lambda native: self._frame(slide, top, self._size(size), native))

    def _frame(self, slide: Any, top: float, size: float, native: bool) -> Any:
        widths, heights = self._grid(size)
        box = centred(BODY._replace(top=top, height=sum(heights)), widths.sum(), sum(heights))
        frame = slide.shapes.add_table(len(heights), len(widths), *box.emu)
        frame.element.xpath(".//a:tableStyleId")[0].text = PLAIN_TABLE
        for column, width in zip(frame.table.columns, widths, strict=True):
            column.width = Pt(width)
        numeric = [
            all(NUMBER.fullmatch(str(c)) for c in column)
            for column in zip(*self.rows[1:], strict=True)
        ]
        for number, (row, height) in enumerate(zip(frame.table.rows, heights, strict=True)):
            row.height = Pt(height)
            for cell, content, right in zip_longest(row.cells, self.rows[number], numeric):
                cell.margin_left = cell.margin_right = Pt(size / 2)
                cell.margin_top = cell.margin_bottom = 0
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                fill(cell, "panel" if number % 2 else "paper")
                cell.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT if right else None
                content.write(cell.text_frame.paragraphs[0], size, native)
        return frame


@dataclass
class Figure(Block):
    """A picture that fills a slide, above its caption."""

    image: bytes
    caption: Paragraph

    def __post_init__(self) -> None:
        self.starts_slide = self.ends_slide = True

    def height(self, size: float) -> float:
        return BODY.height

    def draw(self, slide: Any, top: float, size: float) -> None:
        size = next((n for n in range(16, 6, -1) if self.caption.height(n, BODY.width) < 62), 6)
        lines = self.caption.height(size, BODY.width) if str(self.caption) else 0
        room = STAGE._replace(height=STAGE.height - lines - 4)
        width, height = Image.open(BytesIO(self.image)).size
        scale = min(room.width / width, room.height / height)
        box = centred(room, width * scale, height * scale)
        add_picture(slide, self.image, box, str(self.caption))
        if lines:
            below = BODY._replace(top=box.top + box.height + 4, height=lines)
            add_text(slide, below, [self.caption], size, align=PP_ALIGN.CENTER)


def _halves(items: list) -> list[list]:
    middle = (len(items) + 1) // 2
    return [items[:middle], items[middle:]] if len(items) > 1 else []
