"""Read a user's file as features and labels."""

from pathlib import Path

import pandas as pd


def read_table(path: str | Path, target: str | int | None = None) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV file; `target` is the name or position of the labels, by default the last."""
    table = pd.read_csv(path, encoding="utf-8-sig")
    name = target if isinstance(target, str) else table.columns[-1 if target is None else target]
    labels = table.pop(name)
    return table, labels
