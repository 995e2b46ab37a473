"""Merge the latest edition of a lesson into a student's copy, cell by cell.

Cells are matched by id. The copy's stamp tells who has changed one: the lesson, the student, or
both. Where both have, the lesson's version runs and the student's stands beneath it.
"""

import re
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from course.cells import has_tag
from course.copies import imports
from course.copies.changes import Changes
from course.copies.one_cell import merged_metadata, merged_source
from course.copies.stamp import KEY, Mark, Stamp, origin, stamp_of, text_digest
from course.locations import PACKAGE
from course.notebook import Lesson, language_of
from helpers.language import N_, translations

BENEATH = N_("Your version of the cell above, which the lesson has changed.")
REMOVED = N_("Your version of a cell that the lesson no longer has.")
NOT_RUN = N_("To run it, change its type from Raw to Code.")
IMPORTS = N_("Your own cells use these names, which the lesson no longer imports.")
MAY_FAIL = "raises-exception"  # Jupyter and `course` go on after an error in a cell with this tag


class Merge:
    """The student's copy `mine`, made from the edition `base`, brought up to `latest`.

    Attributes
    ----------
    notebook : NotebookNode
        The result, with the stamp of `latest`.
    changes : Changes
    """

    def __init__(self, mine: NotebookNode, base: Stamp, latest: NotebookNode) -> None:
        self.changes = Changes()
        self._base = {mark["id"]: mark for mark in base}
        self._latest = {cell.id: cell for cell in deepcopy(latest.cells)}
        self._mine = {cell.id: cell for cell in _with_known_ids(deepcopy(mine.cells), base)}
        self._own = {id for id, cell in self._mine.items() if self._is_students(cell)}
        self._has_news = any(map(self._is_new, self._latest))
        self._ids = {*self._base, *self._latest, *self._mine}
        language = language_of(latest)
        self._say = translations(PACKAGE, language).gettext

        self.notebook = deepcopy(latest)
        self.notebook.metadata.update(mine.metadata | {KEY: stamp_of(latest)})
        if "translated" in latest.metadata:
            self.notebook.metadata["translated"] = latest.metadata.translated
        self.notebook.cells = self._cells()
        if self.changes:
            self._keep_own_cells_running(mine)

    def _is_students(self, cell: NotebookNode) -> bool:
        if cell.id in self._base:
            return text_digest(cell) != self._base[cell.id]["digest"]
        return bool(cell.source.strip())  # Jupyter adds an empty cell when the last one is run

    def _cells(self) -> list[NotebookNode]:
        # Cells that the lesson lacks follow the same cell of the lesson as before.
        followers, anchor = defaultdict(list), None
        for id, cell in self._mine.items():
            if id in self._latest:
                anchor = id
            elif id not in self._base:
                followers[anchor].append(cell)
            elif id in self._own:
                followers[anchor].append(self._set_aside(cell, REMOVED))
            else:
                self.changes.removed.append(cell)
        cells = followers[None]
        for id in self._order():
            cells += self._merged(self._latest[id]) + followers[id]
        return cells

    def _order(self) -> list[str]:
        """Return the ids of the lesson's cells, in the student's order if the lesson's stands."""
        returning = any(map(self._is_new, self._latest.keys() - self._mine.keys()))
        if list(self._latest) == list(self._base) and not returning:
            return [id for id in self._mine if id in self._latest]
        return list(self._latest)

    def _is_new(self, id: str) -> bool:
        """Tell whether the lesson has added or changed the cell."""
        return id not in self._base or text_digest(self._latest[id]) != self._base[id]["digest"]

    def _merged(self, new: NotebookNode) -> list[NotebookNode]:
        mine, base = self._mine.get(new.id), self._base.get(new.id, Mark(id=new.id, digest=""))
        if not mine:  # a cell that the student deleted comes back only if it has changed
            self.changes.added += [new] * self._is_new(new.id)
            return [new] * self._is_new(new.id)
        metadata = merged_metadata(base.get("metadata", {}), mine.metadata, new.metadata)
        if not self._is_new(new.id) or text_digest(mine) == text_digest(new):
            # Outputs are the student's own once they have written anything.
            cell = new if not self._own and self._has_news else mine
            return [NotebookNode(cell | {"metadata": metadata})]
        self.changes.updated.append(new)
        cell = NotebookNode(new | {"metadata": metadata})
        if self._own and cell.cell_type == mine.cell_type == "code":
            cell.update(outputs=mine.outputs, execution_count=None)
        if new.id not in self._own:
            return [cell]
        cell.source, whole = merged_source(base, mine, new)
        return [cell] if whole else [cell, self._set_aside(mine, BENEATH)]

    def _set_aside(self, mine: NotebookNode, note: str) -> NotebookNode:
        """Return the student's version of a cell, marked, in a form that cannot stop the lesson."""
        cell, note = deepcopy(mine), self._say(note)
        cell.id = self._new_id(f"yours-{mine.id[:40]}")
        tags = [tag for tag in mine.metadata.get("tags", []) if tag not in ("parameters", "cover")]
        cell.metadata.tags = list(dict.fromkeys([*tags, "your-version"]))
        if cell.cell_type == "markdown":
            cell.source = f"> **{note}**\n\n{mine.source}"
        elif cell.cell_type == "code" and has_tag(mine, "exercise"):  # an answer is still checked
            cell.source = f"# {note}\n{mine.source}"
            _let_fail(cell)
        else:
            source = f"# {note}\n# {self._say(NOT_RUN)}\n{mine.source}"
            cell = NotebookNode(cell_type="raw", id=cell.id, metadata=cell.metadata, source=source)
        self._own.add(cell.id)
        self.changes.set_aside.append(cell)
        return cell

    def _keep_own_cells_running(self, mine: NotebookNode) -> None:
        """Import what the student's cells have lost, and tag those that have lost more."""
        was_bound = set().union(*map(imports.names_bound, mine.cells))
        bound: set[str] = set()
        cells = []
        for cell in self.notebook.cells:
            lost = set()
            if cell.id in self._own and cell.cell_type == "code":
                cell.source = imports.with_new_places(cell)
                needed = imports.names_needed(cell)
                missing = sorted(needed & was_bound - bound)
                found = {name: s for name in missing if (s := imports.import_of(name, mine.cells))}
                if found:
                    source = "\n".join([f"# {self._say(IMPORTS)}", *found.values()])
                    cells.append(new_code_cell(source, id=self._new_id("your-imports")))
                    bound.update(found)
                other = imports.now_another(needed, mine.cells, list(self._latest.values()))
                if lost := set(missing) - bound | other | imports.lost_imports(cell):
                    self.changes.stranded.append((cell, sorted(lost)))
                    _let_fail(cell)
            if not lost:
                bound |= imports.names_bound(cell)
            cells.append(cell)
        self.notebook.cells = cells

    def _new_id(self, id: str) -> str:
        stem, number = id, 1
        while id in self._ids:
            id = f"{stem}-{(number := number + 1)}"
        self._ids.add(id)
        return id


