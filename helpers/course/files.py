"""Writing that an interruption cannot leave half done."""

from pathlib import Path
from uuid import uuid4


def write_whole(path: Path, content: bytes) -> bool:
    """Replace the file at `path` in one step, unless it holds `content`; return whether it did."""
    if path.is_file() and path.read_bytes() == content:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return True
