"""The settings that the website records, for the "Try this" prompts of lesson 02."""

from course.recording.plans import ALL, Spread

SPREADS = [0.24, 0.35, 0.46, 0.58, 0.69, 0.83, 1.0, 1.15]  # best: 0.46, or 0.83 with μ at an end

PLANS = {
    "likelihood-lab": [{"reveal": ALL, "mean": Spread(9), "spread": SPREADS}],
    "priors-lab": [
        {"weight0": Spread(17)},
        {"weight1": Spread(17)},
        {"weight2": Spread(41)},
        {"weight2": [22, 25, 28]},  # versicolor loses its last flower
        dict.fromkeys(["weight0", "weight1", "weight2"], (0.01, 1, 10, 100)),
    ],
}
