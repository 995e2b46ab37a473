"""The settings that the website records, for the "Try this" prompts of lesson 05."""

from course.recording.plans import lattice

PLANS = {
    "adaline-descent-lab": [
        {"learning_rate": [0.3, 0.4, 0.5, 0.56, 0.6, 0.7, 0.8, 0.9, 1, 1.05, 1.09, 1.1, 1.15, 1.2]},
        {
            "standardise": [0],
            "learning_rate": [0.03, 0.06, 0.069, 0.071, 0.2],
            "epochs": [30, 100, 300, 500, 700, 800, 900, 1000],
        },
        {
            "learning_rate": [0.003, 0.01, 0.03, 0.1, 0.2],
            "batch_size": [1, 2, 5, 10, 20, 50, 99, 100],
        },
        # The star is at (0.32, 0.56), so the diagonals through it are the axes of the contours.
        {"start": lattice([-0.68, -0.18, 0.32, 0.82, 1.32], [-0.94, -0.44, 0.06, 0.56, 1.06])},
    ],
}
