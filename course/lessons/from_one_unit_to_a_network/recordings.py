"""The settings that the website records, for the "Try this" prompts of lesson 14."""

from course.recording.plans import ALL

PLANS = {
    "network-training-lab": [
        {"frame": range(0, 101, 2)},
        {"units": [3, 4, 5], "seed": ALL},
        {"name": ALL, "units": range(1, 9)},
        {"momentum": [0], "rate": [0.1, 0.3, 0.5, 1, 1.5, 2, 3]},
        {"momentum": [0]},
    ],
}
