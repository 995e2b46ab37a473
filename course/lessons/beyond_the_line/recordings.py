"""The settings that the website records, for the "Try this" prompts of lesson 13."""

from course.recording.plans import ALL, Drag, Spread, lattice

PLANS = {
    "beyond-degree-lab": [
        {"degree": ALL, "l2": [1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1]},
        {"l2": ALL},
    ],
    "beyond-margin-lab": [
        {"l2": Spread(17)},
        {
            "sample": Drag(
                (2.4, 1.5), lattice([-2, -1, -0.5, 0, 0.5, 1, 1.5, 2.4], [-0.5, 0.5, 1.5])
            )
        },
        {
            "l2": [0.001, 0.1],
            "sample": Drag((0.8, -0.7), lattice([-1, 0, 0.8, 2], [-1.5, -0.7, -0.35, 0, 0.7, 1.5])),
        },
        {"l2": [0.001]},
    ],
}
