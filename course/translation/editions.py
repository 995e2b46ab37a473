"""The lessons in another language, made from the English notebooks and the catalogs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from course.cells import parameters_of, set_parameters
from course.copies.merging import Updated, up_to_date
from course.copies.one_cell import merged_metadata
from course.copies.stamp import KEY, origin, stamp_of
from course.locations import NOTEBOOKS
from course.notebook import Lesson, fingerprint
from course.translation.phrases import NOTEBOOK, reworded
from helpers.language import COLUMN, LIBRARY, translations


@dataclass(frozen=True)
class Translated(Lesson):
    """The lesson `english`, put into `language`. A phrase with no translation stays."""

    english: Lesson
    language: str

    @property
    def stored(self) -> Path:
        return edition_folder(self.path.parent, self.language) / self.path.name

    @cached_property
    def notebook(self) -> NotebookNode:
        return self._translate(self.english.notebook)

    def with_parameters(self, values: Mapping[str, str]) -> NotebookNode:
        return self._translate(self.english.with_parameters(values))

    def untranslated(self) -> int:
        """Count the Markdown cells that are still in English."""
        return sum(
            ours.cell_type == "markdown" and ours.source == theirs.source != ""
            for ours, theirs in zip(self.notebook.cells, self.english.notebook.cells, strict=True)
        )

    def edited(self) -> Lesson | None:
        """Return the stored notebook, if someone has written in it since it was generated."""
        if not self._stored:
            return None
        generated = self._stored.metadata.get("translated", {}).get("fingerprint")
        return Lesson(self.stored) if fingerprint(self._stored) != generated else None

    @cached_property
    def _stored(self) -> NotebookNode | None:
        return Lesson(self.stored).notebook if self.stored.is_file() else None

    def _translate(self, english: NotebookNode) -> NotebookNode:
        own, library = (translations(f, self.language) for f in (self.material, LIBRARY))
        notebook = reworded(
            english, lambda phrase: own.pgettext(NOTEBOOK, library.pgettext(COLUMN, phrase))
        )
        for cell in notebook.cells:
            if cell.cell_type == "code":
                start = f'start_lesson("{self.language}")'
                cell.source = cell.source.replace("start_lesson()", start)
        parameters = parameters_of(english)
        if "path" in parameters:  # the others then name the columns of a user's file, as written
            set_parameters(notebook, parameters)
        generated = fingerprint(notebook)
        notebook.metadata["translated"] = {"language": self.language, "fingerprint": generated}
        notebook.metadata[KEY] = stamp_of(notebook)
        if self._stored:
            self._take_over(self._stored, notebook, is_copy=KEY in english.metadata)
        return notebook

    def _take_over(self, stored: NotebookNode, notebook: NotebookNode, is_copy: bool) -> None:
        """Give a new translation the tags of the stored one, and the outputs that still hold."""
        stamp = origin(stored, notebook, self.name)
        base = {mark["id"]: mark.get("metadata", {}) for mark in stamp}
        earlier = {cell.id: cell for cell in stored.cells}
        for cell in notebook.cells:
            if old := earlier.get(cell.id):
                cell.metadata = merged_metadata(base.get(cell.id, {}), old.metadata, cell.metadata)
                if (old.cell_type, old.source) == ("code", cell.source):
                    cell.update(outputs=old.outputs, execution_count=old.execution_count)
        if is_copy:  # what the user wrote in English is not published, and must outlive an upgrade
            notebook.metadata[KEY] = stamp


def edition_folder(folder: Path, language: str) -> Path:
    """Return where `folder` keeps its files in `language`."""
    return folder if language == "en" else folder / language


def published(lesson: Lesson, language: str) -> Lesson:
    """Return an original in `language`, with every change to the English, translated or not."""
    if language == "en":
        return lesson
    translated = Translated(lesson.path, lesson, language)
    edited = translated.edited()
    return Updated(edited.path, translated) if edited else translated


def in_language(lesson: Lesson, language: str) -> Lesson:
    """Return `lesson` in `language`: the stored one if the user has edited it, or else anew."""
    if language == "en" or "translated" in lesson.notebook.metadata:
        return lesson
    translated = Translated(lesson.path, lesson, language)
    if edited := translated.edited():
        print(f"{edited.path} has your edits, and is used in place of a new translation.")
        original = Lesson(NOTEBOOKS / lesson.path.name)
        return (
            up_to_date(edited, published(original, language)) if original.path.exists() else edited
        )
    if count := translated.untranslated():
        print(f"{lesson.name}: {count} new or edited text cell(s) stay in English.")
    return translated
