"""A lab: one figure, some controls, and a function that changes the figure to match them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from helpers.labs.canvas import Canvas
from helpers.labs.controls import Checkbox, Choice, Control, Slider, Stepper
from helpers.labs.panel import Panel
from helpers.plots import picture
from helpers.plots.theme import ensure_theme

__all__ = ["Checkbox", "Choice", "Lab", "Slider", "Stepper"]

Update = Callable[..., str | None]


class Lab:
    """A live picture with controls. It appears when it is the last line of a cell.

    Parameters
    ----------
    name : str
        The name of its still picture, ending in "-lab".
    caption : str
        One sentence on what is drawn: the alt text.
    height : float
        Of the figure, in inches. It is 10 inches wide.
    lines : int
        Lines kept free for the readout under the picture.

    Attributes
    ----------
    figure : Figure
        Draw on this.
    readout : str
        What the update function last returned.
    error : ValueError or None
        What the last update raised. The lab shows its message.
    warnings : list of Warning
        What the last update warned of. The lab shows the first.

    Examples
    --------
    >>> lab = Lab("slope-lab", "A line through the origin.")
    >>> ax = lab.figure.subplots(subplot_kw={"xlim": (0, 1), "ylim": (-2, 2)})
    >>> (line,) = ax.plot([], [])
    >>> @lab.controlled_by(slope=Slider("Slope", -2.0, 2.0, 1.0))
    ... def update(slope):
    ...     line.set_data([0, 1], [0, slope])
    ...     return f"y = {slope} x"
    >>> lab.set(slope=0.5).readout
    'y = 0.5 x'
    """

    def __init__(self, name: str, caption: str, *, height: float = 4.2, lines: int = 2) -> None:
        ensure_theme()
        self.name, self.caption, self.lines = name, caption, lines
        self.figure = Figure(figsize=(10, height), dpi=picture.STORED_DPI, layout="constrained")
        self.controls: dict[str, Control] = {}
        self.readout = ""
        self.error: ValueError | None = None
        self.warnings: list[Warning] = []
        self.panel: Panel | None = None
        self._canvas = Canvas(self.figure)
        self._update: Update = lambda: None
        self._temporary: list[Artist] = []

    def controlled_by(self, **controls: Control) -> Callable[[Update], Update]:
        """Decorate the update function, which takes the value of each control by its name.

        It changes artists and returns the readout. It runs once now; the layout is then fixed.
        """

        def start(update: Update) -> Update:
            self.controls, self._update = controls, update
            self._canvas.settle()
            self._run()
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
            self._canvas.settle()
            return update

        return start

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def message(self) -> str:
        """What went wrong in the last update, or an empty string."""
        return str(self.error or next(iter(self.warnings), ""))

    def set(self, **values: Any) -> "Lab":
        """Move controls, as a reader would, and update the figure."""
        for name, value in values.items():
            control = self.controls.get(name)
            if control is None:
                raise ValueError(f"There is no control {name!r}, only {', '.join(self.controls)}.")
            if isinstance(control, Slider) and not control.low <= value <= control.high:
                raise ValueError(f"{name} goes from {control.low} to {control.high}, not {value}.")
            if isinstance(control, Choice) and control.index(value) is None:
                raise ValueError(f"{name} is one of {control.values}, not {value!r}.")
        for name, value in values.items():
            self.controls[name].value = value
        self._run()
        if self.panel:
            self.panel.refresh()
        return self

    def limit(self, name: str, high: int) -> int:
        """Give a stepper or slider a new upper end. Return its value, which is kept within it."""
        control = self.controls[name]
        assert isinstance(control, Slider)
        control.high, control.value = int(high), min(control.value, int(high))
        return control.value

    @contextmanager
    def temporary(self) -> Iterator[None]:
        """Remove whatever is drawn in this block before the next update."""
        before = set(self._canvas.artists())
        try:
            yield
        finally:
            self._temporary += [a for a in self._canvas.artists() if a not in before]

    def redraw(self) -> None:
        """Draw everything again after this update: for changes to ticks or inside a legend."""
        self._canvas.forget()

    def pixels(self) -> np.ndarray:
        """Return the live picture, as rows of RGBA that the next call overwrites."""
        return self._canvas.draw()

    @contextmanager
    def annotated(self, notice: str = "") -> Iterator[Figure]:
        """Lend the figure with the readout and the settings written under it, ready to save."""
        settings = "   ".join(
            f"{control.label}:\u00a0{control.text()}" for control in self.controls.values()
        )
        text = "\n".join(filter(None, [self.readout, self.message, settings, notice]))
        note = self.figure.text(
            0.01, -0.02, text, va="top", size=13, linespacing=1.4, wrap=True, parse_math=False
        )
        try:
            with mpl.rc_context({"savefig.bbox": "tight"}):
                yield self.figure
        finally:
            note.remove()
            self._canvas.settle()

    def still(self) -> picture.Output:
        """Return the display data and metadata of the picture, with the settings and readout."""
        with self.annotated() as figure:
            data, metadata = picture.camera.picture(figure, self.name, self.caption)
        metadata["image/png"]["width"] = Panel.WIDTH
        return data, metadata

    def output(self) -> picture.Output:
        """Return the still together with the live widget."""
        data, metadata = self.still()
        self.panel = self.panel or Panel(self)
        return data | self.panel.view(), metadata

    def close(self) -> None:
        """Release the widgets and the figure."""
        if self.panel:
            self.panel.close()
        # IPython's history of outputs keeps this object, so it must let go of all that is large.
        self.panel, self._update, self._temporary = None, lambda **values: None, []
        self.figure = Figure()
        self._canvas = Canvas(self.figure)

    def _ipython_display_(self) -> None:
        data, metadata = picture.camera.lab(self)
        display(data, metadata=metadata, raw=True)

    def _run(self) -> None:
        while self._temporary:
            if (artist := self._temporary.pop()).figure:  # one may have taken another with it
                artist.remove()
        self.readout, self.error = "", None
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                self.readout = self._update(**self.values) or ""
            except ValueError as error:
                self.error = error
        self.warnings = [w.message for w in caught if isinstance(w.message, Warning)]
        self._canvas.note_changes()
