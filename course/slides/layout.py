"""Where each block stands, the same in PowerPoint and in PDF. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PIL import Image

from course.slides.blocks import Block, Paragraph
from course.slides.outline import Slide
from course.slides.ruler import Ruler

SIZES = (26, 24, 22, 21, 20)  # of text
SMALLEST = {"code": 14, "table": 16, "equation": 17, "caption": 16}
# Figures are drawn 720 points wide. At 620, the numbers on their axes still have 11 points.
AMPLE_FIGURE, SMALLEST_FIGURE = 680, 620
PADDING, GUTTER = 10, 18
GAP, ITEM_GAP = 0.6, 0.4  # between blocks and between items, in ems
SHORT_CELL = 7  # ems, which a cell of a table keeps on one line


class Box(NamedTuple):
    """A rectangle on a slide that is 540 points high."""

    left: float
    top: float
    width: float
    height: float


class Frame(NamedTuple):
    """The room that one kind of slide has, and the type size of its title."""

    title: Box
    body: Box
    size: float


FRAMES = {
    "cover": Frame(Box(72, 120, 816, 150), Box(72, 290, 816, 190), 44),
    "section": Frame(Box(72, 120, 816, 150), Box(72, 290, 816, 190), 40),
    "idea": Frame(Box(36, 18, 888, 56), Box(36, 84, 888, 432), 30),
}


@dataclass
class Placed:
    """A block in its `box`. `widths` are a table's columns, or the indents of a derivation."""

    block: Block
    box: Box
    size: float
    heights: list[float] = field(default_factory=list)
    widths: list[float] = field(default_factory=list)
    is_readable: bool = True

    @property
    def padding(self) -> float:
        """The margin of a block that has a background."""
        return PADDING * (self.block.kind in ("panel", "code"))

    def rows(self) -> Iterator[tuple[list[Paragraph], Box]]:
        """Yield each row with its box."""
        left, width = self.box.left + 1.5 * self.padding, self.box.width - 3 * self.padding
        tops = accumulate(self.heights, initial=self.box.top + self.padding)
        for row, top, height in zip(self.block.rows, tops, self.heights, strict=False):
            yield row, Box(left, top, width, height)

    def moved(self, left: float, top: float) -> "Placed":
        """Return the same, further right and down."""
        return replace(self, box=Box(self.box.left + left, self.box.top + top, *self.box[2:]))


@dataclass
class Page:
    """A slide that is laid out. `kind` is a key of `FRAMES`, and `size` is that of its title."""

    kind: str
    title: Paragraph
    size: float
    placed: list[Placed]
    notes: list[Block]
    fault: str = ""

    @property
    def steps(self) -> list[int]:
        """The steps at which something appears."""
        blocks = [placed.block for placed in self.placed]
        return sorted({b.step_of(row) for b in blocks for row in range(len(b.rows))}) or [0]


