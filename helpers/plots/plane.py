"""The plane that a figure shows: two features vary, and the others are held still."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from helpers.language import _
from helpers.plots.theme import plain

NO_BREAK = "\u00a0"
MOST_LISTED = 4  # more held values than this are described instead


class Plane:
    """One or two columns of `X` to draw, and a value for each of the others.

    Attributes
    ----------
    shown : list of int
        The positions of the columns drawn.
    held : dict
        The value of each other column, by position: its median, or its commonest category.
    points : ndarray of shape (n_samples, len(shown))
    candidates : list of int
        The columns that would make good axes.
    box : ndarray of shape (2, len(shown)), or None
        The lows and the highs beyond which a model must not be asked.
    """

    box: np.ndarray | None

    def __init__(
        self, X: ArrayLike, features: Sequence | None = None, held: Mapping | None = None
    ) -> None:
        if np.ndim(X) != 2 or 0 in np.shape(X):
            message = _("X must have a row a sample and a column a feature; its shape is {shape}.")
            raise ValueError(message.format(shape=np.shape(X)))
        self.table = pd.DataFrame(X).infer_objects()
        self.named = any(isinstance(name, str) for name in self.table.columns)
        self.given = {self._position(name): value for name, value in (held or {}).items()}
        columns = [column for _name, column in self.table.items()]
        self._numeric = [j for j, column in enumerate(columns) if is_numeric_dtype(column)]
        free = [j for j in self._numeric if j not in self.given] or self._numeric
        if len(free) > 2:  # a constant or a 0/1 column makes a poor axis
            variety = {j: min(columns[j].nunique(), 3) for j in free}
            free = [j for j in free if variety[j] >= sorted(variety.values())[-2]]
        self.candidates = free
        if features is None and not free:
            raise ValueError(_("Regions need a numeric feature to draw, and X has none."))
        self.show(free[:2] if features is None else self._positions(features))

    @cached_property
    def typical(self) -> dict[int, Any]:
        """The value at which each column is held when it is not drawn."""
        columns = enumerate(column for _name, column in self.table.items())
        return {j: _typical(column) for j, column in columns} | self.given

    def show(self, shown: list[int]) -> None:
        """Draw the columns at these positions, and hold the others."""
        if set(self.given) & set(shown):
            raise ValueError(_("A feature cannot be both drawn and held. Take it out of `held`."))
        self.shown, self.box = shown, None
        self.points = self.table.iloc[:, shown].to_numpy(dtype=float, na_value=np.nan)
        self.held = {j: self.typical[j] for j in range(self.table.shape[1]) if j not in shown}

    def _positions(self, features: Sequence) -> list[int]:
        names = [features] if np.ndim(features) == 0 else list(features)
        shown = [self._position(name) for name in names]
        if len(shown) not in (1, 2) or len(set(shown)) < len(shown):
            message = _("`features` must name one or two different columns, not {names}.")
            raise ValueError(message.format(names=names))
        for j in set(shown) - set(self._numeric):
            message = _("{name!r} is not numeric, so it cannot be an axis.")
            raise ValueError(message.format(name=self.table.columns[j]))
        return shown

    def _position(self, feature: Any) -> int:
        names = list(self.table.columns)
        if feature in names:
            return names.index(feature)
        if isinstance(feature, Integral) and -len(names) <= int(feature) < len(names):
            return int(feature) % len(names)
        message = _("X has no feature {name!r}. Its columns are {names}.")
        raise ValueError(message.format(name=feature, names=names))

    def name(self, position: int) -> str:
        """Return the text that stands for a column in a figure."""
        if self.named:
            return plain(self.table.columns[position])
        return _("feature {number}").format(number=position + 1)

    def samples(self, points: np.ndarray, model: Any) -> Any:
        """Complete `points` to whole samples, in the form that `model` was fitted on."""
        points = points[:, : len(self.shown)]
        points = points if self.box is None else points.clip(*self.box)
        return self.rows(self.held | dict(zip(self.shown, points.T, strict=True)), model)

    def rows(self, values: Mapping[int, Any], model: Any) -> Any:
        """Make samples for `model` from a value, or an array of values, for each column."""
        names = getattr(model, "feature_names_in_", None)
        if len(self._numeric) == len(values) and not any(map(_is_not_a_number, values.values())):
            samples: Any = np.empty((max(map(np.size, values.values())), len(values)))
            for j, value in values.items():
                samples[:, j] = value
        else:
            samples = pd.DataFrame(dict(sorted(values.items())))
            categories = {
                j: dtype for j, dtype in enumerate(self.table.dtypes) if dtype == "category"
            }
            samples = samples.astype(categories) if categories else samples
        if names is None:
            return np.asarray(samples)
        samples = pd.DataFrame(samples, copy=False)
        samples.columns = self.table.columns if self.named else names
        return samples

    def note(self) -> str:
        """Say where the other features are held, or return "" if there are none."""
        listed = self.held if len(self.held) <= MOST_LISTED else self.given
        values = ", ".join(
            f"{self.name(j)} = {_brief(value)}".replace(" ", NO_BREAK)
            for j, value in listed.items()
        )
        sentences = [_("Held at {values}").format(values=values)] if listed else []
        if rest := [j for j in self.held if j not in listed]:
            if all(_is_measured(self.table.iloc[:, j]) for j in rest):
                sentence = _("{count} other features held at their medians")
            else:
                sentence = _("{count} other features held at their median or commonest value")
            sentences.append(sentence.format(count=len(rest)))
        return "; ".join(sentences)


def _is_not_a_number(value: Any) -> bool:
    return np.asarray(value).dtype.kind not in "iuf"


def _is_measured(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _typical(column: pd.Series) -> Any:
    known = column.dropna()
    if known.empty:
        return np.nan
    if not _is_measured(column):
        return known.mode().iloc[0]
    # Codes and dummies have no values in between, and an encoder would refuse one.
    return known.quantile(0.5, interpolation="lower" if (known % 1 == 0).all() else "linear")


def _brief(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return f"{float(f'{value:.4g}'):g}"
    return plain(value)