def merge(copy: Lesson, latest: Lesson) -> Merge:
    """Merge the published lesson `latest` into a user's `copy` of it."""
    return Merge(
        copy.notebook, origin(copy.notebook, latest.notebook, latest.name), latest.notebook
    )


@dataclass(frozen=True)
class Updated(Lesson):
    """The user's notebook at `path`, with `latest` merged into it in memory."""

    latest: Lesson

    @cached_property
    def merged(self) -> Merge:
        return merge(Lesson(self.path), self.latest)

    @cached_property
    def notebook(self) -> NotebookNode:
        return self.merged.notebook


def up_to_date(copy: Lesson, latest: Lesson) -> Lesson:
    """Return `copy`, or if the lesson has changed since, what a merge would make of it."""
    updated = Updated(copy.path, latest)
    metadata = [[cell.metadata for cell in one.notebook.cells] for one in (copy, updated)]
    if not updated.merged.changes:  # new slide metadata alone is not worth a word
        return copy if metadata[0] == metadata[1] else updated
    print(f"{copy.name} is older than the course, and is used as `course lab` will update it.")
    return updated


def _let_fail(cell: NotebookNode) -> None:
    if not has_tag(cell, MAY_FAIL):
        cell.metadata["tags"] = [*cell.metadata.get("tags", []), MAY_FAIL]


def _with_known_ids(cells: list[NotebookNode], base: Stamp) -> list[NotebookNode]:
    """Give back the ids that cutting and pasting, or another editor, has replaced."""
    present, known = {cell.id for cell in cells}, {mark["id"] for mark in base}
    for mark in (mark for mark in base if mark["id"] not in present):
        role = _role(mark.get("source", ""), mark.get("metadata", {}))
        for cell in (cell for cell in cells if cell.id not in known):
            same_role = role and role == _role(cell.source, cell.metadata)
            if same_role or text_digest(cell) == mark["digest"]:
                cell.id = mark["id"]
                break
    return cells


def _role(source: str, metadata: dict) -> list[str]:
    """Return what tells a cell for students from every other, however they have filled it in."""
    if "parameters" in metadata.get("tags", []):
        return ["parameters"]
    return re.findall(r"exercises\.\w+\.check", source)
