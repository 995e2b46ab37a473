"""Exercises of lesson 12: judging a classifier."""

from collections.abc import Iterator, Sequence

import numpy as np

from course.common.exercise import exercise
from course.lessons.judging_a_classifier.by_hand import area_by_hand as area_by_hand
from course.lessons.judging_a_classifier.by_hand import rare_spam as rare_spam
from helpers.language import N_
from helpers.models.logistic import LogisticRegression, cross_entropy


def _splits(rng: np.random.Generator) -> Iterator[tuple]:
    for n_train, costs in [(30, (9, 1)), (40, (1, 3)), (120, (2, 5))]:
        y = np.arange(n_train + 200) % 2
        X = rng.normal(size=(len(y), 6)) + np.outer(y, [1.5, -1, 0.5, 0, 0, 0])
        rows = X[:n_train], y[:n_train], X[n_train:], y[n_train:]
        yield *rows, [0.003, 0.03, 0.3, 3.0], *costs


@exercise(
    hint=N_(
        r"Fit one model for each penalty, and compare "
        r"`cross_entropy(model.decision_function(X_valid), y_valid).mean()`. The weights are "
        r"`model.coef_[0]` and the bias is `model.intercept_[0]`. For which $z$ is $o > t^*$?"
    ),
    working=N_(
        r"The training rows set the weights, and the validation rows choose among the fits. The "
        r"score is the log-odds, so $o > t^*$ means $z > \ln(t^*/(1 - t^*)) = "
        r"\ln(c_\mathrm{FP}/c_\mathrm{FN})$. Subtracting that number from the bias moves the "
        r"threshold to a score of 0. Unequal costs shift the boundary without turning it, as a "
        r"new prior did in lesson 10."
    ),
    cases=_splits,
    tolerance=0.01,
    parts=("λ", N_("the weights"), N_("the bias")),
)
def build_filter(
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_valid: np.ndarray,
    y_valid: np.ndarray,
    penalties: Sequence[float],
    cost_fp: float,
    cost_fn: float,
) -> tuple:
    """Return the best penalty, and the weights and bias of a filter that blocks where z > 0."""
    fits = [LogisticRegression(l2=l2).fit(X_train, y_train) for l2 in penalties]
    losses = [cross_entropy(fit.decision_function(X_valid), y_valid).mean() for fit in fits]
    best = fits[np.argmin(losses)]
    return best.l2, best.coef_[0], best.intercept_[0] - np.log(cost_fp / cost_fn)


@build_filter.mistake(N_("The model is right, but it blocks above 0.5. Put the costs in the bias."))
def _ignores_costs(*arguments: object) -> tuple:
    return build_filter.solution(*arguments[:5], 1, 1)


@build_filter.mistake(N_("The bias moved the wrong way. A costly FP must make blocking rarer."))
def _swaps_costs(*arguments: object) -> tuple:
    return build_filter.solution(*arguments[:5], arguments[6], arguments[5])


@build_filter.mistake(N_("You chose λ on the training rows, where the smallest always wins."))
def _chooses_on_training_rows(*arguments: object) -> tuple:
    return build_filter.solution(*arguments[:2], *arguments[:2], *arguments[4:])


def _inboxes(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.1, 0.5, 0.8, 0.99]), 9, 1, 0.3
    for costs in [(1, 4, 0.5), (3, 1, 2.0)]:  # in the last, asking never pays
        yield rng.uniform(size=60), *costs


@exercise(
    hint=N_("Write the expected cost of each of the three actions, and take the cheapest."),
    working=N_(
        r"Delivering is expected to cost $c_\mathrm{FN}\,o$, and blocking $c_\mathrm{FP}(1 - o)$. "
        r"Asking costs $c_\mathrm{ask}$ whatever the mail is. It is the cheapest between "
        r"$o = c_\mathrm{ask}/c_\mathrm{FN}$ and $o = 1 - c_\mathrm{ask}/c_\mathrm{FP}$, so there "
        r"are now two thresholds. If asking is so costly that they cross, the filter never asks, "
        r"and $t^*$ applies again."
    ),
    cases=_inboxes,
)
def decide(outputs: np.ndarray, cost_fp: float, cost_fn: float, cost_ask: float) -> np.ndarray:
    """Return the cheapest action for each mail: 0 to deliver, 1 to block and 2 to ask."""
    expected = [cost_fn * outputs, cost_fp * (1 - outputs), np.full(len(outputs), cost_ask)]
    return np.argmin(expected, axis=0)


@decide.mistake(N_("The two costs are swapped. Delivering a spam is a false negative."))
def _swaps(outputs: np.ndarray, cost_fp: float, cost_fn: float, cost_ask: float) -> np.ndarray:
    return decide.solution(outputs, cost_fn, cost_fp, cost_ask)


@decide.mistake(N_("Your filter never asks. Compare both expected costs with `cost_ask`."))
def _never_asks(outputs: np.ndarray, cost_fp: float, cost_fn: float, cost_ask: float) -> np.ndarray:
    return decide.solution(outputs, cost_fp, cost_fn, np.inf)
