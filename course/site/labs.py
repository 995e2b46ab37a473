"""A recorded lab on a page."""

import json
from collections.abc import Mapping
from pathlib import Path

from course import recording
from helpers import labs
from helpers.language import _

SCRIPTS = {
    "view.js": Path(labs.__file__).parent,
    "view.css": Path(labs.__file__).parent,
    "player.js": Path(recording.__file__).parent,
}


def scripts() -> dict[str, bytes]:
    """Return the files that play labs: those of the live lab, and the player."""
    return {f"_static/{name}": (folder / name).read_bytes() for name, folder in SCRIPTS.items()}


def opening(files: Mapping[str, bytes], folder: str, address: str) -> dict | None:
    """Return all that player.js needs to show the first frame of the recording in `folder`."""
    if f"{folder}/{recording.INDEX}" not in files:
        return None
    index = json.loads(files[f"{folder}/{recording.INDEX}"])
    words = {
        "others": _("That was recorded only with other settings, so these changed too: {names}."),
        "failed": _("The recording could not be loaded. Check your connection, and try again."),
    }
    first = {"description": index["description"], "first": index["frames"][0]}
    return first | {"folder": f"{address}{folder}/", "words": words}
