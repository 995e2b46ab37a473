"""Numbers as a figure or a readout writes them: with a true minus sign."""

import numpy as np


def numeral(number: float, style: str = "zg") -> str:
    """Write `number` in the format `style`. The default drops the sign of -0.0."""
    return _with_minus(format(float(number), style))


def rounded(number: float) -> str:
    """Write a number with three significant digits, at most five decimals and a true minus sign.

    Examples
    --------
    >>> rounded(-0.26894), rounded(42.0), rounded(1097.6), rounded(-0.0)
    ('−0.269', '42', '1100', '0')
    """
    digits = np.format_float_positional(round(number, 5) + 0.0, 3, fractional=False, trim="-")
    return _with_minus(digits)


def _with_minus(digits: str) -> str:
    return digits.replace("-", "−")
