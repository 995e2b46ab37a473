"""What one cell says: a number, a gap or a word."""

import re
from unicodedata import normalize

import numpy as np

# Among numbers these can only be gaps. Among words, "NA" may be North America.
GAP_WORDS = {"", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "nil", "missing", "."}
GAP_WORDS |= {"-", "--", "–", "—", "ー", "#n/a", "#div/0!", "#value!", "#num!", "欠損", "不明"}
SPACES = " \t\n\r\xa0\u3000\u200b\u202f\ufeff"
UNITS = "%$€£¥円"
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[-+]?\d+)?|[-+]?inf",
        re.IGNORECASE | re.ASCII,
    )
    for mark, group in (".,", ",.")
}
_DIGITS_ONLY = {mark: str.maketrans(mark, ".", group + " '’") for mark, group in (".,", ",.")}
# Leading zeros, or more digits than a float keeps: a number would not say the same.
CODE = re.compile(r"0\d+|\d{16,}")
_PLAIN_NUMBERS = re.compile(r"(?:-?(?:0|[1-9][0-9]{0,14}+)(?:[.,][0-9]++)?+\n)*+")


def tidy(cell: str | float) -> str:
    """Return `cell` as text with no stray spaces, and with accents joined to their letters."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return normalize("NFC", str(cell).strip(SPACES))


def is_gap(text: str) -> bool:
    """Tell whether `text` is a usual way to write "no value" in a column of numbers."""
    return text.lower() in GAP_WORDS


def is_number(text: str, marks: str = ".,") -> bool:
    """Tell whether `text` is a number with one of the decimal `marks`."""
    bare = _bare(text)
    return any(_NUMBER[mark].fullmatch(bare) for mark in marks)


def _bare(text: str) -> str:
    text = text if text.isascii() else normalize("NFKC", text).replace("−", "-")
    return text.strip(UNITS + " ")


def to_number(value: str | float, mark: str) -> float:
    """Read `value` with the decimal `mark`. A gap is NaN; any other word is a ValueError."""
    if isinstance(value, float):
        return value
    if is_gap(value):
        return np.nan
    bare = _bare(value)
    if not _NUMBER[mark].fullmatch(bare) or CODE.fullmatch(bare):
        raise ValueError(value)
    return float(bare.translate(_DIGITS_ONLY[mark]))


def as_plain_lines(values: np.ndarray) -> str | None:
    """Return `values` as lines of text if all are clean numbers, such as -1.5 or 1,5, or empty.

    This is the commonest column, and one match is far quicker than a loop over its cells.
    """
    filled = values[values != ""]
    try:
        lines = "\n".join(filled) + "\n"
    except TypeError:  # a spreadsheet's floats
        return None
    return lines if lines.count("\n") == len(filled) and _PLAIN_NUMBERS.fullmatch(lines) else None


def folded(text: str) -> str:
    """Reduce `text` to what is left without case, character width or a final full stop."""
    return normalize("NFKC", text).casefold().rstrip(".。")
