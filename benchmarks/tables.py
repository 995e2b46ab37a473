"""Time and peak memory of `read_table`, beside `pandas.read_csv`, as the file grows tenfold."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.race import seconds
from helpers import read_table

SIZES = (100_000, 1_000_000)
FORMS: dict[str, dict] = {
    "plain CSV": {},
    "semicolons, decimal commas": {"sep": ";", "decimal": ","},
}


def write_table(path: Path, n_rows: int, form: dict) -> None:
    """Save six measurements, one of them with gaps, a count, a category and a label."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 10, (n_rows, 6)).round(4)).add_prefix("x")
    table.loc[::100, "x0"] = np.nan
    table["count"] = rng.integers(0, 100, n_rows)
    table["town"] = rng.choice(["Ely", "Rye", "Wells"], n_rows)
    table["label"] = rng.choice(["yes", "no"], n_rows)
    table.to_csv(path, index=False, encoding="utf-8", **form)


def peak_megabytes() -> float:
    """Return the most memory that this process has held so far (on Linux or macOS)."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(path: Path, form: dict | None) -> tuple[float, float, int]:
    """Return seconds, megabytes and a checksum; for pandas, which is told the `form`, or for us."""
    parts: list = []
    before = peak_megabytes()
    if form is None:
        time = seconds(lambda: parts.extend(read_table(path)))
    else:
        time = seconds(lambda: parts.append(pd.read_csv(path, encoding="utf-8", **form)))
    memory = peak_megabytes() - before
    return time, memory, int(pd.util.hash_pandas_object(pd.concat(parts, axis=1).round(8)).sum())


def main() -> None:
    print("\n| read_table | Rows | File (MB) | Ours (s) | pandas (s) | Ours (MB) | pandas (MB) |")
    print("|---" * 7 + "|")
    # A process never forgets its peak, so every step gets a new one.
    pool = ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1)
    with pool, TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, form in FORMS.items():
            for n_rows in SIZES:
                pool.submit(write_table, path, n_rows, form).result()
                ours, theirs = pool.map(partial(measure, path), [None, form])
                if ours[2] != theirs[2]:
                    raise SystemExit(f"The tables differ: {name}, {n_rows:,} rows")
                print(
                    f"| {name} | {n_rows:,} | {path.stat().st_size / 1e6:.0f} | {ours[0]:.2f} | "
                    f"{theirs[0]:.2f} | {ours[1]:.0f} | {theirs[1]:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
