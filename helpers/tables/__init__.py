"""A user's own table, read as its author meant it.

`reading` leads a file through `files` (cells), `layout` (where the table is), `columns`,
`features` and `labels`.
"""

from helpers.tables.reading import read_table
from helpers.tables.report import TableWarning

__all__ = ["TableWarning", "read_table"]
