"""The lessons in another language, made from the English notebooks and the catalogs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course.notebook import Lesson, fingerprint, parameters_of, set_parameters
from course.translation.phrases import NOTEBOOK, reworded
from helpers.language import COLUMN, LIBRARY, translations


@dataclass(frozen=True)
class Translated(Lesson):
    """The English lesson at `path`, put into `language`. A phrase with no translation stays."""

    language: str

    @property
    def stored(self) -> Path:
        return self.path.parent / self.language / self.path.name

    @cached_property
    def english(self) -> Lesson:
        """The lesson that this is made from."""
        return Lesson(self.path)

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
        generated = fingerprint(nbformat.writes(notebook).encode())
        notebook.metadata["translated"] = {"language": self.language, "fingerprint": generated}
        return notebook


def in_language(lesson: Lesson, language: str) -> Lesson:
    """Return `lesson` in `language`: the stored one if the user has edited it, or else anew."""
    if language == "en" or "translated" in lesson.notebook.metadata:
        return lesson
    translated = Translated(lesson.path, language)
    if translated.stored.is_file():
        stored = Lesson(translated.stored)
        generated = stored.notebook.metadata.get("translated", {}).get("fingerprint")
        if fingerprint(stored.path.read_bytes()) != generated:
            print(f"{stored.path} has your edits, and is used as it stands.")
            return stored
    if count := translated.untranslated():
        print(f"{lesson.name}: {count} new or edited text cell(s) stay in English.")
    return translated
