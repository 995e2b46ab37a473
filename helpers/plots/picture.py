"""A figure as a notebook stores it."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots.palette import with_palette

STORED_DPI = 120  # half as sharp again as it is shown, for dense screens

Output = tuple[dict, dict]  # the data and the metadata that Jupyter displays


class Camera:
    """Turns figures into the outputs of cells. To export them, make `camera` a subclass."""

    theme = "slides"

    def picture(self, figure: Figure, name: str, caption: str) -> Output:
        """Return a PNG of `figure`, with `caption` as its alt text."""
        fix_layout(figure, STORED_DPI)
        raw, png = BytesIO(), BytesIO()
        figure.savefig(raw, format="png", dpi=STORED_DPI, pil_kwargs={"compress_level": 0})
        with_palette(Image.open(raw)).save(png, format="png")
        encoded = b64encode(png.getvalue()).decode()
        width = round(figure.get_figwidth() * figure.dpi)
        data = {"image/png": encoded, "text/plain": f"<{name}: {caption}>"}
        return data, {"image/png": {"alt": caption, "width": width}, "figure": name}

    def lab(self, lab: Any) -> Output:
        """Return what a cell shows of a `Lab`: its widget, and a still to stand in for that."""
        data, metadata = lab.output()
        return data, metadata | {"controls": controls_of(lab)}

    def animation(
        self, name: str, caption: str, draw: Callable[[Any], object], frames: Sequence
    ) -> Output:
        """Like `picture`, for the last of the `frames`."""
        draw(frames[-1])
        figure = plt.gcf()
        output = self.picture(figure, name, caption)
        plt.close(figure)
        return output


camera = Camera()


def controls_of(lab: Any) -> dict[str, dict[str, str]]:
    """Describe the controls of a `Lab`, for those who read its notebook without running it."""
    controls = {}
    for name, control in lab.controls.items():
        reach = " | ".join(getattr(control, "texts", []))
        if np.isscalar(getattr(control, "low", None)):
            reach = f"{control.low:.4g} to {control.high:.4g}"
        value = control.text()
        if isinstance(control.value, bool):
            value, reach = str(control.value), "True | False"
        controls[name] = {"value": value, "about": ": ".join(filter(None, [control.label, reach]))}
    return controls


def fix_layout(figure: Figure, dpi: float) -> None:
    """Lay out a finished figure once. Otherwise each save does so, after a trial drawing."""
    shown_at = figure.dpi
    figure.set_dpi(dpi)  # so that text measured now need not be measured again
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        with mpl.rc_context({"figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
    figure.set_dpi(shown_at)
