"""The widget of a lab that is on show. It passes a reader's moves to the lab, and frames back."""

import asyncio
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from helpers.labs.saving import WIDGET_VIEW

HERE = Path(__file__).parent

_on_show: dict["Panel", tuple[str, int, Callable[[], None]]] = {}


class Panel(anywidget.AnyWidget):
    """Shows the lab that `description` describes, and calls `on_moves` when a reader moves it."""

    _esm = (HERE / "view.js").read_text(encoding="utf-8")
    _css = (HERE / "view.css").read_text(encoding="utf-8")
    description = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    def __init__(self, description: dict, frame: dict, on_moves: Callable[[list], None]) -> None:
        super().__init__(description=description, frame=frame)
        self._on_moves = on_moves
        self._cells_loop = None
        if threading.current_thread() is threading.main_thread():
            with suppress(RuntimeError):  # outside a kernel there is none
                self._cells_loop = asyncio.get_running_loop()
        self.on_msg(self._receive)

    def show(self, frame: dict) -> None:
        """Send a frame. The browser waits for one after every move, even if nothing has changed."""
        self.frame = frame | {"count": self.frame.get("count", 0) + 1}

    def view(self) -> dict:
        """Return the display data that makes a notebook show the widget."""
        return {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id}}

    def replace_earlier_runs(self, name: str, close_lab: Callable[[], None]) -> None:
        """Close the labs that this cell showed when it last ran. The next run calls `close_lab`."""
        shell: Any = get_ipython()
        request = getattr(shell, "parent_header", None) or {}
        cell = request.get("metadata", {}).get("cellId", name)
        run = getattr(shell, "execution_count", id(self))
        for its_cell, its_run, close in list(_on_show.values()):
            if its_cell == cell and its_run != run:
                close()
        _on_show[self] = cell, run, close_lab

    def release(self) -> None:
        """Close the widget, here and in the browser."""
        _on_show.pop(self, None)
        self.layout.close()
        self.close()

    def _receive(self, _panel: "Panel", moves: list, _buffers: list) -> None:
        # Jupyter may deliver this on a second thread while a cell draws, and Matplotlib can serve
        # only one. So the moves wait their turn on the thread of the cells.
        if self._cells_loop:
            self._cells_loop.call_soon_threadsafe(self._interruptibly, moves)
        else:
            self._on_moves(moves)

    def _interruptibly(self, moves: list) -> None:
        # Between cells the kernel ignores Interrupt, and a slow fit could not be stopped.
        between_cells = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            self._on_moves(moves)
        finally:
            signal.signal(signal.SIGINT, between_cells)
