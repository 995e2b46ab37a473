"""Dealing ideas out over slides, so that nothing overflows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from course.slides.blocks import Block, Equation, Text
from course.slides.outline import Idea
from course.slides.template import (
    BODY,
    COVER,
    COVER_SIZE,
    TITLE,
    TITLE_SIZE,
    add_slide,
    deck_bytes,
    new_deck,
)
from course.slides.text import Paragraph

COURSE = "Drawing the Line"
SIZES = (26, 24, 22, 20)  # of body text; blocks that need smaller type go on further slides
SMALLEST = 18  # which a table or a paragraph takes before it is cut in two
LARGE = 30  # of a line or two that have a slide to themselves
GAP = 0.7  # between blocks, in ems


def make_deck(ideas: list[Idea]) -> tuple[bytes, int]:
    """Return the PowerPoint file of `ideas`, and its number of slides."""
    deck = new_deck(str(ideas[0].title))
    for idea in ideas:
        if idea.level == 1 or (idea.level == 2 and not idea.blocks):
            slide = _slide(deck, "cover" if idea.level == 1 else "section", idea.title, idea.notes)
            slide.placeholders[1].text = _question(idea) if idea.level == 1 else str(ideas[0].title)
            idea = replace(idea, notes=[])
        elif not idea.blocks:
            idea = replace(idea, blocks=[idea.code or Text(idea.notes[:1] or [Paragraph()])])
        for number, page in enumerate(_pages(idea.blocks)):
            notes = idea.notes * (number == 0) + [note for block in page for note in block.notes]
            _draw(_slide(deck, "idea", idea.title, notes), page)
    return deck_bytes(deck), len(deck.slides)


def _question(idea: Idea) -> str:
    """Return the question in bold with which a lesson opens, or else the name of the course."""
    runs = (groupby(note.spans, lambda span: span.bold) for note in idea.notes)
    bold = ["".join(s.text for s in spans) for run in runs for is_bold, spans in run if is_bold]
    questions = (text for text in bold if text.endswith(("?", "？", "か。")) and len(text) < 250)
    return next(questions, COURSE)


def _slide(deck: Any, kind: str, title: Paragraph, notes: list[Paragraph]) -> Any:
    slide = add_slide(deck, kind)
    box, usual = (TITLE, TITLE_SIZE) if kind == "idea" else (COVER, COVER_SIZE)
    bold = Paragraph([replace(span, bold=True) for span in title.spans])
    size = next((n for n in range(usual, 8, -1) if bold.height(n, box.width) <= box.height), 8)
    title.write(slide.shapes.title.text_frame.paragraphs[0], None if size == usual else size)
    for number, note in enumerate(notes):
        frame = slide.notes_slide.notes_text_frame
        note.write(frame.add_paragraph() if number else frame.paragraphs[0], None)
    return slide


def _pages(blocks: list[Block]) -> Iterator[list[Block]]:
    """Yield the blocks of each slide."""
    runs: list[list[Block]] = []
    for block in blocks:
        if not runs or block.starts_slide or runs[-1][-1].ends_slide:
            runs.append([])
        runs[-1].append(block)
    for run in runs:
        if _height(run, SIZES[-1]) <= BODY.height:
            yield run
            continue
        pieces = [piece for block in run for piece in _divide(block)]
        # As few slides as comfortable type allows, filled as evenly as can be.
        fewest = len(_fill(pieces, BODY.height))
        trials = (_fill(pieces, room) for room in range(100, int(BODY.height) + 4, 4))
        yield from next(pages for pages in trials if len(pages) <= fewest)


def _divide(block: Block) -> list[Block]:
    halves = block.halves() if block.height(SMALLEST) > BODY.height else []
    if not halves:
        return [block]
    return _divide(replace(halves[0], leads_in=False)) + _divide(replace(halves[1], notes=[]))


def _fill(blocks: list[Block], room: float) -> list[list[Block]]:
    groups: list[list[Block]] = [[]]
    for block in blocks:  # a lead-in stays with what it announces, if both fit on a slide
        last = groups[-1]
        if last and not (last[-1].leads_in and _height([*last, block], SIZES[-1]) <= BODY.height):
            groups.append([])
        groups[-1].append(block)
    pages = groups[:1]
    for group in groups[1:]:
        if _height(pages[-1] + group, SIZES[-2]) <= room:
            pages[-1] = pages[-1] + group
        else:
            pages.append(group)
    return pages


def _merged(blocks: list[Block]) -> list[Block]:
    """Put neighbouring paragraphs into one text box, so that a list is edited as a list."""
    merged: list[Block] = []
    for panel, group in groupby(blocks, lambda b: b.panel if isinstance(b, Text) else None):
        if panel is None:
            merged += group
        else:
            texts = [block for block in group if isinstance(block, Text)]
            merged.append(Text([p for text in texts for p in text.paragraphs], panel))
    return merged


def _height(blocks: list[Block], size: float) -> float:
    return sum(block.height(size) + GAP * size for block in _merged(blocks)) - GAP * size


def _draw(slide: Any, blocks: list[Block]) -> None:
    sizes = (*SIZES, *range(SIZES[-1] - 1, 3, -1))
    if (
        all(isinstance(block, Text | Equation) for block in blocks)
        and _height(blocks, LARGE) < BODY.height / 2
    ):
        sizes = (LARGE,)
    size = next((size for size in sizes if _height(blocks, size) <= BODY.height), sizes[-1])
    blocks = _merged(blocks)
    spare = max(BODY.height - _height(blocks, size), 0)
    extra = min(spare / (len(blocks) + 1), size / 2)
    top = BODY.top + (spare - extra * (len(blocks) - 1)) / 3  # a little above the middle
    for block in blocks:
        block.draw(slide, top, size)
        top += block.height(size) + GAP * size + extra
