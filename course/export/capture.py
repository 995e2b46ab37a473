"""A figure as files: the half of `course figures` that runs in the lesson's kernel.

The kernel writes nothing. The files travel in the cell's output, so a lesson that fails or is
interrupted cannot damage an earlier export.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from IPython import get_ipython
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots import picture
from helpers.plots.palette import with_palette
from helpers.plots.picture import Camera, Output, fix_layout
from helpers.plots.theme import use_theme

DPI = 192  # a figure ten inches wide fills a projector of 1920 pixels
THUMBNAIL_DPI = 48
GIF_WIDTH = 1280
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


@dataclass(kw_only=True)
class Export(Camera):
    """What the `course` command wants of each figure; see `course.running.Request`."""

    theme: str
    formats: Sequence[str]
    frames: bool
    labs: bool
    only: Sequence[str]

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
        return _output(name, caption, self._still(figure, {}) if self.wants(name) else {})

    def lab(self, lab: Any) -> Output:
        """Like `picture`, for a `Lab`: a PNG, and only if labs are wanted."""
        if not self.labs:
            return _output(lab.name, lab.caption, {})
        png = BytesIO()
        with lab.annotated() as figure:
            figure.savefig(png, format="png", dpi=DPI)
        return _output(lab.name, lab.caption, {".png": png.getvalue()})

    def animation(
        self, name: str, caption: str, draw: Callable[[Any], object], frames: Sequence
    ) -> Output:
        """Like `picture` for the last frame, and with a GIF and the numbered frames."""
        if not self.wants(name):
            return super().animation(name, caption, draw, frames)
        files: dict[str, bytes] = {}
        pictures = []
        formats = self.formats if self.frames else []
        for number, frame in enumerate(frames, start=1):
            draw(frame)
            figure = plt.gcf()
            rendered = render(figure, {"png", *formats})
            files |= {f"-frames/{number:03}.{suffix}": rendered[suffix] for suffix in formats}
            pictures.append(rendered["png"])
            plt.close(figure)
        return _output(
            name, caption, self._still(figure, rendered) | {".gif": _gif(pictures)} | files
        )

    def _still(self, figure: Figure, rendered: dict[str, bytes]) -> dict[str, bytes]:
        rendered = rendered | render(figure, set(self.formats) - set(rendered))
        files = {f".{suffix}": rendered[suffix] for suffix in self.formats}
        if set(files) == {".pdf"}:  # which the index page cannot show
            files["-thumbnail.png"] = render(figure, {"png"}, THUMBNAIL_DPI)["png"]
        return files


def render(figure: Figure, formats: set[str], dpi: float = DPI) -> dict[str, bytes]:
    """Return a finished figure in each of `formats`. Its layout is fixed from then on."""
    files = {}
    fix_layout(figure, dpi)
    with mpl.rc_context(SETTINGS):
        for mesh in figure.findobj(QuadMesh):
            if mesh.get_rasterized():  # a colour bar; as vectors it needs edges to hide the seams
                mesh.set(rasterized=False, edgecolor="face", linewidth=0.3)
        for suffix in sorted(formats):
            file = BytesIO()
            figure.savefig(file, format=suffix, dpi=dpi, **OPTIONS[suffix])
            files[suffix] = file.getvalue()
    return files


def _gif(pictures: list[bytes]) -> bytes:
    images = [Image.open(BytesIO(png)).convert("RGB") for png in pictures]
    size = GIF_WIDTH, round(GIF_WIDTH * images[0].height / images[0].width)
    first, *rest = (with_palette(image.resize(size, Image.Resampling.HAMMING)) for image in images)
    durations = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    file = BytesIO()
    first.save(file, format="gif", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _output(name: str, caption: str, files: dict[str, bytes]) -> Output:
    encoded = {ending: b64encode(file).decode() for ending, file in files.items()}
    metadata = {"figure": name, "image/png": {"alt": caption}, "files": encoded}
    return {"text/plain": f"<{name}: {caption}>", "image/png": encoded.get(".png", "")}, metadata
