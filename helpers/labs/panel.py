"""The widgets of a lab that is on show: its controls, its picture and its readout."""

import asyncio
from functools import partial
from html import escape
from typing import Any, Protocol

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from helpers.labs.canvas import encode
from helpers.labs.controls import Control, Slider, Stepper
from helpers.language import _

PAUSE = 0.002  # seconds without a new message before drawing, so that a queue is drawn once
LINE = 22  # pixels
# The Image widget has no alt text, so the caption stands here. The readout's height depends on its
# width alone (twice as high at half the width), so no text can make the page jump.
READOUT = (
    '<div role="img" aria-label="{caption}"></div><div style="container-type:inline-size">'
    '<div style="height:max({height}px,calc({height} * (3px - 0.25cqw)));overflow-y:auto;'
    "padding:4px 8px;font-size:15px;line-height:{line}px;font-variant-numeric:tabular-nums;"
    'white-space:pre-wrap;color:{ink};background:{paper}">{text}</div></div>'
)

_on_show: dict["Panel", tuple[str, int]] = {}


class Subject(Protocol):
    """What a panel needs of the lab that it shows."""

    name: str
    caption: str
    lines: int
    readout: str
    figure: Figure
    controls: dict[str, Control]

    @property
    def message(self) -> str: ...
    def set(self, **values: Any) -> object: ...
    def pixels(self) -> np.ndarray: ...
    def close(self) -> None: ...


class Panel:
    """Widgets that pass a reader's moves to `lab`, and show what it draws."""

    WIDTH = 800

    def __init__(self, lab: Subject) -> None:
        self.lab = lab
        self._moves: dict[str, Any] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._refreshing = False
        self._links: list[widgets.Widget] = []
        self.inputs = {name: control.widget() for name, control in lab.controls.items()}
        rows = [self._row(name) for name in self.inputs]
        width, height = lab.figure.canvas.get_width_height()
        # With both sizes given, the browser keeps the picture's place while the next one loads.
        self.image = widgets.Image(format="jpeg", width=width, height=height)
        self.image.layout.width, self.image.layout.height = "100%", "auto"
        self.image.layout.margin = "8px 0 0"
        self.text = widgets.HTML(layout={"margin": "0"})
        controls = widgets.Box(rows, layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox(
            [controls, self.image, self.text], layout={"max_width": f"{self.WIDTH}px"}
        )
        self.refresh()
        self._replace_earlier_runs()

    def view(self) -> dict:
        """Return the display data that makes a notebook show the widgets."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
        return {"application/vnd.jupyter.widget-view+json": view}

    def refresh(self) -> None:
        """Show the lab as it now is."""
        self.image.value = encode(self.lab.pixels())
        self._write(self.lab.readout, self.lab.message)
        self._refreshing = True
        for name, control in self.lab.controls.items():
            widget = self.inputs[name]
            if isinstance(control, Slider) and not control.log:
                widget.max = control.high
            if name not in self._moves and not _shows(widget, control):
                widget.value = control.position()
        self._refreshing = False

    def close(self) -> None:
        """Release every widget, here and in the browser."""
        if self._timer:
            self._timer.cancel()
        _on_show.pop(self, None)
        for widget in [*self._links, self.box]:
            _close(widget)

    def _row(self, name: str) -> widgets.Widget:
        control, widget = self.lab.controls[name], self.inputs[name]
        widget.observe(partial(self._moved, name), "value")
        widget.layout.width, widget.layout.flex, widget.layout.min_width = "auto", "1 1 0", "0"
        label = widgets.Label(control.label, layout={"min_width": "130px", "flex": "none"})
        if not isinstance(control, Stepper):
            layout = {"flex": "0 1 396px", "padding": "0 12px 0 0"}
            return widgets.HBox([label, widget], layout=layout)
        play = widgets.Play(
            control.value, 0, control.high, interval=control.interval, show_repeat=False
        )
        play.layout.flex = "none"
        self._links += [widgets.jslink((play, key), (widget, key)) for key in ("max", "value")]
        buttons = []
        for icon, tip, change in (("step-backward", _("Back"), -1), ("step-forward", _("Step"), 1)):
            buttons.append(widgets.Button(icon=icon, tooltip=tip, layout={"width": "44px"}))
            buttons[-1].on_click(partial(_step, widget, change))
        widget.layout.min_width = "200px"
        layout = {"flex": "1 1 100%", "flex_flow": "row wrap"}
        return widgets.HBox([label, play, *buttons, widget], layout=layout)

    def _moved(self, name: str, change: Any) -> None:
        if self._refreshing:
            return
        self._moves[name] = self.lab.controls[name].read(change.new)
        if self._timer:
            self._timer.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # outside a kernel nothing can queue up
            self._apply()
        else:
            self._timer = loop.call_later(PAUSE, self._apply)

    def _apply(self) -> None:
        moves, self._moves = self._moves, {}
        try:
            self.lab.set(**moves)
        except Exception as error:  # raised from a widget, it would only reach Jupyter's log
            self._write("", f"{type(error).__name__}: {error}")

    def _write(self, readout: str, message: str) -> None:
        alert = f'<span style="color:{to_hex("bad")}">{escape(message)}</span>\n' if message else ""
        self.text.value = READOUT.format(
            caption=escape(self.lab.caption),
            height=self.lab.lines * LINE,
            line=LINE,
            ink=to_hex("ink"),
            paper=to_hex("paper"),
            text=alert + escape(readout),
        )

    def _replace_earlier_runs(self) -> None:
        """Close the labs that this cell showed when it last ran."""
        shell: Any = get_ipython()
        request = getattr(shell, "parent_header", None) or {}
        cell = request.get("metadata", {}).get("cellId", self.lab.name)
        run = getattr(shell, "execution_count", id(self))
        for panel, (its_cell, its_run) in list(_on_show.items()):
            if its_cell == cell and its_run != run:
                panel.lab.close()
        _on_show[self] = cell, run


def _shows(widget: widgets.ValueWidget, control: Control) -> bool:
    # A slider's position is rounded to give its value, and must not be nudged while it is held.
    return (
        control.read(widget.value) if isinstance(control, Slider) else widget.value
    ) == control.position()


def _step(slider: widgets.IntSlider, change: int, _button: widgets.Button) -> None:
    slider.value += change


def _close(widget: widgets.Widget) -> None:
    parts = [getattr(widget, part, None) for part in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", ()), *parts]):
        _close(part)
    widget.close()
