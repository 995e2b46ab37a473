"""The settings that the website records, for the "Try this" prompts of lesson 08."""

from course.recording.plans import Spread

PLANS = {
    "softmax-scores-lab": [
        {"factor": [0, 0.5, 1, 1.5, 2], "constant": range(-3, 4)},
        {"constant": [-3, 3], "z3": range(-3, 4)},
        {"z1": range(-3, 4), "z3": range(-3, 4)},
        {"z2": range(-3, 4), "z3": range(-3, 4)},
    ],
    "softmax-weights-lab": [
        {"w1": range(-4, 5), "w2": range(-4, 5)},
        {"w1": [0], "w2": [0], "bias": Spread(21)},
        {"w1": [0], "w2": [0], "bias": [2.7]},  # the lowest loss
    ],
}
