"""Work through a large matrix a few rows at a time, to save memory and stay in the cache."""

from collections.abc import Iterator

NUMBERS_PER_BLOCK = 2**14


def row_blocks(n_rows: int, width: int) -> Iterator[slice]:
    """Yield slices that cover `n_rows` rows of `width` numbers each."""
    height = max(NUMBERS_PER_BLOCK // width, 512)
    for start in range(0, n_rows, height):
        yield slice(start, start + height)
