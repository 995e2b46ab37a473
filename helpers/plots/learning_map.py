"""The map of machine learning that opens the course."""

from matplotlib.axes import Axes

from helpers.language import N_, _
from helpers.plots.diagram import Node, arrow, box, canvas

# Each entry: its text, its place, its parent, and whether the course passes through it.
TREE = {
    "root": (N_("Machine learning"), (5.0, 5.25), None, True),
    "supervised": (N_("Supervised:\nanswers given"), (2.4, 4.2), "root", True),
    "unsupervised": (N_("Unsupervised:\nno answers"), (6.3, 4.2), "root", False),
    "reinforcement": (N_("Reinforcement:\nrewards"), (8.8, 4.2), "root", False),
    "regression": (N_("Regression"), (0.9, 2.95), "supervised", False),
    "classification": (N_("Classification"), (3.2, 2.95), "supervised", True),
    "clustering": (N_("Clustering"), (5.6, 2.95), "unsupervised", False),
    "reduction": (N_("Fewer dimensions (PCA)"), (8.1, 2.95), "unsupervised", False),
    "categories": (N_("Categorical features"), (1.4, 1.9), "classification", False),
    "numbers": (N_("Numeric features"), (4.4, 1.9), "classification", True),
    "generative": (N_("Generative:\nnaive Bayes (02)"), (2.4, 0.55), "numbers", True),
    "discriminative": (
        N_("Discriminative:\nperceptron to softmax (03–09)"),
        (6.6, 0.55),
        "numbers",
        True,
    ),
}


def plot_learning_map() -> Axes:
    """Draw the kinds of machine learning as a tree, with the course's path in heavy lines."""
    ax = canvas(10, 5.6)
    nodes: dict[str, Node] = {}
    for name, (text, place, parent, on_path) in TREE.items():
        color, linewidth = ("accent", 3.2) if on_path else ("muted", 1.2)
        node = nodes[name] = box(ax, place, _(text), color=color)
        assert node.outline is not None
        node.outline.set_linewidth(linewidth)
        if parent:
            arrow(ax, nodes[parent], node, color=color, linewidth=linewidth)
    return ax
