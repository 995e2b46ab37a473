"""Time and peak memory of `read_table`, beside pandas, which is told the form of the file."""

import statistics
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.race import seconds
from helpers import read_table

TURNS = 5


def mixed(n_rows: int) -> pd.DataFrame:
    """Make six measurements, one of them with gaps, a count and a category."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 10, (n_rows, 6)).round(4)).add_prefix("x")
    table.loc[::100, "x0"] = np.nan
    table["count"] = rng.integers(0, 100, n_rows)
    table["town"] = rng.choice(["Ely", "Rye", "Wells"], n_rows)
    return table


def wide(n_rows: int) -> pd.DataFrame:
    """Make 3,000 measurements."""
    return pd.DataFrame(np.random.default_rng(0).normal(size=(n_rows, 3000)).round(4)).add_prefix(
        "x"
    )


def wordy(n_rows: int) -> pd.DataFrame:
    """Make five categories, a name and a sentence that differs in every row."""
    rng = np.random.default_rng(0)
    answers = rng.choice(["agree", "disagree", "どちらでもない"], (n_rows, 5))
    table = pd.DataFrame(answers).add_prefix("q")
    table["name"] = [f"person {i}" for i in range(n_rows)]
    table["remark"] = [f"Fine, though it took {i} seconds" for i in range(n_rows)]
    return table


Maker = Callable[[int], pd.DataFrame]
CASES: list[tuple[str, Maker, int, str, dict]] = [
    ("9 columns", mixed, 1_000_000, "csv", {}),
    (
        "9 columns, semicolons and decimal commas",
        mixed,
        1_000_000,
        "csv",
        {"sep": ";", "decimal": ","},
    ),
    ("9 columns, byte-order mark and CRLF", mixed, 1_000_000, "csv", {"encoding": "utf-8-sig"}),
    ("9 columns", mixed, 100_000, "csv", {}),
    ("9 columns", mixed, 300, "csv", {}),
    ("3,001 columns", wide, 500, "csv", {}),
    ("8 columns of text", wordy, 200_000, "csv", {}),
    ("9 columns, Excel", mixed, 50_000, "xlsx", {}),
]


def write_table(path: Path, make: Maker, n_rows: int, form: dict) -> None:
    """Save a table with a label in its last column."""
    table = make(n_rows).assign(label=np.random.default_rng(1).choice(["yes", "no"], n_rows))
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False)
    else:
        table.to_csv(
            path, index=False, lineterminator="\r\n" if "encoding" in form else "\n", **form
        )


def read(path: Path, form: dict | None) -> tuple:
    """Read with pandas and its quickest engine for Excel, or, given no `form`, with our reader."""
    if form is None:
        return read_table(path)
    excel = path.suffix == ".xlsx"
    return (pd.read_excel(path, engine="calamine") if excel else pd.read_csv(path, **form),)


def peak_megabytes() -> float:
    """Return the most memory that this process has held so far (on Linux or macOS)."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def memory_and_checksum(path: Path, form: dict | None) -> tuple[float, int]:
    """Return the extra megabytes that one reading takes, and a checksum of what it gives."""
    before = peak_megabytes()
    parts = read(path, form)
    memory = peak_megabytes() - before
    return memory, int(pd.util.hash_pandas_object(pd.concat(parts, axis=1).round(8)).sum())


def median_seconds(path: Path, form: dict) -> list[float]:
    """Return our time and that of pandas, taking turns."""
    turns = [[seconds(partial(read, path, f)) for f in (None, form)] for _ in range(TURNS + 1)]
    return [statistics.median(times) for times in zip(*turns[1:], strict=True)]


def main() -> None:
    print("\n| Table | Rows | Ours (ms) | pandas (ms) | Ratio | Ours (MB) | pandas (MB) |")
    print("|---" * 7 + "|")
    # A process never forgets its peak, so every step gets a new one.
    pool = ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1)
    with pool, TemporaryDirectory() as folder:
        for name, make, n_rows, suffix, form in CASES:
            path = Path(folder) / f"table.{suffix}"
            pool.submit(write_table, path, make, n_rows, form).result()
            ours, theirs = pool.map(partial(memory_and_checksum, path), [None, form])
            if ours[1] != theirs[1]:
                raise SystemExit(f"The tables differ: {name}, {n_rows:,} rows")
            our_time, their_time = pool.submit(median_seconds, path, form).result()
            print(
                f"| {name} | {n_rows:,} | {1000 * our_time:,.0f} | {1000 * their_time:,.0f} | "
                f"{our_time / their_time:.1f} | {ours[0]:.0f} | {theirs[0]:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