@dataclass
class Layout:
    """Lays out slides in `frames`."""

    ruler: Ruler
    frames: dict[str, Frame]

    def pages(self, slide: Slide) -> list[Page]:
        """Return one page, or several if the blocks of `slide` cannot be read on one."""
        pages, blocks, notes = [], slide.blocks, slide.notes
        if slide.level == 1 or (slide.level == 2 and not blocks):
            kind = "cover" if slide.level == 1 else "section"
            room = self.frames[kind].body
            lines = [self._fit(b, 24, room.width) for b in blocks[:1] if b.kind == "text"]
            lines = [p.moved(*room[:2]) for p in lines if p.box.height <= room.height]
            pages.append(self._page(kind, slide.title, lines, notes))
            blocks, notes = blocks[len(lines) :], []
        for group in self._divided(blocks) if blocks or not pages else []:
            placed = self._arranged(group)
            page = self._page("idea", slide.title, placed or self._squeezed(group), notes)
            if placed is None:
                page.fault = "is overfull: one of its blocks is too large, and is set too small"
            elif slide.is_authored and pages and pages[-1].kind == "idea":
                pages[-1].fault = pages[-1].fault or "is overfull, and goes on to the next slide"
            pages.append(page)
            notes = []
        return pages

    def _page(self, kind: str, title: Paragraph, placed: list[Placed], notes: list[Block]) -> Page:
        box, _body, usual = self.frames[kind]
        sizes = range(round(usual), 5, -1)
        size = next((n for n in sizes if self.ruler.height(title, n, box.width) <= box.height), 6)
        notes = notes + [note for one in placed for note in one.block.notes]
        fault = "is overfull: its title is too long" * (size < min(usual, SIZES[-1]))
        return Page(kind, title, size, placed, notes, fault)

    def _divided(self, blocks: list[Block]) -> Iterator[list[Block]]:
        page: list[Block] = []
        waiting = list(blocks)
        while waiting:
            block = waiting.pop(0)
            header = int(block.kind == "table")  # which is repeated
            if self._arranged([*page, block]):
                page.append(block)
            elif len(page) > 1 and page[-1].leads_in and self._arranged([page[-1], block]):
                yield page[:-1]
                page = [page[-1], block]
            elif page:
                yield page
                page, waiting = [], [block, *waiting]
            elif len(block.rows) > header + 1:
                cuts = range(len(block.rows) - 1, header, -1)
                fits = (n for n in cuts if self._arranged([replace(block, rows=block.rows[:n])]))
                cut = next(fits, len(block.rows) if header else 1)  # a table may be too wide
                yield [replace(block, rows=block.rows[:cut])]
                rest = block.rows[:header] + block.rows[cut:]
                waiting[:0] = [replace(block, rows=rest, notes=[])] * (len(rest) > header)
            else:
                yield [block]
        yield from [page] * bool(page or not blocks)

    def _arranged(self, blocks: list[Block]) -> list[Placed] | None:
        """Return the blocks as large as they fit, or None if they could not be read."""
        body = self.frames["idea"].body
        figures = [block for block in blocks if block.kind == "figure"]
        if figures:
            return self._with_figure(blocks, figures[0], body) if len(figures) == 1 else None
        for size in SIZES:
            if (placed := self._column(blocks, size, body)) is not None:
                return placed
        for table in (block for block in blocks if block.kind == "table"):  # beside the rest
            rest = [block for block in blocks if block is not table]
            for size in SIZES:
                width = self._fit(table, size, 0.68 * body.width).box.width
                left, right = _split(body, body.width - width - 2 * GUTTER)
                columns = self._column(rest, size, left), self._column([table], size, right)
                if columns[0] and columns[1]:
                    return columns[0] + columns[1]
        return None

    def _with_figure(self, blocks: list[Block], figure: Block, body: Box) -> list[Placed] | None:
        """Put the text above, below or beside `figure`, wherever that leaves it largest."""
        if len(blocks) == 1:
            caption = [Block("caption", figure.rows, step=figure.step)]
            captioned = str(figure.rows[0][0]) and self._with_figure(blocks + caption, figure, body)
            return captioned or self._column(blocks, 0, body)
        rest, options = [block for block in blocks if block is not figure], []
        for size in SIZES[1:]:
            taken = sum(self._fit(b, size, body.width).box.height + GAP * size for b in rest)
            if taken < body.height:
                options.append((self._column(blocks, size, body, body.height - taken), size))
            for share in (0.28, 0.34, 0.42, 0.5) * any(b.kind != "caption" for b in rest):
                left, right = _split(body, share * body.width)
                if text := self._column(rest, size, left):
                    options.append((text + (self._column([figure], size, right) or []), size))
        least = min(SMALLEST_FIGURE, 0.8 * _picture(figure, *body[2:]).box.width)
        best, most = None, (least, 0)
        for placed, size in options:
            width = next((p.box.width for p in placed or [] if p.block is figure), 0)
            if (score := (min(width, AMPLE_FIGURE), size)) > most:
                best, most = placed, score
        return best

    def _column(
        self, blocks: list[Block], size: float, box: Box, picture: float = 0
    ) -> list[Placed] | None:
        """Stack `blocks` in `box`, with a figure at most `picture` high. None if they overflow."""
        stack = [
            _picture(block, box.width, picture or box.height)
            if block.kind == "figure"
            else self._fit(block, size, box.width)
            for block in blocks
        ]
        spare = box.height - sum(one.box.height + GAP * size for one in stack) + GAP * size
        if spare < -0.01 or not all(one.is_readable for one in stack):
            return None
        extra = min(spare / (len(stack) + 1), 0.6 * size)
        top = box.top + 0.4 * (spare - extra * (len(stack) - 1))  # a little above the middle
        placed = []
        for one in stack:
            placed.append(one.moved(box.left, top))
            top += one.box.height + GAP * size + extra
        return placed

    def _squeezed(self, blocks: list[Block]) -> list[Placed]:
        """Return a block that cannot be divided, at whatever size shows all of it."""
        body = self.frames["idea"].body
        trials = [self._fit(blocks[0], size, body.width) for size in range(SIZES[-1], 2, -1)]
        return [
            next((p for p in trials if p.box.height <= body.height), trials[-1]).moved(*body[:2])
        ]

    def _fit(self, block: Block, size: float, width: float) -> Placed:
        """Set `block` among text of `size`, in a column that starts at the origin."""
        ruler, kind, used = self.ruler, block.kind, width
        lines, padding = [row[0] for row in block.rows], PADDING * (kind in ("panel", "code"))
        widths: list[float] = []
        if kind == "equation":
            lefts = np.array([ruler.width(line) - ruler.width(right) for line, right in block.rows])
            indents = lefts.max() - lefts
            ems = max(indents + [ruler.width(line) for line in lines]) + 0.1
            size = max(min(size, int(width / ems / 1.05)), 1)  # PowerPoint's equations are wider
            widths = list((width - size * ems) / 2 + size * indents)
            heights = [ruler.height(line, size) + 0.5 * size for line in lines]
        elif kind == "table":
            cells = np.array([[ruler.width(cell) for cell in row] for row in block.rows])
            most = cells.max(axis=0) + 1.1
            cells[0] *= [_share_of_longest_word(str(cell)) for cell in block.rows[0]]
            least = np.minimum(cells.max(axis=0), SHORT_CELL) + 1.1
            size = max(min(size - 2, max(2 * size - 24, size - 4), int(width / least.sum())), 1)
            share = (width / size - least.sum()) / max((most - least).sum(), 0.01)
            columns = size * (least + min(share, 1) * (most - least))
            widths = list(columns + min((width - columns.sum()) / len(columns), size))
            heights = [
                max(ruler.height(c, size, w - size) for c, w in zip(row, widths, strict=True))
                + size * (0.4 if size > 18 else 0.2)
                for row in block.rows
            ]
            used = sum(widths)
        else:
            if kind == "code":
                fitting = int((width - 3 * padding) / (max(map(ruler.width, lines)) + 0.2))
                wraps = width == self.frames["idea"].body.width
                size = max(min(size - 2, max(fitting, SMALLEST["code"] * wraps)), 1)
            size = min(size, 18) if kind == "caption" else size
            gap = ITEM_GAP * size * (kind != "code")
            heights = [ruler.height(line, size, width - 3 * padding) + gap for line in lines]
            heights[-1] -= gap
        box = Box((width - used) / 2, 0, used, sum(heights) + 2 * padding)
        return Placed(block, box, size, heights, widths, size >= SMALLEST.get(kind, SIZES[-1]))


def _share_of_longest_word(text: str) -> float:
    return min((max(map(len, text.split()), default=0) + 2) / max(len(text), 1), 1)


def _picture(figure: Block, width: float, height: float) -> Placed:
    across, down = Image.open(BytesIO(figure.files[".png"])).size
    scale = min(width / across, height / down)
    return Placed(figure, Box((width - across * scale) / 2, 0, across * scale, down * scale), 0)


def _split(box: Box, width: float) -> tuple[Box, Box]:
    taken = width + GUTTER
    return box._replace(width=width), box._replace(left=box.left + taken, width=box.width - taken)
