"""How a file is read. The training file's form is kept, to read new rows in the same way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from helpers.language import _
from helpers.tables.report import refusal
from helpers.tables.values import tidy

MAX_BYTES = 250_000_000
MAX_CELLS = 50_000_000
TOP_ROWS = 1000  # the separator and the header are judged from this many rows
Missing = str | float | Iterable[str | float]


@dataclass
class Form:
    """The arguments of `read_table`, and then what it finds out."""

    sheet: str | int | None
    header: bool | str | None
    skip_rows: int | None
    sep: str | None
    decimal: str | None
    encoding: str | None
    missing: set[str]

    notes: list[str] = field(default_factory=list)
    code_page: str = ""
    names: list[str] = field(default_factory=list)  # in the file's order; "" for those left out
    target: str = ""
    categorical: set[str] = field(default_factory=set)  # where the format declares it
    marks: set[str] = field(default_factory=set)  # the decimal marks of the numbers
    gap_words: set[str] = field(default_factory=set)  # what marks the gaps among them
    percentages: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        if not (self.header is None or isinstance(self.header, bool) or self.header == "auto"):
            raise refusal(_("header is True or False. To start further down, pass skip_rows=."))
        if not (self.skip_rows is None or isinstance(self.skip_rows, int) and self.skip_rows >= 0):
            raise refusal(_("skip_rows is the number of rows above the table, such as 2."))
        if not (self.sep is None or self.sep in map(chr, range(128))):
            raise refusal(_("sep is one ASCII character, such as ';', or ' ' for any spaces."))
        if self.decimal not in (None, ".", ","):
            raise refusal(_("decimal is '.' or ','."))

    def note(self, message: str, **fields: object) -> None:
        """Record a routine decision."""
        self.notes.append(message.format(**fields))


def spellings(missing: Missing) -> set[str]:
    """Return the ways to write the values that a user declares `missing`: -999.0 is -999."""
    words = [missing] if isinstance(missing, str | int | float) else missing
    return {tidy(word) + zero for word in words for zero in ("", ".0", ",0")}


def check_size(size: int, unit: str) -> None:
    """Refuse a table of too many "bytes" or "cells"."""
    limit, name = (MAX_BYTES, _("bytes")) if unit == "bytes" else (MAX_CELLS, _("cells"))
    if size > limit:
        problem = _("The table has {size:,} {unit}, and the limit is {limit:,}. Use fewer rows.")
        raise refusal(problem, size=size, unit=name, limit=limit)
