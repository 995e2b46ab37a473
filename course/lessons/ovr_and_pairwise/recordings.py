"""The settings that the website records, for the "Try this" prompts of lesson 09."""

from course.recording.plans import ALL, lattice

PLANS = {
    "blobs-lab": [
        {"c": lattice(range(5), range(2, 7))},
        {"b": lattice(range(5), range(2, 7))},
        {"c": [(2, 3), (2, 4), (2, 5), (2, 6)], "learner": ALL, "rule": ALL},
        {"b": [(2, 3)], "learner": ALL, "rule": ALL},
    ],
}
