"""A lesson as pages that are laid out, ready to be written in any format."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from course.notebook import language_of
from course.slides.blocks import Block, Paragraph
from course.slides.layout import FRAMES, Frame, Layout, Page
from course.slides.outline import Outline
from course.slides.ruler import Ruler


@dataclass
class Deck:
    """`pages`, the `ruler` that measured them, and the `faults` to tell their author."""

    pages: list[Page]
    ruler: Ruler
    faults: list[str]


def make_deck(
    notebook: NotebookNode, path: Path, full: bool = False, frames: dict[str, Frame] = FRAMES
) -> Deck:
    """Lay out an executed `notebook` that was read from `path`: its lecture, or in `full`."""
    outline = Outline(notebook, path, full)
    blocks = [block for slide in outline.slides for block in slide.blocks]
    notes = [note for slide in outline.slides for note in slide.notes]
    notes += [note for block in blocks for note in block.notes]
    language = language_of(notebook)
    titles = [slide.title for slide in outline.slides]
    ruler = Ruler(titles + _paragraphs(blocks), _paragraphs(notes), language)
    pages = [page for slide in outline.slides for page in Layout(ruler, frames).pages(slide)]
    faults = [f'Slide {n}, "{p.title}", {p.fault}.' for n, p in enumerate(pages, 1) if p.fault]
    faults += [f"A formula cannot be typeset, and is shown as TeX in: {p}" for p in ruler.unset]
    return Deck(pages, ruler, outline.faults + faults)


def _paragraphs(blocks: list[Block]) -> list[Paragraph]:
    return [paragraph for block in blocks for row in block.rows for paragraph in row]
