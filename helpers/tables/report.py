"""How the reader tells its user what to check or change."""

import warnings
from collections.abc import Iterable

from helpers.language import _


class TableWarning(UserWarning):
    """Part of a file was left out, or may have been read otherwise than it was meant."""


def warn(message: str, **fields: object) -> None:
    """Warn at every reading, and name no line of code, since the cause is in the file."""
    warnings.warn_explicit(message.format(**fields), TableWarning, "helpers.tables", 0)


def refusal(message: str, **fields: object) -> ValueError:
    """Return the error for a file or an argument that the user must change."""
    return ValueError(message.format(**fields))


def listing(items: Iterable, most: int = 5) -> str:
    """List the first few `items` for a message, with text in quotes.

    Examples
    --------
    >>> listing(["a", 2, 3], most=2)
    "'a', 2, … (3 in all)"
    """
    items = list(items)
    shown = [_quoted(item) if isinstance(item, str) else str(item) for item in items[:most]]
    more = _(", … ({count:,} in all)").format(count=len(items))
    return ", ".join(shown) + (more if len(items) > most else "")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:59] + "…")
