"""Work through a large matrix a few rows at a time, to save memory and stay in the cache."""

from collections.abc import Iterator

NUMBERS_PER_BLOCK = 2**14


def row_blocks(n_rows: int, width: int, at_least: int = 512) -> Iterator[slice]:
    """Yield slices that cover `n_rows` rows of `width` numbers each, `at_least` rows a slice."""
    height = max(NUMBERS_PER_BLOCK // width, at_least)
    for start in range(0, n_rows, height):
        yield slice(start, start + height)
