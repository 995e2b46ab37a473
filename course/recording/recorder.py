"""Takes the frames of each lab. It runs in the lesson's kernel, and writes nothing."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from course.files import digest
from course.recording import INDEX, STILL
from course.recording.plans import Grid, visit
from helpers.labs.controls import Stepper
from helpers.labs.lab import Lab
from helpers.plots import picture
from helpers.plots.picture import Camera, Output

QUALITY = 50


class Recorder(Camera):
    """Passes over the figures of the lesson whose folder is `topic`, and records its labs."""

    def __init__(self, topic: str) -> None:
        self.plans = plans_of(topic)

    def start(self) -> None:
        """Take the place of the usual camera."""
        picture.camera = self

    def picture(self, figure: Figure, name: str, caption: str) -> Output:
        """Draw nothing."""
        return {"text/plain": name}, {}

    def lab(self, lab: Any) -> Output:
        """Return an output that carries the files of the recording."""
        files = record(lab, self.plans.get(lab.name, []))
        encoded = {name: b64encode(file).decode() for name, file in files.items()}
        return {"text/plain": lab.name}, {"figure": lab.name, "recording": encoded}


def plans_of(topic: str) -> Mapping[str, Sequence[Grid]]:
    """Return the plans of a lesson's labs. A user's own lesson has none."""
    package = f"course.lessons.{topic}"
    if topic.isidentifier() and find_spec(package) and find_spec(f"{package}.recordings"):
        return import_module(f"{package}.recordings").PLANS
    return {}


def record(lab: Lab, plan: Sequence[Grid]) -> dict[str, bytes]:
    """Return the pictures of `lab` in the settings of `plan`, and their index for player.js."""
    files: dict[str, bytes] = {}
    frames: dict[tuple, dict] = {}
    samples = lab.inputs.samples
    for moved in visit(lab, plan):
        edit = None if samples is None or moved is None else (moved, *samples.points[moved])
        setting = (*(control.text() for control in lab.controls.values()), edit)
        if setting not in frames:
            frames[setting] = frame = lab.frame(_webp)
            name = digest(frame["picture"])[:12] + ".webp"
            files[name], frame["picture"] = frame["picture"], name
            for state in frame["controls"].values():
                state.pop("stops", None)
            if samples:
                frame |= {"moved": moved, "data": digest(samples.start[0].tobytes())}
    lab.reset()
    description: dict = lab.description() | {"classes": []}  # no sample is added or removed
    index = {"description": description, "frames": list(frames.values()), "changes": _changes(lab)}
    _give_samples_handles(lab, **index)
    with lab.annotated() as figure:  # for print, the gallery, and a browser without scripts
        files[STILL] = b64decode(Camera().picture(figure, "", "")[0]["image/png"])
    return files | {INDEX: json.dumps(index, separators=(",", ":")).encode()}


def _changes(lab: Lab) -> list[list[str]]:
    """Return the controls that each handle moves."""
    return [list(one.drag(*one.ax.viewLim.get_points().mean(axis=0))) for one in lab.inputs.handles]


def _give_samples_handles(lab: Lab, description: Any, frames: Any, changes: Any) -> None:
    """Make each sample that was moved a handle, with a control of its own that is never shown."""
    dragged = dict.fromkeys((f["data"], f["moved"]) for f in frames if f.get("moved") is not None)
    steppers = [name for name, control in lab.controls.items() if isinstance(control, Stepper)]
    for count, (data, number) in enumerate(dragged):
        description["handles"].append(description["words"]["sample"])
        changes.append([f"sample {count}", *steppers])
        for frame in frames:
            here = frame["data"] == data
            place = np.asarray(frame["samples"])[number].tolist() if here else None
            frame["handles"].append(place)
            is_moved = here and frame["moved"] == number
            frame["controls"][f"sample {count}"] = {"text": str(place) * is_moved}
    for frame in frames:
        frame["handles"] = [place and np.round(place, 4).tolist() for place in frame["handles"]]
        for private in ("samples", "moved", "data"):
            frame.pop(private, None)


def _webp(pixels: np.ndarray) -> bytes:
    file = BytesIO()
    Image.fromarray(pixels).convert("RGB").save(file, format="webp", quality=QUALITY, method=2)
    return file.getvalue()
