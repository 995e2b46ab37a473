"""A lab: one figure, some controls, and a function that changes the figure to match them."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers.labs.canvas import Canvas, encode
from helpers.labs.controls import Checkbox, Choice, Control, Point, Slider, Stepper
from helpers.labs.handles import Drag, Handle, Samples
from helpers.labs.moves import Inputs
from helpers.labs.words import WAKE, words
from helpers.language import _
from helpers.plots import picture
from helpers.plots.theme import ensure_theme

__all__ = ["Checkbox", "Choice", "Lab", "Point", "Slider", "Stepper"]

Update = Callable[..., str | None]
WIDTH = 800  # pixels, as in view.css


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
        self.inputs = Inputs()
        self.readout = ""
        self.error: ValueError | None = None
        self.warnings: list[Warning] = []
        self.panel: Any = None
        self._canvas = Canvas(self.figure)
        self._update: Update = lambda: None
        self._temporary: list[Artist] = []

    def controlled_by(self, **controls: Control) -> Callable[[Update], Update]:
        """Decorate the update function, which takes the value of each control by its name.

        It changes artists and returns the readout. It runs once now; the layout is then fixed.
        """

        def start(update: Update) -> Update:
            self._update = update
            self.inputs.start(controls)
            self._canvas.settle()
            self._run()
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
            self._canvas.settle()
            return update

        return start

    def handle(self, ax: Axes, label: str) -> Callable[[Drag], Handle]:
        """Make a handle of a function of (x, y) that returns new values for some controls.

        The update function says where the handle now is, by setting its `place`.
        """

        def make(drag: Drag) -> Handle:
            self.inputs.handles.append(Handle(label, ax, drag))
            return self.inputs.handles[-1]

        return make

    def editable(
        self, markers: Sequence[Line2D], X: ArrayLike, y: ArrayLike, **options: Any
    ) -> Samples:
        """Let a reader move, add and remove the samples that `markers` draw, a line for each class.

        The options are the `classes` in the markers' order, a `step` to round to, and the `most`
        samples that there may be.
        """
        self.inputs.samples = Samples(markers, X, y, **options)
        return self.inputs.samples

    @property
    def controls(self) -> dict[str, Control]:
        """The controls, by name."""
        return self.inputs.controls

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
        self.inputs.set(values)
        self._run()
        if self.panel:
            self.panel.show(self.frame())
        return self

    def reset(self) -> "Lab":
        """Put the controls and the samples back as they started."""
        self.inputs.reset()
        return self.set()

    def answer(self, moves: Sequence[Mapping]) -> None:
        """Carry out a reader's moves, and send the browser one frame for them all."""
        trouble = {}
        try:
            for move in moves:
                try:
                    self.inputs.apply(move)
                except ValueError as refusal:
                    trouble = {"message": str(refusal)}
            self._run()
            frame = self.frame() | trouble
        except (Exception, KeyboardInterrupt) as error:  # which would only reach Jupyter's log
            message = f"{type(error).__name__}: {error}".removesuffix(": ")
            frame = self.inputs.state() | {"readout": "", "message": message}
        if self.panel:
            self.panel.show(frame)

    def description(self) -> dict[str, Any]:
        """Return what view.js builds the lab from."""
        colors = {name: to_hex(name) for name in ("ink", "paper", "accent", "bad")}
        size = self.figure.canvas.get_width_height()
        about = {"caption": self.caption, "lines": self.lines, "size": size, "colors": colors}
        return about | {"words": words()} | self.inputs.description()

    def frame(self, encode: Callable[[np.ndarray], bytes] = encode) -> dict[str, Any]:
        """Return what view.js shows of the lab as it now is."""
        shown = {"picture": encode(self.pixels()), "readout": self.readout, "message": self.message}
        return shown | self.inputs.state()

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
        text = "\n".join(filter(None, [self.readout, self.message, settings]))
        look: dict = {"size": 13, "va": "top", "linespacing": 1.4, "parse_math": False}
        notes = [self.figure.text(0.01, -0.02, text, wrap=True, **look)]
        if notice:
            bottom = notes[0].get_window_extent().y0 / self.figure.bbox.height
            notes.append(self.figure.text(0.01, bottom - 0.02, notice, color="accent", **look))
        fixed = self.figure.get_layout_engine()
        try:
            with mpl.rc_context({"savefig.bbox": "tight"}):
                yield self.figure
        finally:
            for note in notes:
                note.remove()
            self.figure.set_layout_engine(fixed)
            self._canvas.settle()

    def still(self) -> picture.Output:
        """Return the display data and metadata of the picture, with the settings and readout."""
        with self.annotated(_(WAKE)) as figure:
            data, metadata = picture.camera.picture(figure, self.name, self.caption)
        metadata["image/png"]["width"] = WIDTH
        return data, metadata

    def output(self) -> picture.Output:
        """Return the still together with the live widget."""
        from helpers.labs.panel import Panel  # widgets are slow to import, and exports need none

        data, metadata = self.still()
        if not self.panel:
            self.panel = Panel(self.description(), self.frame(), self.answer)
            self.panel.replace_earlier_runs(self.name, self.close)
        return data | self.panel.view(), metadata

    def close(self) -> None:
        """Release the widgets and the figure."""
        if self.panel:
            self.panel.release()
        # IPython's history of outputs keeps this object, so it must let go of all that is large.
        self.panel, self._update, self._temporary = None, lambda **values: None, []
        self.figure, self.inputs = Figure(), Inputs()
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
