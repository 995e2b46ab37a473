"""What a student or an instructor waits for, and the memory that it takes (Linux or macOS)."""

import os
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sklearn.base import BaseEstimator

from benchmarks.models import Size, make_data
from course.locations import NOTEBOOKS
from course.notebook import lessons_in
from helpers import PCA, Adaline, GaussianNB, Pairwise, Perceptron, SoftmaxRegression

COURSE = ["-m", "course"]
FIRST_CELL = ["-c", "from helpers import start_lesson; start_lesson()"]
FIRST_FIT = ["-c", "from helpers import Adaline; Adaline().fit([[0], [1]], [0, 1])"]
CHANGES = {"adaline-gd-vs-sgd": "learning_rate=0.1", "network-against-softmax": "moon_units=6"}


def run(name: str, arguments: list, **environment: str) -> None:
    """Run Python, and print its time and the peak memory of its largest process."""
    start = perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], env=os.environ | environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"| {name} | {perf_counter() - start:.1f} | {megabytes:.0f} |", flush=True)


def waits(scratch: Path) -> None:
    print("\n| From a new process | Seconds | Peak (MB) |\n|---|---|---|")
    caches = {"NUMBA_CACHE_DIR": str(scratch / "numba"), "MPLCONFIGDIR": str(scratch / "fonts")}
    for state in ("cold", "warm"):
        run(f"The first cell, {state}", FIRST_CELL, **caches)
        run(f"Importing and fitting `Adaline`, {state}", FIRST_FIT, **caches)
    folder = shutil.copytree(NOTEBOOKS, scratch / "lessons")
    refresh = [*COURSE, "refresh", "--lessons", folder]
    run("Lesson 05, cold", [*refresh, "05"], NUMBA_CACHE_DIR=str(scratch / "empty"))
    # The rest use the checkout's own caches, which running the tests fills.
    for lesson in lessons_in(folder):
        run(f"Lesson {lesson.name}", [*refresh, lesson.name])
    for name, names in [("course figures 05", ["05"]), ("course figures", [])]:
        run(f"`{name}`", [*COURSE, "figures", *names, "--lessons", folder, "--out", scratch / name])
    again = [*COURSE, "figures", "--lessons", folder, "--out", scratch / "course figures"]
    run("The same again, with nothing changed", again)
    for figure, setting in CHANGES.items():
        run(f"`course figures {figure} --set {setting}`", [*again, figure, "--set", setting])
    extras: dict[str, list] = {
        "slides 05": ["slides", "05", "--lessons", folder],
        "worksheet 03 05 --copies 80": ["worksheet", "03", "05", "--copies", "80"],
        "site": ["site", "--lessons", folder],
    }
    for name, command in extras.items():
        run(f"`course {name}`", [*COURSE, *command, "--out", scratch / name])
    run("The site again", [*COURSE, *extras["site"], "--out", scratch / "site"])


def memory_of_fits() -> None:
    print("\n| Fit on 200,000x50 | Peak extra memory, as a multiple of the data |\n|---|---|")
    fits: list[tuple[BaseEstimator, int]] = [
        (PCA(), 2),
        (GaussianNB(), 10),
        (Perceptron(epochs=10), 2),
        (Adaline(0.002, epochs=10, batch_size=1), 2),
        (Adaline(epochs=10), 2),
        (SoftmaxRegression(epochs=10), 10),
        (Pairwise(Adaline(epochs=10)), 3),
    ]
    for model, n_classes in fits:
        X, y = make_data(Size(200_000, 50, 0), n_classes)
        model.fit(X[:1000], y[:1000])
        tracemalloc.start()
        model.fit(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| `{model}`, {n_classes} classes | {peak / X.nbytes:.2f} |")


def main() -> None:
    with TemporaryDirectory() as scratch:
        waits(Path(scratch))
    memory_of_fits()
