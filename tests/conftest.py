import signal
from io import BytesIO

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import settings

from helpers import use_theme

mpl.use("agg")
# A shell starts a background job with Ctrl-C ignored, and the tests of interrupts would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("course", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("course")


@pytest.fixture(autouse=True)
def fresh_figures():
    use_theme()
    yield
    plt.close("all")


def check(lab, allow):
    if lab.error and not isinstance(lab.error, allow):
        raise lab.error
    assert [w for w in lab.warnings if not isinstance(w, allow)] == [], lab.values
    assert len(lab.readout.splitlines()) <= lab.lines, lab.readout
    live = lab.pixels().astype(int)
    whole = BytesIO()
    lab.figure.savefig(whole, format="rgba", dpi=lab.figure.dpi)
    lab._canvas.settle()
    difference = np.abs(np.frombuffer(whole.getvalue(), np.uint8).reshape(live.shape) - live)
    # Blending layers rounds a little differently, most of all where markers are stacked.
    assert difference.max() <= 24, f"the live picture is out of date at {lab.values}"
    return live.astype(np.uint8).tobytes(), lab.readout, lab.message


@pytest.fixture
def sweep():
    """Move each control of a lab to both ends, then all of them together.

    Each handle is then pulled about, and samples are moved, added and removed.

    It fails on an error or warning that is not of a type in `allow`, on a control that changes
    nothing, on a readout that is too long, and on a live picture unlike a full redraw.
    """

    def run(lab, allow=()):
        start, restore = lab.values, lab.reset

        def after(move):
            lab.inputs.apply(move)
            return check(lab.set(), allow)

        first = check(lab, allow)
        for name, control in lab.controls.items():
            ends = [end for end in control.ends() if end != start[name]]
            seen = {check(lab.set(**{name: end}), allow) for end in ends}
            assert seen - {first}, f"{name} changes nothing"
            restore()
        for end in (0, -1):
            check(lab.set(**{name: c.ends()[end] for name, c in lab.controls.items()}), allow)
            restore()
        for number, handle in enumerate(lab.inputs.handles):
            seen = {after({"handle": number, "to": corner}) for corner in ([0, 0], [1, 1])}
            assert seen - {first}, f"{handle.label} changes nothing"
            assert None not in lab.inputs.state()["handles"], "a handle has no place"
            restore()
        if samples := lab.inputs.samples:
            count = len(samples.y)
            assert after({"sample": 0, "to": [0, 0]}) != first, "a moved sample changes nothing"
            after({"sample": 0, "copy": True})
            after({"sample": 0, "remove": True})
            assert sum(len(line.get_xdata()) for line in samples.markers) == count
            assert check(restore(), allow)[1:] == first[1:], "a reset does not bring the start back"

    return run
