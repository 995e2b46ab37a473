"""The settings that the website records, for the "Try this" prompts of lesson 02."""

from course.recording.plans import Spread

PLANS = {
    "likelihood-lab": [
        {"mean": Spread(13), "spread": Spread(9)},
        {"reveal": [1], "mean": Spread(7), "spread": Spread(9)},
    ],
    "priors-lab": [
        {"weight0": Spread(17)},
        {"weight1": Spread(17)},
        {"weight2": Spread(41)},
        dict.fromkeys(["weight0", "weight1", "weight2"], (0.01, 0.1, 1, 10, 100)),
    ],
}
