"""The settings that the website records, for the "Try this" prompts of lesson 01."""

from course.recording.plans import ALL

PLANS = {
    "projection-lab": [{"reveal": ALL, "angle": [*range(0, 181, 3), 20, 22, 23, 110, 112, 113]}],
}
