"""A folder of exported figures: their files, how each was made, and the index page."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader
from tqdm import tqdm

from course.errors import CourseError
from course.export.inputs import unchanged
from course.files import Folder

INDEX_NAMES = ("index.html", "figure-index.html")  # the second, if the user has an index.html
TITLE = "Drawing the Line: figures"
FORMATS = ("png", "svg", "pdf")
ENDING = r"\.(png|svg|pdf|gif)|-thumbnail\.png|-frames/\d+\.\w+"


class Gallery(Folder):
    """Every file of a figure comes from one export, which its entry in `figures` describes."""

    def _load(self) -> None:
        super()._load()
        for entry in self.figures.values():  # release 0.1.0 recorded less
            japanese = re.search("[ぁ-ん]", entry["caption"])
            entry.setdefault("language", "ja" if japanese else "en")

    def refuse_site(self) -> None:
        """Stop if the folder's index.html is the home page of `course site`."""
        home = self.path / INDEX_NAMES[0]
        if self.is_ours(home.name) and TITLE.encode() not in home.read_bytes():
            raise CourseError(f"{self.path} holds the site. Choose another --out.")

    def refuse_translation(self, names: Sequence[str], language: str) -> None:
        """Stop if one of the figures `names` is here in another language."""
        for name in names:
            present = self.figures.get(name, {}).get("language", language)
            if present != language and self.formats_of(name):
                raise CourseError(
                    f"{self.path} holds {name} in another language. Give each language its own "
                    f"--out, such as {self.path / language}, or replace it with --force."
                )

    def formats_of(self, name: str) -> list[str]:
        """Return the formats in which the figure is here, as the command wrote it."""
        return [suffix for suffix in FORMATS if self.is_ours(f"{name}.{suffix}")]

    def is_fresh(self, name: str, recipe: str, formats: Sequence[str], source: Path) -> bool:
        """Tell whether running the lesson in the folder `source` would write the same files."""
        entry = self.figures.get(name, {})
        return (
            entry.get("recipe") == recipe
            and all(f".{suffix}" in entry["endings"] for suffix in formats)
            and all(self.is_ours(name + ending) for ending in entry["endings"])
            and unchanged(entry["inputs"], source)
        )

    def store(self, name: str, entry: dict, files: dict[str, bytes]) -> None:
        """Write the `files` of a figure, and remove those that would show an earlier one."""
        self.figures.pop(name, None)  # if writing fails half way, nothing is claimed of the files
        for ending, content in files.items():
            self.write(name + ending, content)
        for old in [old for old in self.written if old.startswith(name)]:
            ending = old.removeprefix(name)
            if re.fullmatch(ENDING, ending) and ending not in files:
                if ending.startswith(".") and self.is_ours(old):
                    tqdm.write(f"{old} showed an earlier export, and is removed.")
                self.remove(old)
        self.figures[name] = entry | {"endings": sorted(files)}

    def write_index(self) -> Path:
        """Write the index of the files that are here now, and return it."""
        figures = []
        for name, entry in self.figures.items():
            endings = [end for end in entry["endings"] if (self.path / (name + end)).is_file()]
            edited = [end for end in endings if end[0] == "." and self.is_users(name + end)]
            if endings:
                figures.append(entry | {"name": name, "endings": endings, "edited": edited})
        pages = Environment(loader=PackageLoader("course.export", ""), autoescape=True)
        page = pages.get_template("index.html").render(title=TITLE, figures=figures)
        index = next((name for name in INDEX_NAMES if not self.is_users(name)), INDEX_NAMES[-1])
        self.write(index, page.encode())
        return self.path / index
