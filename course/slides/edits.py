"""A `slide_text` counts the parts of the published cell, so it must survive a user's additions."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from nbformat import NotebookNode
from scipy.optimize import linear_sum_assignment

from course.notebook import published_editions
from course.slides.parts import Part
from course.translation.phrases import SLIDE_TEXT


def published_sources(cells: Sequence[NotebookNode], name: str) -> list[str]:
    """Return the published text of each cell whose text alone has been edited, and otherwise ""."""
    editions = [{cell.id: cell for cell in one.cells} for one in published_editions(name)]
    sources = []
    for cell in cells:
        twins = [edition[cell.id] for edition in editions if cell.id in edition]
        scripts, texts = [t.metadata.get(SLIDE_TEXT) for t in twins], [t.source for t in twins]
        is_edited = cell.cell_type == "markdown" and cell.source not in texts
        is_ours = cell.metadata.get(SLIDE_TEXT) in scripts
        nearest = is_edited and is_ours and max(texts, key=lambda t: _likeness(t, cell.source))
        sources.append(nearest or "")
    return sources


def name_after(parts: Sequence[Part], published: Sequence[Part]) -> None:
    """Give each of `parts` the name of the `published` one that it was. An added one gets none."""
    for kind in {part.kind for part in parts} & {part.kind for part in published}:
        now, before = ([one for one in side if one.kind == kind] for side in (parts, published))
        likeness = [[_likeness(_text(old), _text(new)) for old in before] for new in now]
        matches = dict(zip(*linear_sum_assignment(likeness, maximize=True), strict=True))
        for position, part in enumerate(now):
            part.name = before[matches[position]].name if position in matches else "your own"


def _text(part: Part) -> str:
    return " ".join(str(cell) for block in part.blocks for row in block.rows for cell in row)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
