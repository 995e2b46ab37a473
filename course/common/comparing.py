"""Whether a student's result is the expected one, however they have chosen to write it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

FEWEST_PLACES, MOST_PLACES = 3, 7  # a result that was rounded to so many decimals is right


def parts_of(given: Any, count: int) -> list | None:
    """Return the `count` parts of an answer in several parts, or None if it has not that many."""
    if isinstance(given, Mapping):
        given = _values(given, count)
    if isinstance(given, np.ndarray) and given.size == count:
        given = given.ravel()
    parts = list(given) if np.iterable(given) and not isinstance(given, str) else []
    return parts if len(parts) == count else None


def agree(given: Any, expected: Any, tolerance: float, places: int = FEWEST_PLACES) -> bool:
    """Compare within `tolerance`. Numbers may also be rounded, to `places` decimals or more."""
    if isinstance(expected, list | tuple):
        parts = parts_of(given, len(expected))
        pairs = zip(parts or (), expected, strict=False)
        return parts is not None and all(agree(*pair, tolerance, places) for pair in pairs)
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().casefold() == expected.casefold()
    if isinstance(given, Mapping):
        given = _values(given, np.size(expected))
    if np.asarray(expected).dtype.kind in "OU":
        return np.array_equal(given, expected)
    try:
        numbers, wanted = np.asarray(given, dtype=float).squeeze(), np.squeeze(expected)
    except (TypeError, ValueError):
        return False
    if given is None or numbers.shape != wanted.shape:
        return False
    return np.allclose(numbers, wanted, rtol=1e-6, atol=tolerance, equal_nan=True) or any(
        _is_rounded(numbers, wanted, k) for k in range(places, MOST_PLACES)
    )


def _is_rounded(numbers: np.ndarray, wanted: np.ndarray, places: int) -> bool:
    # Rounding must leave something to judge: 0 is no answer for 0.0002.
    close = np.abs(numbers - wanted) <= 0.5001 * 10.0**-places
    return bool(
        close.all() and numbers.any() and np.allclose(numbers, numbers.round(places), 0, 1e-12)
    )


def _values(mapping: Mapping, count: int) -> list:
    """Read a dict by class numbers, where a missing one counts 0, or else in its own order."""
    if mapping and set(mapping) <= set(range(count)):
        return [mapping.get(number, 0) for number in range(count)]
    return list(mapping.values())
