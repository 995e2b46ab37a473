r"""Numbers in text that holds TeX, whose braces rule out `str.format`.

A field is a name after a dot, as in `{.rate}` or `{.w[0]}`. `{.b:+}` always has its sign, `{.x:b}`
is bracketed if it is negative, and `{.row:,}` lists a vector without brackets.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from string import Formatter
from typing import Any

import numpy as np

FIELD = re.compile(r"\{\.(\w+(?:\[\d+\])*)(?::([+b,]))?\}")


def fill(template: str, values: Mapping[str, Any]) -> str:
    r"""Put `values` into the fields of `template`.

    Examples
    --------
    >>> print(fill(r"\mathbf{w} = {.w}, z = 2 \cdot {.w[1]:b} {.b:+}", {"w": (2, -1), "b": 1 / 3}))
    \mathbf{w} = (2, -1), z = 2 \cdot (-1) + 0.333
    """
    return FIELD.sub(
        lambda field: written(Formatter().get_field(field[1], (), values)[0], field[2]), template
    )


def written(value: Any, style: str | None = None) -> str:
    """Write a number or a vector: exactly if four decimals will do, and otherwise rounded.

    Examples
    --------
    >>> written([0.5625, 8 / 3, 2 / 169, Fraction(4, 5), Fraction(2, 3), -0.0])
    '(0.5625, 2.667, 0.0118, 0.8, 2/3, 0)'
    """
    if isinstance(value, str):
        return value
    if np.iterable(value):
        return ("{}" if style == "," else "({})").format(", ".join(map(written, value)))
    is_exact = abs(round(value, 4) - value) < 1e-10
    if isinstance(value, Fraction) and not is_exact:
        return str(value)
    places = 4 if is_exact else 3 if abs(value) >= 0.1 else 4 if abs(value) >= 0.01 else 5
    digits = np.format_float_positional(round(abs(float(value)), places), trim="-")
    if value < 0 and digits != "0":
        return {"+": "- {}", "b": "(-{})"}.get(style or "", "-{}").format(digits)
    return f"+ {digits}" if style == "+" else digits


def products(left: Iterable[float], right: Iterable[float]) -> str:
    r"""Write out a dot product.

    Examples
    --------
    >>> print(products((2, -1), (-3, 2)))
    2 \cdot (-3) - 1 \cdot 2
    """
    terms = (
        rf"{written(a, '+')} \cdot {written(b, 'b')}" for a, b in zip(left, right, strict=True)
    )
    return _summed(terms)


def linear(weights: Iterable[float], bias: float) -> str:
    """Write a score as a function of the features.

    Examples
    --------
    >>> linear((-4, 0, 1), -12)
    '-4x_1 + x_3 - 12'
    """
    terms = [
        f"{written(weight, '+')}x_{j}".replace(" 1x", " x")
        for j, weight in enumerate(weights, start=1)
        if weight
    ]
    return _summed([*terms, written(bias, "+")] if bias else terms)


def _summed(terms: Iterable[str]) -> str:
    return re.sub(r"^- ", "-", " ".join(terms).removeprefix("+ "))
