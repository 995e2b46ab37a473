"""uv run --group benchmark --group browser python -m benchmarks [PART ...]"""

import platform
import sys
from importlib import import_module
from importlib.metadata import version

PARTS = ("models", "plots", "labs", "tables", "waiting")

if __name__ == "__main__":
    parts = sys.argv[1:] or PARTS
    if not set(parts) <= set(PARTS):
        sys.exit(f"Choose among: {' '.join(PARTS)}")
    libraries = ("numpy", "numba", "scikit-learn", "matplotlib", "mlxtend")
    print(
        f"Python {platform.python_version()}", *(f"{n} {version(n)}" for n in libraries), sep=", "
    )
    for part in parts:
        import_module(f"benchmarks.{part}").main()
