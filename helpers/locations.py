"""Where the bundled lessons and data are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries both folders inside the package; in a checkout they stand beside it.
INSTALLED = (PACKAGE / "notebooks").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent
NOTEBOOKS = ROOT / "notebooks"
DATA = ROOT / "data"
