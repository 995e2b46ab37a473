"""What one export wants of one lesson, and what it records and says of the result."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import count

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tqdm import tqdm

from course.errors import CourseError
from course.export import inputs
from course.export.choosing import ALL, figures_in, labs_in
from course.export.dependence import Dependence
from course.export.gallery import Gallery
from course.files import digest
from course.notebook import Lesson, language_of, published_editions
from course.running import Picture, Request, picture_in


@dataclass(frozen=True)
class Watched(Request):
    """A request that also learns which files the lesson reads, from a last cell of its own."""

    def prelude(self) -> str:
        watch = "from course.export.inputs import Watcher\n_watcher = Watcher()"
        # Collecting garbage all through the imports would take a tenth of a short run.
        return f"__import__('gc').set_threshold(100_000)\n{super().prelude()}\n{watch}"

    def notebook(self, lesson: Lesson, values: Mapping[str, str]) -> NotebookNode:
        notebook = super().notebook(lesson, values)
        notebook.cells.append(new_code_cell("_watcher"))
        return notebook


Made = dict[str, tuple[dict, dict[str, bytes]]]  # by name, the entry of each figure and its files


class Order:
    """What one export wants of one lesson."""

    def __init__(
        self,
        lesson: Lesson,
        names: Sequence[str],
        request: Request,
        values: Mapping[str, str],
        installed: str,
    ) -> None:
        self.lesson, self.whole, self.values = lesson, ALL in names, values
        self.drawings: list = [*figures_in(lesson, names), *labs_in(lesson, names)]
        self.suffix = f"-panel-{request.panel}" if request.panel else ""
        named = [name for name in dict.fromkeys(names) if name != ALL]
        known = [figure.name for figure in figures_in(lesson, names)]
        self.expected = [name + self.suffix for name in dict.fromkeys(known + named)]
        labs = {name: dict(values) for name in named if name not in known}
        self.request = replace(request, only=() if self.whole else named, controls=labs)
        self.parameters = self.request.parameters(lesson, values)
        self.notebook = lesson.with_parameters(self.parameters)
        self.language = language_of(self.notebook)
        size = request.size and list(request.size)  # as it comes back from the record
        self.look = {"theme": request.theme, "size": size, "dpi": request.dpi}
        options = [installed, lesson.name, self.look, request.panel]
        self.recipe = inputs.recipe(self.notebook, lesson.path.parent, options)

    def already_in(self, gallery: Gallery) -> list[str]:
        """Return the names of the wanted figures if all are in `gallery` and up to date."""
        names = self.expected
        if self.whole:  # only a run to the end knows all that a lesson draws
            alike = {n: e for n, e in gallery.figures.items() if e.get("recipe") == self.recipe}
            drawn: list[str] = next((e["all"] for n, e in alike.items() if n in e["all"]), [])
            names = drawn and [*drawn, *self.request.controls]
        formats, source = self.request.formats, self.lesson.path.parent
        fresh = (gallery.is_fresh(name, self._recipe_of(name), formats, source) for name in names)
        return names if all(fresh) else []

    def request_for(self, gallery: Gallery) -> Request:
        """Return the request, and add every format in which `gallery` already has a figure."""
        also = {name.removesuffix(self.suffix): gallery.formats_of(name) for name in self.expected}
        return Watched(**asdict(replace(self.request, also=also)))

    def made(self, notebook: NotebookNode, owners: dict[str, str]) -> Made:
        """Return what the executed `notebook` has drawn."""
        pictures = list(_pictures(self.lesson, notebook, owners))
        labs = self.request.controls
        shared = self.look | {
            "lesson": self.lesson.name,
            "language": self.language,
            "panel": self.request.panel,
            "inputs": notebook.cells[-1].outputs[-1].metadata["inputs"],
            "all": [name for name, *_ in pictures if self.whole and name not in labs],
        }
        made, dependence = {}, Dependence(self.notebook)
        for name, position, picture, metadata in pictures:
            used, cells = dependence.of(position)
            own = {key: value for key, value in self.lesson.parameters.items() if key in used}
            parameters = {key: self.parameters.get(key, value) for key, value in own.items()}
            controls = {key: one["value"] for key, one in metadata.get("controls", {}).items()}
            entry = shared | {
                "cell": position,
                "caption": picture.caption,
                "recipe": self._recipe_of(name + self.suffix),
                "parameters": parameters,
                "set": [key for key in own if parameters[key] != own[key]],
                "warnings": [
                    warning
                    for warning in _warnings(notebook, None if self.whole else cells)
                    if warning not in self._intended
                ],
                "controls": controls,
                "moved": metadata.get("moved", []),
                "crowded": metadata.get("crowded", ""),
            }
            made[name + self.suffix] = entry, picture.files
        return made

    def store(self, made: Made, gallery: Gallery) -> None:
        """Put what was `made` into `gallery`, and say what is other than the user may expect."""
        earlier = {name: gallery.figures[name] for name in made if name in gallery.figures}
        for option, value in self.look.items():
            if other := [name for name, old in earlier.items() if old.get(option, value) != value]:
                self._say(f"replacing {figures_counted(other)} made with another --{option}.")
        same = [
            gallery.holds(name + ending, digest(content))
            for name, (_entry, files) in made.items()
            for ending, content in files.items()
        ]
        for name, (entry, files) in made.items():
            gallery.store(name, entry, files)
        if all(same):
            before, now = _settings(earlier.values()), _settings(e for e, _ in made.values())
            for name, _value in sorted(now - before):
                self._say(f"{self._setting(name)} changes nothing: the files are as they were.")
        for name, entry in gallery.figures.items():
            if self.whole and entry["lesson"] == self.lesson.name and name not in made:
                entry["gone"] = not (entry.get("panel") or entry.get("controls"))
        for name in (name for name in self.expected if name not in made):
            stays = " Its files are those of an earlier export." * (name in gallery.figures)
            tqdm.write(f"{self.lesson.name} did not draw {name} with these parameters.{stays}")

    def report(self, entries: Mapping[str, dict]) -> None:
        """Tell of warnings, of crowded figures, and of each setting that has no effect."""
        for warning in dict.fromkeys(w for entry in entries.values() for w in entry["warnings"]):
            self._say(warning)
        for name, entry in entries.items():
            if entry["crowded"]:
                self._say(f"{name} has {entry['crowded']}. Try a larger --size, or --panel.")
        used = {key for e in entries.values() for key in e["parameters"] | e["controls"]}
        effective = {name for name, _value in _settings(entries.values())}
        for name in self.values:
            if name in used - effective:
                self._say(f"{self._setting(name)} changes nothing: that is its value already.")
            elif name in self.lesson.parameters.keys() - used and entries:
                what = "the figures do" if len(entries) > 1 else f"{next(iter(entries))} does"
                others = f" It can change with {', '.join(sorted(used))}." * (len(entries) == 1)
                idle = f"{self._setting(name)} changes nothing: {what} not depend on it."
                self._say(idle + others * bool(used))

    @cached_property
    def _intended(self) -> set[str]:
        """The warnings that the published lesson provokes on purpose."""
        editions = published_editions(self.lesson.path.name)
        return {warning for edition in editions for warning in _warnings(edition)}

    def _recipe_of(self, name: str) -> str:
        moves = self.request.controls.get(name.removesuffix(self.suffix))
        return digest(f"{self.recipe}{sorted(moves.items())}".encode()) if moves else self.recipe

    def _setting(self, name: str) -> str:
        return f"--set {name}={self.values[name]}"

    def _say(self, text: str) -> None:
        tqdm.write(f"{self.lesson.name}: {text}")


def _settings(entries: Iterable[dict]) -> set[tuple[str, str]]:
    """Return each name and value that `--set` has changed for the figures of `entries`."""
    return {
        (name, entry[values][name])
        for entry in entries
        for changed, values in (("set", "parameters"), ("moved", "controls"))
        for name in entry.get(changed, [])
    }


def figures_counted(names: Sequence[str]) -> str:
    """Return "1 figure" or "2 figures"."""
    return f"{len(names)} figure{'s' * (len(names) != 1)}"


def _warnings(notebook: NotebookNode, cells: Iterable[int] | None = None) -> list[str]:
    """Return what Jupyter would have shown in red under `cells` or all, each once."""
    cells = range(len(notebook.cells)) if cells is None else cells
    outputs = (output for n in sorted(cells) for output in notebook.cells[n].get("outputs", []))
    printed = "".join(output.text for output in outputs if output.get("name") == "stderr")
    return list(dict.fromkeys(re.findall(r"(?m)^\w*Warning: .*", printed)))


def claim(name: str, lesson: Lesson, position: int, owners: dict[str, str]) -> None:
    """Refuse a figure's name that cannot name a file, or that another cell has taken."""
    place = f"{lesson.name}, cell {position + 1}"
    if not re.fullmatch(r"\w[\w .=+-]{0,99}", str(name)):
        raise CourseError(f"{place}: {name!r} cannot name a file. Use letters, digits and hyphens.")
    owner = owners.setdefault(str(name).casefold(), place)
    if owner != place:
        raise CourseError(f"Two figures are called {name!r} ({owner}; {place}). Rename one.")


def _pictures(
    lesson: Lesson, notebook: NotebookNode, owners: dict[str, str]
) -> Iterator[tuple[str, int, Picture, dict]]:
    """Yield each exported picture under a name of its own, with its cell and its metadata."""
    for position, cell in enumerate(notebook.cells):
        taken: list[str] = []
        for output in cell.get("outputs", []):
            picture = picture_in(output)
            if picture and "refused" in output.metadata:
                raise CourseError(f"{picture.name}: {output.metadata.refused}")
            if not picture or not output.metadata.get("files"):
                continue
            name = str(picture.name) or f"{lesson.name}-cell-{position + 1}"
            if name in taken:  # drawn in a loop
                name = next(f"{name}-{n}" for n in count(2) if f"{name}-{n}" not in taken)
            if picture.name:
                claim(name, lesson, position, owners)
            else:
                tqdm.write(f"{name} has no name yet: end its cell with show(name, caption).")
            taken.append(name)
            yield name, position, picture, output.metadata
