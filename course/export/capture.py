"""A figure as files: the half of `course figures` that runs in the lesson's kernel.

The kernel writes nothing. The files travel in the cell's output, so a lesson that fails or is
interrupted cannot damage an earlier export.
"""

import ast
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from IPython import get_ipython
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from PIL import Image

from course.errors import CourseError
from course.export.page import Page
from course.export.panels import keep_panel
from course.export.shape import Size, reshape
from helpers.labs.lab import Stepper
from helpers.plots import picture
from helpers.plots.palette import with_palette
from helpers.plots.picture import Camera, Output, controls_of, fix_layout
from helpers.plots.theme import use_theme

DPI = 192  # unless the request says otherwise
PANEL_SIZE = (6.5, 5.2)
THUMBNAIL_DPI = 48
GIF_SIDE = 1280  # pixels, of the longer one
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 600, 2400
# No dates and no random identifiers, so that the same figure gives the same bytes.
OPTIONS: dict[str, dict] = {
    "png": {"pil_kwargs": {"compress_level": 3}},  # quicker than the default, for a larger file
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}
SETTINGS: dict = {
    "svg.hashsalt": "drawing-the-line",
    "svg.fonttype": "path",
    "pdf.fonttype": 42,
}

Made = tuple[dict[str, bytes], dict]  # files by their endings, and notes for the command


@dataclass(kw_only=True)
class Export(Camera):
    """What the `course` command wants of each figure; see `course.running.Request`."""

    theme: str
    formats: Sequence[str]
    frames: bool
    labs: bool
    only: Sequence[str]
    size: Size | None = None
    dpi: int = DPI
    panel: int | None = None
    controls: dict[str, dict[str, str]] = field(default_factory=dict)
    also: dict[str, Sequence[str]] = field(default_factory=dict)

    def start(self) -> None:
        """Make `show` and `show_animation` export, and catch the figures that have no `show`."""
        picture.camera = self
        plt.close(plt.figure())  # Jupyter's backend brings a style of its own when it first loads
        use_theme(self.theme)
        formatter = get_ipython().display_formatter.mimebundle_formatter
        formatter.for_type(Figure, lambda figure: self.picture(figure, "", ""))

    def wants(self, name: str) -> bool:
        """Tell whether the figure called `name` is among those asked for."""
        return not self.only or name in self.only

    def picture(self, figure: Figure, name: str, caption: str) -> Output:
        """Return display data and metadata that carry the files of `figure`."""
        if not self.wants(name):
            return _output(name, caption, {})
        return self._attempt(name, caption, lambda: self._still(figure, name))

    def lab(self, lab: Any) -> Output:
        """Like `picture`, for a `Lab` that is wanted, with its controls moved."""
        if not (self.labs or lab.name in self.controls):
            return _output(lab.name, lab.caption, {})

        def still() -> Made:
            moved = _move(lab, self.controls.pop(lab.name, {}))  # an exercise may show it again
            with lab.annotated() as figure:
                files, notes = self._still(figure, lab.name)
            return files, notes | {"controls": controls_of(lab), "moved": moved}

        return self._attempt(lab.name, lab.caption, still)

    def animation(
        self, name: str, caption: str, draw: Callable[[Any], object], frames: Sequence
    ) -> Output:
        """Like `picture` for the last frame, and with a GIF and the numbered frames."""
        if not self.wants(name):
            return super().animation(name, caption, draw, frames)
        return self._attempt(name, caption, lambda: self._film(name, draw, frames))

    def _attempt(self, name: str, caption: str, make: Callable[[], Made]) -> Output:
        try:
            files, notes = make()
        except CourseError as error:  # the request is at fault, and not the lesson
            files, notes = {}, {"refused": str(error)}
        data, metadata = _output(name, caption, files)
        return data, metadata | notes

    def _still(self, figure: Figure, name: str) -> Made:
        page, formats = self._page(figure), self._formats(name)
        files = {f".{end}": file for end, file in render(figure, formats, self.dpi, page).items()}
        if formats == {"pdf"}:  # which the index page cannot show
            files["-thumbnail.png"] = render(figure, {"png"}, THUMBNAIL_DPI, page)["png"]
        return files, {"crowded": page.complaint if page else ""}

    def _film(self, name: str, draw: Callable[[Any], object], frames: Sequence) -> Made:
        formats, films, page = self._formats(name), [], None
        for frame in frames:
            draw(frame)
            figure = plt.gcf()
            page = self._page(figure, page and page.zoom)
            films.append(render(figure, {"png", *formats}, self.dpi, page))
            plt.close(figure)
        files = {f".{suffix}": films[-1][suffix] for suffix in formats}
        files[".gif"] = _gif([film["png"] for film in films])
        if formats == {"pdf"}:
            files["-thumbnail.png"] = films[-1]["png"]
        for number, film in enumerate(films if self.frames else [], start=1):
            files |= {f"-frames/{number:03}.{suffix}": film[suffix] for suffix in formats}
        return files, {"crowded": page.complaint if page else ""}

    def _formats(self, name: str) -> set[str]:
        return {*self.formats, *self.also.get(name, ())}

    def _page(self, figure: Figure, zoom: float | None = None) -> Page | None:
        if self.panel:
            keep_panel(figure, self.panel)
        size = self.size or (PANEL_SIZE if self.panel else None)
        return reshape(figure, size, zoom) if size else None


