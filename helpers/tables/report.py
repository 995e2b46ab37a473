"""How the reader tells its user what it did."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from helpers.language import _


class TableWarning(UserWarning):
    """Part of a file was left out, or may have been read otherwise than it was meant."""


@dataclass
class Report:
    """Routine decisions go in `notes`; whatever the user should check goes in `warnings`."""

    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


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
