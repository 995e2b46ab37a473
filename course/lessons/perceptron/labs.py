"""Step through the perceptron's training, one sample at a time."""

import warnings
from collections.abc import Mapping
from functools import lru_cache
from string import ascii_uppercase

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from sklearn.base import clone

from course.common.perceptron_runs import SIGNS, signed_samples
from course.lessons.perceptron.figures import (
    Step,
    StepPicture,
    draw_letters,
    draw_samples,
    frame_steps,
    steps_of,
)
from course.lessons.perceptron_convergence.margin import best_margin
from helpers import DivergenceWarning, Learner
from helpers.labs.lab import Choice, Lab, Slider, Stepper
from helpers.language import _
from helpers.models.perceptron import Perceptron
from helpers.plots.classes import legend_above

EPOCHS, MOST_EPOCHS = 8, 50  # of a run that cannot end, and of one that may
MOST_SAMPLES = len(ascii_uppercase)


def stepper_lab(
    data: Mapping[str, tuple[np.ndarray, np.ndarray]], model: Learner | None = None
) -> Lab:
    """Show each step's sample, its arithmetic, and the boundary before and after it.

    The samples can be moved, added and removed.

    Parameters
    ----------
    data : dict
        Small data sets (X, y) by name, each with two features and the labels +1 and -1.
    model : Learner, optional
        Your own rule, in place of the perceptron's. It is shown one sample at a time, from zero.
    """
    caption = _("One step of the perceptron: the boundary, and every sample's signed score.")
    title = "perceptron-own-rule-lab" if model else "perceptron-stepper-lab"
    lab = Lab(title, caption, height=4.6, lines=3)
    plane, bars = lab.figure.subplots(1, 2)
    first = next(iter(data.values()))
    markers = draw_samples(plane, *first)[:2]
    samples = lab.editable(markers, *first, classes=SIGNS, step=0.5, most=MOST_SAMPLES)
    picture, scores_panel = StepPicture(plane), _SignedScores(bars)
    legend_above(plane, handles=[*markers, *picture.handles])

    @lru_cache(maxsize=8)
    def run(_edits: int, rate: float) -> list[Step]:
        X, y = samples.X, samples.y
        rule = clone(model).set_params(batch_size=1, init=0.0) if model else Perceptron()
        epochs = MOST_EPOCHS if model or best_margin(X, y).gamma else EPOCHS
        rule.set_params(learning_rate=rate, epochs=epochs, order="cyclic", record="steps")
        with warnings.catch_warnings(action="ignore", category=DivergenceWarning):
            steps = steps_of(rule.fit(X, y), X, y)  # which show it well enough
        # As the perceptron does, stop after an epoch that changes nothing.
        size = len(y)
        quiet = (k for k in range(size, len(steps), size) if not _any_update(steps[k - size : k]))
        return steps[: next(quiet, None)]

    @lru_cache(maxsize=1)
    def switch_to(name: str) -> None:
        samples.replace(*data[name])
        # The view of the largest rate, so that smaller ones visibly shrink.
        frame_steps(plane, samples.X, run(samples.edits, 1.0))

    @lru_cache(maxsize=1)
    def take_in(edits: int) -> None:
        for letter in list(plane.texts):
            letter.remove()
        for letter in draw_letters(plane, samples.X):
            letter.stale = samples.edited  # or else the lab keeps their pixels from step to step
        steps = run(edits, 1.0)
        scores = signed_samples(samples.X, samples.y) @ np.array([s.after for s in steps]).T
        scores_panel.frame(scores, roughly=samples.edited)
        if samples.edited:  # show how the run now ends
            lab.controls["step"].value = MOST_EPOCHS * MOST_SAMPLES

    @lab.controlled_by(
        step=Stepper(_("Step"), 2, 2, interval=900),
        name=Choice(_("Data"), list(data)),
        rate=Slider(_("Learning rate"), 0.25, 1.0, 1.0, step=0.25),
    )
    def update(step: int, name: str, rate: float) -> str:
        switch_to(name)
        take_in(samples.edits)
        X, y, steps = samples.X, samples.y, run(samples.edits, rate)
        step = lab.limit("step", len(steps))
        now = steps[step - 1] if step else None
        scores = y * (X @ now.after[:-1] + now.after[-1]) if now else np.zeros(len(y))
        picture.show(now)
        scores_panel.show(scores, now)
        if now is None:
            return _("All weights are 0, so there is no boundary yet. Take a step.")
        score, verdict, change = now.arithmetic()
        tally = _("{right} of {count} samples are now right.")
        right = tally.format(right=(scores > 0).sum(), count=len(scores))
        if step == len(steps) and (scores <= 0).any():
            separable = _("The run is stopped here, though a line does separate them.")
            hopeless = _("No line separates them, so the run is stopped here.")
            right += " " + (separable if best_margin(X, y).gamma else hopeless)
        return f"{now.title}   |   {score}   |   {verdict}\n{change}\n{right}"

    return lab


def _any_update(steps: list[Step]) -> bool:
    return any(step.is_update for step in steps)


class _SignedScores:
    """A stem for each sample's signed score, and a band behind the sample of this step."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        ax.axhline(0, color="ink", linewidth=1.2)
        ax.set(xlabel=_("sample"), ylabel=_("$yz$ after the step"))
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        self.band = ax.axvspan(0, 0.8, color="faint", zorder=0)
        look: dict = {"linewidth": 4, "markersize": 12, "markevery": (1, 3)}
        self.stems = [
            ax.plot([], [], style, color=color, **look)[0]
            for style, color in (("o-", "good"), ("X-", "bad"))
        ]

    def frame(self, scores: np.ndarray, roughly: bool) -> None:
        """Fit the view to `scores`, which has a row for each sample and a column for each step.

        `roughly` keeps a view that will do, since new ticks are slow to draw.
        """
        count, pad = len(scores), 0.08 * (np.ptp(scores) or 1)
        self.ax.set_xticks(range(count), ascii_uppercase[:count])
        self.ax.set_xlim(-0.6, count - 0.4)
        low, high = min(scores.min(), 0) - pad, scores.max() + pad
        bottom, top = self.ax.get_ylim()
        if not roughly:
            self.ax.set_ylim(low, high)
        elif low < bottom or high > top or high - low < (top - bottom) / 4:
            self.ax.set_ylim(1.4 * low, 1.4 * high)

    def show(self, scores: np.ndarray, step: Step | None) -> None:
        for line, chosen in zip(self.stems, (scores > 0, scores <= 0), strict=True):
            heights = np.outer(scores[chosen], [0, 1, np.nan])  # a foot, a head and a gap
            line.set_data(np.flatnonzero(chosen).repeat(3), heights.ravel())
        self.band.set(x=step.row - 0.4 if step else 0, visible=bool(step))
