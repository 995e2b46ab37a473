"""The data that comes with the course. data/README.md gives each set's source and licence."""

from pathlib import Path

import pandas as pd

from helpers.language import _, column_name

_HERE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; in a checkout it stands beside it.
DATA = _HERE / "data" if (_HERE / "data").is_dir() else _HERE.parent / "data"
TARGETS = {
    "breast_cancer": "diagnosis",
    "digits": "digit",
    "iris": "species",
    "penguins": "species",
    "spambase": "kind",
    "weather": "play",
    "wine": "cultivar",
}
TRANSLATED = ("iris", "wine")  # whose columns name the axes of figures


def load_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Load one of the course's data sets.

    Parameters
    ----------
    name : {"iris", "wine", "breast_cancer", "digits", "spambase", "penguins", "weather"}
        The first five are numeric and complete. "penguins" mixes numbers with categories and has
        gaps; "weather" has categories only.

    Returns
    -------
    X : DataFrame
        One row a sample, one column a feature.
    y : Series
        The name of each sample's class.

    Examples
    --------
    >>> X, y = load_dataset("iris")
    >>> X.shape, y[0]
    ((150, 4), 'setosa')
    """
    if name not in TARGETS:
        message = _(
            "There is no data set called {name!r}. Choose one of {names}, or read a file of your "
            "own with read_table(path)."
        )
        raise ValueError(message.format(name=name, names=", ".join(TARGETS)))
    table = _read(name)
    labels = table.pop(TARGETS[name])
    return (table.rename(columns=column_name) if name in TRANSLATED else table), labels


def translated_columns() -> list[str]:
    """Return the English names of the columns that follow the language of the lesson."""
    return [column for name in TRANSLATED for column in _read(name) if column != TARGETS[name]]


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv", encoding="utf-8")
