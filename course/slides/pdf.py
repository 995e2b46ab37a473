"""A deck as PDF: slides with a page for each click, and a handout with the explanations."""

from collections.abc import Iterator
from itertools import accumulate

from course.files import digest
from course.slides.blocks import Block
from course.slides.deck import Deck
from course.slides.layout import FRAMES, Box, Page, Placed
from course.slides.ruler import INDENT, Ruler, color
from course.typeset import pdf, quoted
from helpers.plots.theme import pale

HANDOUT = """#set page(paper: "a4", margin: (x: 22mm, y: 16mm), numbering: "1")
#set text(size: 9.5pt)
"""


def slides_pdf(deck: Deck) -> bytes:
    """Return the slides. What a click reveals comes on a further page with the same number."""
    pages = [
        _slide(page, number, step, deck.ruler)
        for number, page in enumerate(deck.pages, start=1)
        for step in page.steps
    ]
    setting = "#set page(width: 960pt, height: 540pt, margin: 0pt)\n"
    return _pdf(deck, setting + "\n#pagebreak()\n".join(f"#{page}" for page in pages))


def handout_pdf(deck: Deck) -> bytes:
    """Return A4 pages on which each slide is followed by its notes."""
    source = HANDOUT
    for number, page in enumerate(deck.pages, start=1):
        notes = "\n\n".join(_note(block, deck.ruler) for block in page.notes)
        source += f"#explained({_slide(page, number, page.steps[-1], deck.ruler)}, [{notes}\n])\n"
    return _pdf(deck, source)


def _pdf(deck: Deck, source: str) -> bytes:
    blocks = [placed.block for page in deck.pages for placed in page.placed]
    files = {_file(block): block.files[".png"] for block in blocks if block.files}
    title = f"#set document(title: {quoted(str(deck.pages[0].title))})\n"
    return pdf(deck.ruler.preamble + title + source, files)


def _file(figure: Block) -> str:
    return f"{digest(figure.files['.png'])[:16]}.png"


def _slide(page: Page, number: int, step: int, ruler: Ruler) -> str:
    anchor = "horizon" if page.kind == "idea" else "bottom"
    marks = [_text(FRAMES[page.kind].title, ruler.markup[page.title], page.size, anchor, "class0")]
    if page.kind != "cover":
        marks.append(_text(Box(900, 517, 48, 18), str(number), 12, "right", "muted"))
    marks += [mark for placed in page.placed for mark in _marks(placed, step, ruler)]
    return f"slide({color('paper')}, {{{'; '.join(marks)}}})"


def _marks(placed: Placed, step: int, ruler: Ruler) -> Iterator[str]:
    block, size, panel = placed.block, placed.size, color(pale("faint", 0.35))
    if block.step > step:
        return
    if block.kind == "figure":
        alt = quoted(str(block.rows[0][0]))
        yield _at(placed.box, f'body: image("{_file(block)}", width: 100%, alt: {alt})')
    if placed.padding:
        yield _at(placed.box, f"fill: {panel}")
    if block.kind == "panel":
        yield _at(placed.box._replace(width=5), f"fill: {color('accent')}")
    for number, (row, box) in enumerate(placed.rows()):
        markup = ruler.markup[row[0]]
        if block.kind == "table":
            yield _at(box, f"fill: {panel if number % 2 else 'none'}")
            lefts = accumulate(placed.widths, initial=box.left + size / 2)
            for n, (cell, left, width) in enumerate(zip(row, lefts, placed.widths, strict=False)):
                align = "horizon + right" if block.is_numeric(n) else "horizon"
                inside = box._replace(left=left, width=width - size)
                yield _text(inside, ruler.markup[cell], size, align, "ink" if number else "class0")
        elif block.kind == "equation" and block.step_of(number) <= step:
            box = box._replace(left=box.left + placed.widths[number])
            yield _text(box, f"#box[{markup}]", size, "horizon")
        elif block.kind == "caption":
            yield _text(box, markup, size, "center", "muted")
        elif block.kind != "equation":
            indent = row[0].level * INDENT * size
            if row[0].marker:
                marker = box._replace(left=box.left + indent - INDENT * size)
                yield _text(marker, f"#{quoted(row[0].marker)}", size)
            yield _text(
                Box(box.left + indent, box.top, box.width - indent, box.height), markup, size
            )


def _at(box: Box, content: str) -> str:
    return f"at({', '.join(f'{length:.2f}' for length in box)}, {content})"


def _text(box: Box, markup: str, size: float, align: str = "top", ink: str = "ink") -> str:
    return _at(box, f"body: align({align}, text({size}pt, {color(ink)}, on-slide[{markup}\n]))")


def _note(block: Block, ruler: Ruler) -> str:
    rows = [[ruler.markup[cell] for cell in row] for row in block.rows]
    if block.kind == "table":
        cells = ", ".join(f"[{cell}\n]" for row in rows for cell in row)
        return f"#align(center, table(columns: {len(rows[0])}, stroke: 0.3pt + gray, {cells}))"
    if block.kind == "code":
        return f"#raw({quoted(chr(10).join(str(row[0]) for row in block.rows))}, block: true)"
    markers = [f"#{quoted(row[0].marker + ' ')};" * bool(row[0].marker) for row in block.rows]
    return "\n\n".join(marker + row[0] for marker, row in zip(markers, rows, strict=True))
