"""Everything that a reader can change in a lab, as the browser sees it and moves it.

The browser knows nothing of values or axes. It names a control's stop by its index, and a place by
its shares of the picture's width and height, from the top left.
"""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike

from helpers.labs.controls import Checkbox, Choice, Control, Point, Slider, Stepper, numeral
from helpers.labs.handles import Handle, Samples

NUDGES = 0.005 * 1.5 ** np.arange(11)  # an arrow key goes as far as it must to change something


class Inputs:
    """The controls, handles and samples of one lab."""

    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.handles: list[Handle] = []
        self.samples: Samples | None = None
        self._points: dict[str, Handle] = {}
        self._start: dict[str, Any] = {}

    def start(self, controls: dict[str, Control]) -> None:
        """Take the controls as they stand for the start, and give each `Point` its handle."""
        self.controls = controls
        self._start = {name: control.value for name, control in controls.items()}
        for name, point in controls.items():
            if isinstance(point, Point):
                self._points[name] = Handle(point.label, point.ax, _moving(name))
        self.handles += self._points.values()

    def set(self, values: Mapping[str, Any]) -> None:
        """Set all of `values`, or refuse them all."""
        checked = {}
        for name, value in values.items():
            if name not in self.controls:
                raise ValueError(f"There is no control {name!r}, only {', '.join(self.controls)}.")
            try:
                checked[name] = self.controls[name].checked(value)
            except ValueError as refusal:
                raise ValueError(f"{name} cannot be {value!r}. {refusal}") from None
        for name, value in checked.items():
            self.controls[name].value = value

    def reset(self) -> None:
        """Go back to the start."""
        for name, value in self._start.items():
            self.controls[name].value = value
        if self.samples:
            self.samples.reset()

    def apply(self, move: Mapping[str, Any]) -> None:
        """Carry out a move that view.js has sent."""
        match move:
            case {"control": name, "index": index}:
                control: Any = self.controls[name]
                control.value = control.stops()[min(index, len(control.stops()) - 1)]
            case {"control": name, "text": text}:
                self.controls[name].value = self.controls[name].checked(_typed(text))
            case {"handle": number}:
                self._pull(self.handles[number], move)
            case {"reset": True}:
                self.reset()
            case _ if self.samples:
                _edit(self.samples, move)

    def description(self) -> dict[str, Any]:
        """Return what the browser builds its inputs from."""
        controls = [
            {"name": name, "label": control.label} | _kind(control)
            for name, control in self.controls.items()
        ]
        classes = [
            {"name": str(line.get_label()).replace("\\$", "$"), "color": to_hex(line.get_color())}
            for line in (self.samples.markers if self.samples else [])
        ]
        handles = [handle.label for handle in self.handles]
        return {"controls": controls, "handles": handles, "classes": classes}

    def state(self) -> dict[str, Any]:
        """Return where everything stands."""
        for name, handle in self._points.items():
            handle.place = self.controls[name].value
        places = [_in_view(handle.ax, handle.place) for handle in self.handles]
        state: dict[str, Any] = {
            "controls": {name: _state(control) for name, control in self.controls.items()},
            "handles": [place.tolist() if np.isfinite(place).all() else None for place in places],
        }
        if self.samples:
            state["samples"] = _in_view(self.samples.ax, self.samples.places()).astype("<f4").data
        return state

    def _pull(self, handle: Handle, move: Mapping[str, Any]) -> None:
        def pull_to(x: float, y: float) -> bool:
            before = [control.text() for control in self.controls.values()]
            for name, value in handle.drag(x, y).items():
                self.controls[name].value = self.controls[name].nearest(value)
            return before != [control.text() for control in self.controls.values()]

        _follow(move, handle.ax, handle.place, pull_to)


def _edit(samples: Samples, move: Mapping[str, Any]) -> None:
    def move_to(x: float, y: float) -> bool:
        samples.move(number, x, y)
        return bool((samples.places()[number] != place).any())

    ax = samples.ax
    if "add" in move:
        x, y = _to_picture(ax).inverted().transform(move["to"])
        if ax.viewLim.contains(x, y):
            samples.add(samples.classes[move["add"]], x, y)
    elif (number := move["sample"]) < len(samples.present) and samples.present[number]:
        place = samples.places()[number]
        if "remove" in move:
            samples.remove(number)
        elif "copy" in move:
            samples.add(samples.labels[number], *place)
        else:
            _follow(move, ax, place, move_to)


def _follow(move: Mapping, ax: Any, place: Any, go: Callable[[float, float], bool]) -> None:
    """Go `to` the pointer, or `by` an arrow key's direction until `go` tells of a change."""
    aims = [move["to"]] if "to" in move else _in_view(ax, place) + np.outer(NUDGES, move["by"])
    for x, y in _to_picture(ax).inverted().transform(np.clip(aims, *_corners(ax))):
        if go(x, y):
            return


def _to_picture(ax: Axes) -> Transform:
    width, height = ax.figure.bbox.size
    return ax.transData + Affine2D().scale(1 / width, -1 / height).translate(0, 1)


def _corners(ax: Axes) -> np.ndarray:
    return np.sort(_to_picture(ax).transform(ax.viewLim.get_points()), axis=0)


def _in_view(ax: Any, places: ArrayLike) -> np.ndarray:
    """Return places in the picture. One beyond the axes waits at their edge, within reach."""
    return _to_picture(ax).transform(places).clip(*_corners(ax))


def _moving(name: str) -> Callable[[float, float], dict]:
    return lambda x, y: {name: (x, y)}


def _typed(text: str) -> Any:
    """Read a number or a pair, also as a Japanese keyboard writes them. Other text stays text."""
    plain = unicodedata.normalize("NFKC", text).translate(str.maketrans("−ー。、,()", "--.    "))
    with suppress(ValueError):
        numbers = tuple(map(float, plain.split()))
        return numbers[0] if len(numbers) == 1 else numbers
    return text


def _kind(control: Control) -> dict[str, Any]:
    if isinstance(control, Stepper):
        return {"kind": "stepper", "interval": control.interval}
    if isinstance(control, Choice):
        kind = "checkbox" if isinstance(control, Checkbox) else "menu"
        return {"kind": kind, "texts": control.texts}
    return {"kind": "slider" if isinstance(control, Slider) else "point"}


def _state(control: Any) -> dict[str, Any]:
    if isinstance(control, Point):
        return {"text": control.text()}
    stops = control.stops()
    state = {"text": control.text(), "index": control.index(control.value), "last": len(stops) - 1}
    return state | {"stops": _written(tuple(stops))} if isinstance(control, Slider) else state


@lru_cache(maxsize=64)
def _written(stops: tuple) -> str:
    return " ".join(map(numeral, stops))
