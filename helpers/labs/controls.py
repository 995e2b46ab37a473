"""The controls of a lab. Each describes itself, and becomes a widget only when the lab is shown."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from math import floor, log10
from numbers import Integral
from typing import Any

import ipywidgets as widgets
import numpy as np


@dataclass
class Slider:
    """A number from `low` to `high` that starts at `value`.

    It gives integers if all three are integers. With `log=True`, equal distances are equal factors.

    Examples
    --------
    >>> rate = Slider("Learning rate", 1e-4, 1, 0.01, log=True)
    >>> epochs = Slider("Epochs", 1, 200, 50)
    """

    label: str
    low: float
    high: float
    value: Any
    _: KW_ONLY
    step: float | None = None
    log: bool = False

    def __post_init__(self) -> None:
        if not self.low <= self.value <= self.high or (self.log and self.low <= 0):
            raise ValueError(
                f"The slider {self.label!r} needs low <= value <= high, and low > 0 if it is "
                f"logarithmic. It got low={self.low}, value={self.value}, high={self.high}."
            )
        numbers = (self.low, self.high, self.value, self.step or 1)
        self.whole = all(isinstance(number, Integral) for number in numbers)

    def ends(self) -> list:
        """Return the values that a test should try."""
        return [self.low, self.high]

    def text(self) -> str:
        """Return the value as a reader sees it."""
        return str(self.value) if self.whole else f"{self.value:.4g}"

    def widget(self) -> widgets.ValueWidget:
        """Make the widget."""
        if self.log:
            low, high = log10(self.low), log10(self.high)
            step = self.step or min(high - low, 1) / 20
            return widgets.FloatLogSlider(
                self.value,
                min=low,
                max=high,
                step=_dividing(log10(self.value) - low, step),
                readout_format=".0f" if self.whole else ".3g",
            )
        if self.whole:
            return widgets.IntSlider(self.value, self.low, self.high, self.step or 1)
        step = self.step or 10.0 ** floor(log10((self.high - self.low) / 40))
        decimals = len(np.format_float_positional(step, 3, fractional=False).partition(".")[2])
        step = self.step or _dividing(self.value - self.low, step)
        return widgets.FloatSlider(
            self.value, min=self.low, max=self.high, step=step, readout_format=f".{decimals}f"
        )

    def read(self, position: Any) -> Any:
        """Return the value for a position of the widget: the number that the widget shows."""
        if self.whole:
            return round(position)
        return min(max(float(f"{position:.{3 if self.log else 12}g}"), self.low), self.high)

    def position(self) -> Any:
        """Return the position of the widget for the value."""
        return self.value


class Stepper(Slider):
    """A step number from 0 to `last`, with buttons to play, step, go back and reset.

    Playing takes a step every `interval` milliseconds. `Lab.limit` changes `last`.
    """

    def __init__(self, label: str, last: int, value: int = 0, *, interval: int = 400) -> None:
        super().__init__(label, 0, int(last), int(value))
        self.interval = interval


class Choice:
    """One of `options`: a list of values, or a mapping from the text shown to the value.

    It starts at `value`, or else at the first option.
    """

    def __init__(self, label: str, options: Iterable | Mapping[str, Any], value: Any = ...) -> None:
        self.label = label
        self.values = list(options.values() if isinstance(options, Mapping) else options)
        self.texts = list(options if isinstance(options, Mapping) else map(str, self.values))
        if not self.values:
            raise ValueError(f"The choice {label!r} has no options.")
        if value is not ... and self.index(value) is None:
            raise ValueError(f"The choice {label!r} must start at one of its options.")
        self.value = self.values[0] if value is ... else value

    def ends(self) -> list:
        """Return the values that a test should try."""
        return self.values

    def text(self) -> str:
        """Return the value as a reader sees it."""
        return self.texts[self.position()]

    def widget(self) -> widgets.ValueWidget:
        """Make the widget."""
        options = [(text, index) for index, text in enumerate(self.texts)]
        return widgets.Dropdown(options=options, value=self.position())

    def read(self, position: Any) -> Any:
        """Return the value for a position of the widget."""
        return self.values[position]

    def position(self) -> Any:
        """Return the position of the widget for the value."""
        return self.index(self.value)

    def index(self, value: Any) -> int | None:
        """Return the place of `value` among the options, which may be arrays, or None."""
        for same in (operator.is_, _equal):
            for index, option in enumerate(self.values):
                if same(option, value):
                    return index
        return None


class Checkbox(Choice):
    """True or False."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, {"☐": False, "☑": True}, value)

    def widget(self) -> widgets.ValueWidget:
        """Make the widget."""
        return widgets.Checkbox(self.value, indent=False)

    def position(self) -> Any:
        """Return the position of the widget for the value."""
        return bool(self.value)


Control = Slider | Choice


def _dividing(distance: float, step: float) -> float:
    """Adjust `step` to go evenly into `distance`: the browser moves a start that falls between."""
    return distance / max(round(distance / step), 1) if distance > step / 10 else step


def _equal(one: Any, other: Any) -> bool:
    return np.array_equal(np.asarray(one, dtype=object), np.asarray(other, dtype=object))
