"""The lab of lesson 12: a threshold, the costs of two mistakes, and what follows from them."""

from collections.abc import Mapping

import numpy as np
from scipy.special import logit
from sklearn.metrics import roc_curve

from course.lessons.judging_a_classifier.figures import (
    DOT,
    plot_counts,
    roc_axes,
    write_counts,
)
from helpers.labs.lab import Choice, Lab, Slider
from helpers.language import _
from helpers.plots.classes import legend_above

THRESHOLDS = np.linspace(0, 1, 101)


def threshold_lab(
    y: np.ndarray, scores: Mapping[str, np.ndarray], cost_fp: float = 9, cost_fn: float = 1
) -> Lab:
    """Move the threshold and the costs. `scores` holds each model's log-odds that `y` is 1."""
    caption = _("A filter's confusion matrix, its point on the ROC curve, and its cost.")
    lab = Lab("spam-threshold-lab", caption, height=3.9, lines=3)
    matrix, roc, bill = lab.figure.subplots(1, 3, width_ratios=[1.15, 1, 1])
    plot_counts([0, 0, 0, 0], matrix)
    roc_axes(roc)
    (curve,) = roc.plot([], [], "-", color="ink")
    (point,) = roc.plot([], [], label=_("your threshold"), **DOT)
    ring = DOT | {"markersize": 18, "markerfacecolor": "none", "color": "good", "mew": 2}
    ring["clip_on"] = False
    (advised,) = roc.plot([], [], label=_("threshold $t^*$ from the costs"), **ring)
    (cost_curve,) = bill.plot([], [], "-", color="ink")
    (cost_point,) = bill.plot([], [], clip_on=False, **DOT)
    (advised_cost,) = bill.plot([], [], **ring)
    bill.set(xlabel=_("threshold $t$"), ylabel=_("cost per mail"), xlim=(0, 1))
    bill.locator_params(steps=[1, 2, 5, 10])  # a tick at 0.25 would be labelled 0.2
    bill.yaxis.set_major_formatter("{x:4.1f}")
    legend_above(roc)
    n_good, n_spam = np.bincount(y)
    curves = {name: roc_curve(y, z)[:2] for name, z in scores.items()}

    def mistakes(model: str, thresholds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # On the scores: an output that has rounded to 0 would not exceed a threshold of 0.
        blocked = scores[model] > logit(thresholds)[:, None]
        return blocked[:, y == 0].sum(axis=1), (~blocked[:, y == 1]).sum(axis=1)

    @lab.handle(roc, _("Point on the ROC curve"))
    def on_curve(rate: float, recall: float) -> dict:
        fp, fn = mistakes(lab.values["model"], THRESHOLDS)
        distances = np.hypot(fp / n_good - rate, 1 - fn / n_spam - recall)
        return {"threshold": THRESHOLDS[distances.argmin()]}

    on_costs = lab.handle(bill, _("Threshold t"))(lambda t, _cost: {"threshold": t})

    @lab.controlled_by(
        threshold=Slider(_("Threshold t"), 0.0, 1.0, 0.5, step=0.01),
        model=Choice(_("Model"), list(scores)),
        cost_fp=Slider(_("Cost of an FP"), min(1, cost_fp), max(20, cost_fp), cost_fp),
        cost_fn=Slider(_("Cost of an FN"), min(1, cost_fn), max(20, cost_fn), cost_fn),
    )
    def update(threshold: float, model: str, cost_fp: float, cost_fn: float) -> str:
        best = cost_fp / (cost_fp + cost_fn)
        thresholds = np.array([threshold, best, *THRESHOLDS])
        fp, fn = mistakes(model, thresholds)
        tp, costs = n_spam - fn, (cost_fp * fp + cost_fn * fn) / len(y)
        write_counts([n_good - fp[0], fp[0], fn[0], tp[0]], matrix)
        curve.set_data(*curves[model])
        cost_curve.set_data(THRESHOLDS, costs[2:])
        for k, (on_roc, on_bill) in enumerate([(point, cost_point), (advised, advised_cost)]):
            on_roc.set_data([fp[k] / n_good], [tp[k] / n_spam])
            on_bill.set_data([thresholds[k]], [costs[k]])
        on_curve.place, on_costs.place = point.get_xydata()[0], cost_point.get_xydata()[0]
        # The two ends can cost many times the rest, so they are in view only when chosen.
        bill.set_ylim(0, np.ceil(2.1 * max(costs[:2].max(), costs[7:-5].max())) / 2)
        n_blocked = tp[0] + fp[0]
        return _(
            "Precision {precision}, recall {recall:.3f}, false positive rate {rate:.3f}.\n"
            "Your threshold costs {cost:.3f} per mail.\n"
            "The costs call for the threshold {best:.2f}, which costs {least:.3f}."
        ).format(
            precision=f"{tp[0] / n_blocked:.3f}" if n_blocked else "0/0",
            recall=tp[0] / n_spam,
            rate=fp[0] / n_good,
            cost=costs[0],
            best=best,
            least=costs[1],
        )

    return lab
