"""The settings that the website records, for the "Try this" prompts of lesson 07."""

from course.recording.plans import ALL

PLANS = {
    "graph-lab": [
        {"a": ALL},
        {"b": ALL},
        {"c": ALL},
        {"a": [-6, 4, 6], "b": [-6, -3, 0, 2, 6], "c": [-6, -3, 0, 5]},
        {"c": [0], "b": ALL},
    ],
    "graph-logistic-lab": [
        {"x1": [0, 2], "w1": [-1.5, -0.5, 0.5], "b": [-1, -0.5], "x2": [-2, -1], "y": ALL}
    ],
}
