"""A user's labels and column names, made to fit a figure."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from helpers.plots.theme import plain


def short_names(names: Iterable, width: int = 20) -> dict[Any, str]:
    """Map each name to one line of `width` letters at most, numbered if two would look alike.

    The middle of a long name goes, since names often differ only at one end.

    Examples
    --------
    >>> short_names(["petal", "length of the longest petal"], width=13)
    {'petal': 'petal', 'length of the longest petal': 'length… petal'}
    """
    names = list(names)
    return dict(zip(names, _distinct(names, width), strict=True))


def tick_labels(names: Iterable, width: int = 20) -> list[str]:
    """Return the `short_names`, escaped for drawing."""
    return [plain(text) for text in _distinct(names, width)]


def name_columns(ax: Axes, texts: list[str], room: int, step: int = 1) -> None:
    """Write every `step`-th of `texts` along the x axis, slanted if they exceed `room` letters."""
    shown = texts[::step]
    ax.set_xticks(range(0, len(texts), step), shown)
    if max(sum(_widths(text)) for text in shown) * len(shown) > room:
        angle = 25 if len(shown) <= 10 else 40
        plt.setp(ax.get_xticklabels(), rotation=angle, ha="right", rotation_mode="anchor")


def _distinct(names: Iterable, width: int) -> list[str]:
    texts = pd.Series([_shorten(" ".join(str(name).split()), width) for name in names])
    copies = texts.groupby(texts).cumcount()
    return [f"{text} ({n + 1})" if n else text for text, n in zip(texts, copies, strict=True)]


def _widths(text: str) -> list[int]:
    return [2 if east_asian_width(letter) in "WF" else 1 for letter in text]


def _shorten(text: str, width: int) -> str:
    widths = _widths(text)
    if sum(widths) <= width:
        return text
    head = sum(end <= width // 2 for end in accumulate(widths))
    tail = sum(end <= (width - 1) // 2 for end in accumulate(widths[::-1]))
    return f"{text[:head]}…{text[-tail:]}"
