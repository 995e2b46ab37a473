"""A user's own table: reading it, and preparing it for the models.

`reading` leads a file through `files` (cells), `layout` (where the table is), `columns`,
`features` and `labels`. `preparing` then chooses what the models get.
"""

from helpers.tables.reading import read_table
from helpers.tables.report import TableWarning

__all__ = ["TableWarning", "read_table"]
