"""Text that is cheap to change, for a lab whose picture is made of numbers."""

from functools import cache

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

MIDDLE = 0.3  # the height above the baseline at which a line looks centred, in font sizes


class QuickText(Text):
    """One centred line of plain text, put together from character outlines that are made once."""

    def draw(self, renderer: RendererBase) -> None:
        self.stale = False
        if not (self.get_visible() and self.get_text()):
            return
        outlines, widths = zip(*map(_character, self.get_text()), strict=True)
        lefts = np.cumsum(widths) - widths - sum(widths) / 2
        placed = [
            Path(outline.vertices + (left, -MIDDLE), outline.codes)
            for outline, left in zip(outlines, lefts, strict=True)
        ]
        size = float(self.get_fontsize()) * self.figure.dpi / 72
        centre = self.get_transform().transform(self.get_position())
        to_pixels = Affine2D().scale(size).translate(*centre)
        context = renderer.new_gc()
        context.set_linewidth(0)
        context.set_snap(False)
        line = Path.make_compound_path(*placed)
        renderer.draw_path(context, line, to_pixels, to_rgba(self.get_color()))
        context.restore()


@cache
def _character(character: str) -> tuple[Path, float]:
    """Return the outline of a character and its width, both in font sizes."""
    font = FontProperties(size=1)
    # Ink alone would give a space no width, so measure how far the character parts two bars.
    apart, together = (
        text_to_path.get_text_width_height_descent(bars, font, ismath=False)[0]
        for bars in (f"|{character}|", "||")
    )
    outline = Path(np.empty((0, 2))) if character == " " else TextPath((0, 0), character, prop=font)
    return Path(outline.vertices, outline.codes), apart - together
