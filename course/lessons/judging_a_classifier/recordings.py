"""The settings that the website records, for the "Try this" prompts of lesson 12."""

from course.recording.plans import ALL, Spread

PLANS = {
    "spam-threshold-lab": [
        {"model": ALL, "threshold": Spread(21)},
        {"threshold": [0.83]},  # the cheapest, which the prose names
        {"cost_fp": [1, 3, 9, 20], "cost_fn": [1, 2, 5, 10, 20], "threshold": [0.05, 0.5, 0.9]},
        # The third prompt, for a reader who keeps the costs of the second.
        {"cost_fp": [1], "cost_fn": [20], "model": ALL, "threshold": Spread(11)},
    ],
}
