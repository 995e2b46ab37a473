"""The settings that the website records, for the "Try this" prompts of lesson 04."""

PLANS = {
    "convergence-shift-lab": [
        {"across": range(-6, 7, 2)},
        {"across": range(-6, 7, 2), "up": range(-4, 5)},
        {"across": [-4, 0, 4], "up": [0, 4], "seed": range(8)},
    ],
}
