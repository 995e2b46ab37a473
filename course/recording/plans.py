"""Which settings of a lab are recorded.

Each control is recorded alone from the start. `PLANS` in a lesson's recordings.py adds, for a lab's
name, the grids that its "Try this" prompts need. A grid maps controls to lists of values, and is
recorded in every combination, the last control changing fastest. Other controls stay at the start.
An option of a menu or checkbox is given by its position.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from helpers.labs.controls import Choice, Control, Point, Slider
from helpers.labs.lab import Lab

Grid = Mapping[str, Any]


@dataclass(frozen=True)
class Spread:
    """Stands for `count` values from one end of a control to the other, or all if it has fewer."""

    count: int


@dataclass(frozen=True)
class Drag:
    """The value of "sample" in a grid: the sample nearest to `start` goes to each of `places`."""

    start: tuple[float, float]
    places: Sequence[tuple[float, float]]


ALL, ALONE = Spread(10_000), Spread(9)


def lattice(across: Sequence[float], up: Sequence[float]) -> list[tuple[float, float]]:
    """Return every pair of one number from `across` and one from `up`."""
    return list(product(across, up))


def visit(lab: Lab, plan: Sequence[Grid]) -> Iterator[int | None]:
    """Put `lab` in each setting, the start first. Yield the number of any sample that is moved."""
    alone = [{name: ALONE} for name in lab.controls]
    for grid in [{}, *alone, *plan]:
        lab.reset()
        yield from _combinations(lab, list(grid.items()), None)


def _combinations(lab: Lab, axes: list, moved: int | None) -> Iterator[int | None]:
    if not axes:
        yield moved
        return
    (name, wanted), *rest = axes
    if isinstance(wanted, Drag):
        samples: Any = lab.inputs.samples
        samples.reset()
        number = int(np.nanargmin(np.linalg.norm(samples.places() - wanted.start, axis=1)))
        for place in wanted.places:
            samples.move(number, *place)
            yield from _combinations(lab.set(), rest, number)
    else:
        for value in _values(lab.controls[name], wanted):
            yield from _combinations(lab.set(**{name: value}), rest, moved)


def _values(control: Control, wanted: Any) -> list:
    """Keep to what `control` allows: a lesson may have been run on other data than was planned."""
    if isinstance(control, Point):
        if isinstance(wanted, Spread):
            side = round(wanted.count**0.5) + 1
            low, high = control.ends()
            wanted = lattice(*np.linspace(low, high, side + 2)[1:-1].T.tolist())
        return list(map(control.nearest, wanted))
    stops = control.stops()
    if isinstance(wanted, Spread):
        count = len(stops) if isinstance(control, Choice) else min(wanted.count, len(stops))
        return [stops[round(place)] for place in np.linspace(0, len(stops) - 1, count)]
    if isinstance(control, Slider):
        return [min(max(value, control.low), control.high) for value in wanted]
    return [stops[position] for position in wanted if position < len(stops)]
