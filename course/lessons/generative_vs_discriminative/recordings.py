"""The settings that the website records, for the "Try this" prompts of lesson 10."""

from course.recording.plans import ALL, Drag, lattice

PLANS = {
    "growth-lab": [
        {"copies": ALL, "doublings": ALL},
        {"seed": ALL},
        {"seed": [1, 2], "doublings": ALL},
    ],
    "explore-lab": [
        {"gamma": [0.01, 0.1, 1, 10, 100, 1000], "C": [0.1, 1, 10, 100, 1000]},
        {
            "gamma": [1, 100],
            "C": [1, 10],
            "sample": Drag((0.5, -100), lattice([-0.5, 0, 0.5, 1], [-0.3, 0.3, 0.7, 1])),
        },
    ],
}
