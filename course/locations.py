"""Where the published lessons and their material are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the notebooks inside the package; in a checkout they stand beside it.
INSTALLED = (PACKAGE / "notebooks").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent
NOTEBOOKS = ROOT / "notebooks"
MATERIAL = PACKAGE / "lessons"
