"""What a copy of a lesson remembers of the edition that it was made from.

The stamp lies in the notebook's own metadata. So it stays true when the file is moved, brought back
from kept/, or saved over by a browser tab that still holds an earlier version.
"""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import NotRequired, TypedDict

from nbformat import NotebookNode

from course.cells import has_tag
from course.copies.imports import imports_moved_names
from course.files import digest
from course.notebook import language_of

KEY = "published"
# The stamps that the lessons of release 0.1.0 would have had, by language and name.
FIRST_RELEASE = Path(__file__).with_name("stamps-0.1.0.json")


class Mark(TypedDict):
    """One cell as published. Its `source` is kept only where students are meant to write."""

    id: str
    digest: str
    source: NotRequired[str]
    metadata: NotRequired[dict]


Stamp = list[Mark]


def text_digest(cell: NotebookNode) -> str:
    """Fingerprint what an author writes in a cell."""
    written = cell.cell_type, cell.source.rstrip().splitlines(), cell.get("attachments") or None
    return digest(json.dumps(written, sort_keys=True).encode())[:12]


def stamp_of(notebook: NotebookNode) -> Stamp:
    """Describe the cells of `notebook` as they are."""
    stamp = []
    for cell in notebook.cells:
        mark = Mark(id=cell.id, digest=text_digest(cell))
        if has_tag(cell, "parameters") or has_tag(cell, "exercise"):
            mark["source"] = cell.source
        if cell.metadata:
            mark["metadata"] = deepcopy(cell.metadata)
        stamp.append(mark)
    return stamp


def stamped(notebook: NotebookNode) -> NotebookNode:
    """Return a copy of a published `notebook` that remembers being so."""
    notebook = deepcopy(notebook)
    notebook.metadata[KEY] = stamp_of(notebook)
    return notebook


def origin(copy: NotebookNode, latest: NotebookNode, name: str) -> Stamp:
    """Return the stamp of `copy`, or else that of the edition of lesson `name` nearest to it."""
    if KEY in copy.metadata:
        return copy.metadata[KEY]
    language = language_of(latest)
    first = _first_release().get(f"{language}/{name}", [])
    if imports_moved_names(copy):
        return first
    present = {text_digest(cell) for cell in copy.cells}
    return max(
        stamp_of(latest), first, key=lambda stamp: sum(m["digest"] in present for m in stamp)
    )


@cache
def _first_release() -> dict[str, Stamp]:
    return json.loads(FIRST_RELEASE.read_bytes())
