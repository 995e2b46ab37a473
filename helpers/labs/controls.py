"""The controls of a lab. Each holds a value, and knows which values it may take."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import floor, log10
from numbers import Integral, Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.language import _

MOST_STOPS = 2000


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
    step: float | None = field(default=None, kw_only=True)
    log: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not self.low <= self.value <= self.high or (self.log and self.low <= 0):
            raise ValueError(
                f"The slider {self.label!r} needs low <= value <= high, and low > 0 if it is "
                f"logarithmic. It got low={self.low}, value={self.value}, high={self.high}."
            )
        numbers = (self.low, self.high, self.value, self.step or 1)
        self.whole = all(isinstance(number, Integral) for number in numbers)
        self.start = self.value

    def ends(self) -> list:
        """Return the values that a test should try."""
        return [self.low, self.high]

    def stops(self) -> list:
        """Return the values at which the thumb stops. A typed value may lie between them."""
        return _stops(self.low, self.high, self.start, self.step, self.log, self.whole)

    def index(self, value: float) -> int:
        """Return the place of the stop that is nearest to `value`."""
        return int(np.abs(np.subtract(self.stops(), np.clip(value, *self.ends()))).argmin())

    def nearest(self, value: float) -> Any:
        """Return the stop that is nearest to `value`."""
        return self.stops()[self.index(value)]

    def checked(self, value: Any) -> Any:
        """Return `value` if a reader could set it, and otherwise say why not."""
        if not (isinstance(value, Real) and self.low <= float(value) <= self.high):
            message = _("Give a number from {low:g} to {high:g}.")
        elif self.whole and value % 1:
            message = _("Give a whole number.")
        else:
            return round(value) if self.whole else value
        raise ValueError(message.format(low=self.low, high=self.high))

    def text(self) -> str:
        """Return the value as a reader sees it."""
        return numeral(self.value)


class Stepper(Slider):
    """A step number from 0 to `last`, with buttons to play, step, go back and rewind.

    Playing takes a step every `interval` milliseconds. `Lab.limit` changes `last`.
    """

    def __init__(self, label: str, last: int, value: int = 0, *, interval: int = 400) -> None:
        super().__init__(label, 0, int(last), int(value))
        self.interval = interval

    def stops(self) -> list:
        """Return every step."""
        return list(range(int(self.high) + 1))


class Choice:
    """One of `options`: a list of values, or a mapping from the text shown to the value.

    It starts at `value`, or else at the first option.
    """

    def __init__(self, label: str, options: Iterable | Mapping[str, Any], value: Any = ...) -> None:
        self.label = label
        self.values = list(options.values() if isinstance(options, Mapping) else options)
        self.texts = list(map(str, options if isinstance(options, Mapping) else self.values))
        if not self.values:
            raise ValueError(f"The choice {label!r} has no options.")
        if value is not ... and self.index(value) is None:
            raise ValueError(f"The choice {label!r} must start at one of its options.")
        self.value = self.values[0] if value is ... else value

    def stops(self) -> list:
        """Return the options."""
        return self.values

    ends = stops

    def index(self, value: Any) -> Any:
        """Return the place of `value` among the options, which may be arrays, or None."""
        for same in (operator.is_, _equal):
            for index, option in enumerate(self.values):
                if same(option, value):
                    return index
        return None

    def checked(self, value: Any) -> Any:
        """Return `value` if it is one of the options, and otherwise say that it is not."""
        if self.index(value) is None:
            message = _("Give one of {options}.")
            raise ValueError(message.format(options=self.values))
        return value

    nearest = checked

    def text(self) -> str:
        """Return the value as a reader sees it."""
        return self.texts[self.index(self.value)]


class Checkbox(Choice):
    """True or False."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, {"☐": False, "☑": True}, value)


@dataclass
class Point:
    """A pair (x, y) that a reader drags about in `ax`, or types."""

    label: str
    ax: Axes
    value: tuple[float, float]

    def ends(self) -> list:
        """Return the values that a test should try."""
        return [self.nearest(corner) for corner in self.ax.viewLim.get_points()]

    def nearest(self, value: Any) -> tuple[float, ...]:
        """Return the pair of round numbers in view that is nearest to `value`."""
        return on_grid(self.ax, value, stops=40)

    def checked(self, value: Any) -> tuple[float, ...]:
        """Return `value` if it is a pair of numbers in view, and otherwise say that it is not."""
        is_pair = np.shape(value) == (2,) and all(isinstance(part, Real) for part in value)
        if not (is_pair and self.ax.viewLim.contains(*value)):
            message = _("Give two numbers, from {low} to {high}.")
            low, high = self.ends()
            raise ValueError(message.format(low=low, high=high))
        return tuple(map(float, value))

    def text(self) -> str:
        """Return the value as a reader sees it."""
        return ", ".join(map(numeral, self.value))


Control = Slider | Choice | Point


def numeral(number: float) -> str:
    """Write a number as it was typed: 1000 and 0.00001 have no exponent."""
    if number and not 1e-6 <= abs(number) < 1e9:
        return f"{number:g}"
    return np.format_float_positional(number + 0.0, 9, fractional=False, trim="-")


def on_grid(ax: Axes, point: Any, stops: int = 200, step: float | None = None) -> tuple[float, ...]:
    """Round `point` into the view, by `step` or the power of ten that gives `stops` or more."""
    rounded = []
    for number, low, high in zip(point, ax.viewLim.min, ax.viewLim.max, strict=True):
        unit = step or _power_of_ten((high - low) / stops)
        count = np.clip(np.round(number / unit), np.ceil(low / unit), np.floor(high / unit))
        rounded.append(float(f"{count * unit + 0.0:.12g}"))
    return tuple(rounded)


@lru_cache(maxsize=256)
def _stops(low: Any, high: Any, start: Any, step: Any, log: bool, whole: bool) -> list:
    first, last = (log10(low), log10(high)) if log else (low, high)
    digits = 12 if not log else 3 if step or last - first < 1 else 2
    if not step and first < last:
        step = min(last - first, 1) / 20 if log else _power_of_ten((last - first) / 40)
        first = np.ceil(first / step) * step
    step = max(step or 1, (last - first) / MOST_STOPS)
    places = np.arange(first, last, step)
    places[np.abs(places) < step / 1e6] = 0  # which the sum of the steps has just missed
    between = [float(f"{place:.{digits}g}") for place in (10**places if log else places)]
    numbers = {round(number) if whole else number for number in (*between, low, high, start)}
    return sorted(number for number in numbers if low <= number <= high)


def _power_of_ten(most: float) -> float:
    return 10.0 ** floor(log10(most))


def _equal(one: Any, other: Any) -> bool:
    return np.array_equal(np.asarray(one, dtype=object), np.asarray(other, dtype=object))
