"""What a merge did to a student's copy, in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

HEADING = re.compile(r"^#{1,3} +(.+)$", re.MULTILINE)
MOST_SECTIONS = 4


@dataclass
class Changes:
    """The cells that a merge touched. `stranded` has the student's, with the names they lack."""

    updated: list[NotebookNode] = field(default_factory=list)
    added: list[NotebookNode] = field(default_factory=list)
    removed: list[NotebookNode] = field(default_factory=list)
    set_aside: list[NotebookNode] = field(default_factory=list)
    stranded: list[tuple[NotebookNode, list[str]]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def lines(self, notebook: NotebookNode) -> Iterator[str]:
        """Yield the report on `notebook`, the result of the merge."""
        sections, places, section = {}, {}, "the start"
        for number, cell in enumerate(notebook.cells, start=1):
            if cell.cell_type == "markdown" and (headings := HEADING.findall(cell.source)):
                section = f'"{headings[-1]}"'
            sections[cell.id], places[cell.id] = section, f"Cell {number}, under {section},"
        kinds = {"updated": self.updated, "added": self.added, "removed": self.removed}
        counts = [f"{len(cells)} {kind}" for kind, cells in kinds.items() if cells]
        touched = list(dict.fromkeys(sections[cell.id] for cell in self.updated + self.added))
        if len(touched) > MOST_SECTIONS:
            touched[MOST_SECTIONS - 1 :] = [f"and {len(touched) - MOST_SECTIONS + 1} more sections"]
        if counts:
            yield f"Cells: {', '.join(counts)}{', under ' * bool(touched)}{', '.join(touched)}."
        for cell in self.set_aside:
            yield f"{places[cell.id]} is your version of a cell that the lesson changed too."
        for cell, names in self.stranded:
            yield (
                f"{places[cell.id]} is yours and uses {', '.join(names)}, which the lesson has "
                "dropped or replaced. The lesson runs on past any error in it."
            )
