"""The settings that the website records, for the "Try this" prompts of lesson 06."""

from course.recording.plans import Drag, lattice

THRESHOLDS = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.7]

PLANS = {
    "logistic-weights-lab": [
        {"w1": [2, 4, 4.7, 6, 10], "w2": [0, 2, 4, 4.4, 6, 10], "bias": [0, 0.5]},
        {"threshold": THRESHOLDS},
        {"w1": [4, 4.7], "w2": [4, 4.4], "bias": [0.5], "threshold": THRESHOLDS},
        {"w2": [-2, -1, 0, 1, 2], "bias": [-3, -2, -1, 1, 2, 3]},
    ],
    "logistic-penalty-lab": [
        {"l2": [1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10], "epochs": [1, 10, 30, 100, 300, 1000, 3000]},
        {
            "l2": [1e-5, 0.01],
            "epochs": [300, 3000],
            "sample": Drag((1.3, 2), lattice([-1.5, -0.5, 0.5, 1.3], [-1, 0, 1, 2])),
        },
    ],
    "logistic-outlier-lab": [
        {"sample": Drag((2.2, 1.2), lattice(range(-14, 15, 2), range(-5, 6, 2)))}
    ],
}