def render(
    figure: Figure, formats: set[str], dpi: float = DPI, page: Page | None = None
) -> dict[str, bytes]:
    """Return a finished figure in each of `formats`. Its layout is fixed from then on."""
    files = {}
    if page:
        figure.set_layout_engine("none")
    else:
        fix_layout(figure, dpi)
    with mpl.rc_context(SETTINGS):
        for mesh in figure.findobj(QuadMesh):
            if mesh.get_rasterized():  # a colour bar; as vectors it needs edges to hide the seams
                mesh.set(rasterized=False, edgecolor="face", linewidth=0.3)
        for suffix in sorted(formats):
            if page:
                files[suffix] = page.saved(figure, suffix, dpi, **OPTIONS[suffix])
            else:
                figure.savefig(file := BytesIO(), format=suffix, dpi=dpi, **OPTIONS[suffix])
                files[suffix] = file.getvalue()
    return files


def _move(lab: Any, sources: Mapping[str, str]) -> list[str]:
    """Set those controls of `lab` that `sources` names, and return the ones that have moved."""
    start, values = controls_of(lab), {}
    for name in lab.controls.keys() & sources.keys():
        control, value = lab.controls[name], ast.literal_eval(sources[name])
        shown = dict(
            zip(getattr(control, "texts", []), getattr(control, "values", []), strict=False)
        )
        values[name] = shown.get(sources[name], shown.get(str(value), value))
    # How far a stepper goes depends on the other controls.
    steps = {n: values.pop(n) for n in list(values) if isinstance(lab.controls[n], Stepper)}
    for part in filter(None, [values, steps]):
        try:
            lab.set(**part)
            error = lab.error
        except ValueError as refusal:
            error = refusal
        except TypeError:
            error = ValueError("That is another kind of value.")
        if error:
            asked = (f"{name}={sources[name]} ({start[name]['about']})" for name in sorted(part))
            raise CourseError(f"cannot set {', '.join(asked)}. {error}")
    now = controls_of(lab)
    return [name for name in now if name in sources and now[name]["value"] != start[name]["value"]]


def _gif(pictures: list[bytes]) -> bytes:
    images = [Image.open(BytesIO(png)).convert("RGB") for png in pictures]
    scale = GIF_SIDE / max(images[0].size)
    size = round(scale * images[0].width), round(scale * images[0].height)
    first, *rest = (with_palette(image.resize(size, Image.Resampling.HAMMING)) for image in images)
    durations = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    file = BytesIO()
    first.save(file, format="gif", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _output(name: str, caption: str, files: dict[str, bytes]) -> Output:
    encoded = {ending: b64encode(file).decode() for ending, file in files.items()}
    metadata = {"figure": name, "image/png": {"alt": caption}, "files": encoded}
    return {"text/plain": f"<{name}: {caption}>", "image/png": encoded.get(".png", "")}, metadata
