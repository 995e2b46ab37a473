"""A user's own table, read as its author meant it, and predictions for new rows like it.

`reading` leads a file through `files` (cells), `layout` (where the table is), `features` and
`labels`. `form` records their decisions, with which `new_rows` reads a file for `predicting`.
"""

from helpers.tables.predicting import predict_table
from helpers.tables.reading import read_table
from helpers.tables.report import TableWarning

__all__ = ["TableWarning", "predict_table", "read_table"]
