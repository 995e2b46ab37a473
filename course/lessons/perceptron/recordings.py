"""The settings that the website records, for the "Try this" prompts of lesson 03."""

from course.recording.plans import ALL, Drag, lattice

PLANS = {
    "perceptron-stepper-lab": [
        {"name": ALL, "step": ALL},
        {"name": [0, 1], "rate": ALL, "step": range(13)},
        {"sample": Drag((-1, 1), lattice([-1, -0.5, 0, 0.5, 1], [1, 1.5, 2, 2.5]))},
    ],
}
