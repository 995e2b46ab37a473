"""Time our call and a peer's in turns, check that they agree, and print a Markdown row."""

import statistics
from collections.abc import Callable
from time import perf_counter
from typing import Any

SECONDS_PER_RACE = 1.0


def print_header(*columns: str) -> None:
    """Start a table whose first `columns` describe the work."""
    names = [*columns, "Ours (ms)", "Peer (ms)", "Speed-up", "Target"]
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")


def race(
    description: list[str],
    ours: Callable[[], Any],
    theirs: Callable[[], Any],
    agree: Callable[[Any, Any], bool],
    target: float,
    calls: int = 1,
) -> None:
    """Print the median time of a call, over three or more turns of `calls` calls each."""
    if not agree(ours(), theirs()):  # which also warms them up
        raise SystemExit(f"The answers differ: {description}")
    turns: list[tuple[float, float]] = []
    start = perf_counter()
    while len(turns) < 3 or perf_counter() - start < SECONDS_PER_RACE:
        turns.append((seconds(ours, calls), seconds(theirs, calls)))
    our_time, their_time = (statistics.median(times) for times in zip(*turns, strict=True))
    speed_up = their_time / our_time
    verdict = f"{target:g}x" + ("" if speed_up >= target else " **missed**")
    times = [f"{1000 * time:.{2 if time < 0.1 else 0}f}" for time in (our_time, their_time)]
    print(f"| {' | '.join([*description, *times, f'{speed_up:.1f}x', verdict])} |", flush=True)


def seconds(call: Callable[[], object], times: int = 1) -> float:
    """Return how long `call` takes by the clock, on average."""
    start = perf_counter()
    for _ in range(times):
        call()
    return (perf_counter() - start) / times
