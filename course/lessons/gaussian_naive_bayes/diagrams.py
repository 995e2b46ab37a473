"""The diagram of the generative process."""

from matplotlib.axes import Axes

from course.common.diagram import Node, arrow, box, canvas, circle, note
from helpers.language import _

SIZE = 19  # of the text, so that subscripts can be read on a slide


def draw_generative_process() -> Axes:
    """Draw the priors giving a class, the class giving each feature, and the way back."""
    ax = canvas(10, 5.4)
    note(ax, (1.7, 5.1), _("1. Draw a class"), size=SIZE)
    note(ax, (7.2, 5.1), _("2. Draw each feature on its own"), size=SIZE)
    priors = box(ax, (0.9, 2.9), _("priors") + "\n$P(k)$", size=SIZE)
    label = circle(ax, (2.8, 2.9), "$k$", radius=0.42, color="accent", size=SIZE)
    arrow(ax, priors, label)
    for index, height in [("1", 4.3), ("2", 3.2), ("d", 1.6)]:
        text = rf"$\mathcal{{N}}(\mu_{{k{index}}},\ \sigma_{{k{index}}}^2)$"
        density = box(ax, (6.0, height), text, size=SIZE)
        arrow(ax, label, density)
        feature = circle(ax, (8.7, height), f"$x_{index}$", radius=0.42, color="C0", size=SIZE)
        arrow(ax, density, feature)
    for across in (6.0, 8.7):
        note(ax, (across, 2.4), r"$\vdots$")
    back = _("Classifying: from the features back to the class, by Bayes' rule")
    arrow(ax, Node((8.7, 0.75)), Node((2.8, 0.75)), color="accent", linestyle="--")
    note(ax, (5.4, 0.3), back, color="accent")
    return ax
