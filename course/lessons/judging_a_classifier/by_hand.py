"""The exercises of lesson 12 that are worked by hand, with any numbers."""

from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand
from helpers.language import N_

MAILS = 10_000


def _filter(random: Random) -> Numbers:
    recall, false_rate = random.randrange(60, 100, 5) / 100, random.randint(1, 6) / 100
    return {"recall": recall, "false_rate": false_rate, "percent": random.randint(1, 5)}


def _confusion(recall: float, false_rate: float, spams: int) -> tuple[int, int, int, int]:
    tp, fp = round(recall * spams), round(false_rate * (MAILS - spams))
    return tp, spams - tp, fp, MAILS - spams - fp


def _measures(tp: int, fn: int, fp: int, tn: int) -> tuple[float, float, float]:
    return (tp + tn) / MAILS, tp / (tp + fp), 2 * tp / (2 * tp + fp + fn)


@by_hand(
    published={"recall": 0.9, "false_rate": 0.05, "percent": 1},
    draw=_filter,
    formulas=("{.recall}", "{.false_rate}", r"{.percent}\%"),
    setting=N_("Spam is the positive class."),
    hint=N_("Fill in the confusion matrix first. There are {.spams} spams and {.good} good mails."),
    working=N_(
        r"The filter blocks ${.recall} \cdot {.spams} = {.tp}$ spams and "
        r"${.false_rate} \cdot {.good} = {.fp}$ good mails. So TP = {.tp}, FN = {.fn}, FP = {.fp} "
        r"and TN = {.tn}. The accuracy is $({.tp} + {.tn})/10000 = {.accuracy}$, the precision is "
        r"${.tp}/({.tp} + {.fp}) = {.precision}$, and F1 is "
        r"$2 \cdot {.tp}/(2 \cdot {.tp} + {.fp} + {.fn}) = {.f1}$."
    ),
    afterword=N_(
        "Five of every six blocked mails are good. Blocking nothing would have the higher accuracy "
        "of 0.99."
    ),
    tolerance=0.006,
    parts=(N_("accuracy"), N_("precision"), "F1"),
)
def rare_spam(recall: float, false_rate: float, percent: int) -> Worked:
    spams = MAILS * percent // 100
    good = MAILS - spams
    tp, fn, fp, tn = _confusion(recall, false_rate, spams)
    accuracy, precision, f1 = _measures(tp, fn, fp, tn)
    mistakes = {
        N_("F1 is the harmonic mean of precision and recall, not their mean."): (
            (accuracy, precision, (precision + recall) / 2)
        ),
        N_("That holds if half of the mail is spam. Turn the two rates into counts first."): (
            _measures(*_confusion(recall, false_rate, MAILS // 2))
        ),
    }
    return Worked((accuracy, precision, f1), mistakes, locals())


def _outputs(random: Random) -> Numbers:
    sizes = random.choice([(4, 3), (3, 4), (5, 3), (3, 5), (4, 4)])
    tenths = [sorted(random.sample(range(1, 10), size), reverse=True) for size in sizes]
    spam, good = ([tenth / 10 for tenth in row] for row in tenths)
    return {"spam": spam, "good": good}


@by_hand(
    published={"spam": [0.9, 0.6, 0.4], "good": [0.6, 0.2]},
    draw=_outputs,
    formulas=("{.spam:,}", "{.good:,}"),
    setting=N_("Spam is the positive class. Give each area to two decimal places."),
    hint=N_("Pair each spam with each good mail. A tie counts one half."),
    working=N_(
        "Count the good mails that each spam beats, and one half for a tie: ${.beaten:,}$. There "
        "are ${.pairs}$ pairs, so the area is ${.total}/{.pairs} = {.area}$. Squaring positive "
        "numbers keeps their order, so the area stays the same, although the calibration changes. "
        "Taking $1 - o$ reverses the order: wins become losses, and the area is "
        "$1 - {.area} = {.reversed_area}$."
    ),
    tolerance=0.006,
    parts=(N_("the area"), N_("after squaring"), N_("after reversing")),
    blanks=[rf"$\mathrm{{AUC}}({outputs})$" for outputs in ("o", "o^2", "1 - o")],
)
def area_by_hand(spam: list[float], good: list[float]) -> Worked:
    points = (np.sign(np.subtract.outer(spam, good)) + 1) / 2
    beaten, total, pairs, ties = (
        points.sum(axis=1),
        points.sum(),
        points.size,
        np.sum(points == 0.5),
    )
    area, half = total / pairs, ties / 2 / pairs
    reversed_area = 1 - area
    mistakes = {
        N_("You left out the tie. It counts one half."): (
            (area - half, area - half, reversed_area - half)
        ),
        N_("A tie is no win. It counts one half."): (
            (area + half, area + half, reversed_area - half)
        ),
        N_("The outputs are squared, not the area. Does their order change?"): (
            (area, area**2, reversed_area)
        ),
    }
    return Worked((area, area, reversed_area), mistakes, locals(), ties == 1 and 0.5 < area < 0.95)
