"""The exercises of lesson 09 that are worked by hand, with any numbers."""

from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from course.common.templates import linear
from helpers.language import N_

CLASSES = "ABC"


def _lines(random: Random) -> Numbers:
    """Draw weights whose lengths are whole numbers."""
    sizes = random.sample([(3, 4), (6, 8), (0, 2)], 3)
    W = [[signed(random, [size]) for size in random.sample(pair, 2)] for pair in sizes]
    b = [signed(random, range(1, 10)) for _line in W]
    return {"W": W, "b": b, "x": [signed(random, (1, 2, 3)) for _feature in range(2)]}


@by_hand(
    published={"W": [[3, 4], [0, 1], [-4, 3]], "b": [-6, 1, -12], "x": [1, 2]},
    draw=_lines,
    formulas=("z_A = {.lines[0]}", "z_B = {.lines[1]}", "z_C = {.lines[2]}", "{.x}"),
    setting=N_("One-vs-rest gives each of the classes A, B and C a line, on which its score is 0."),
    hint=N_("Compute each $z_k$, then divide it by the length of $\\mathbf{w}_k$, bias left out."),
    working=N_(
        "The scores are $(z_A, z_B, z_C) = {.z}$. The weight vectors have the lengths "
        "${.lengths:,}$, so the distances are ${.answer:,}$. Two classes claim the point: "
        "{.by_score} wins by score, and {.by_distance} by distance."
    ),
    tolerance=0.01,
    parts=tuple(CLASSES),
)
def distances(W: list[list[int]], b: list[int], x: list[int]) -> Worked:
    lines = list(map(linear, W, b))
    z, lengths = np.dot(W, x) + b, np.linalg.norm(W, axis=1)
    answer = z / lengths
    by_score, by_distance = CLASSES[z.argmax()], CLASSES[answer.argmax()]
    wrong = {
        N_("Those are the scores. Divide each by the length of its weight vector."): z,
        N_("Keep the sign: the point is on the wrong side of one line."): abs(answer),
        N_("You divided by the squared length. Take the square root."): z / lengths**2,
        N_("The bias belongs in the score, but not in the length."): z / np.hypot(lengths, b),
        N_("You left the bias out of the scores."): (z - b) / lengths,
    }
    mistakes = {message: values.tolist() for message, values in wrong.items()}
    no_ties = len(set(z)) == len(set(answer)) == 3
    fair = no_ties and by_score != by_distance and np.sign(z).sum() == 1 and z.all()
    return Worked(answer.tolist(), mistakes, locals(), fair and abs(z).max() <= 25)


def _alphabet(random: Random) -> Numbers:
    return {"samples": 10 * random.randint(4, 15), "classes": random.randint(11, 30)}


@by_hand(
    published={"samples": 100, "classes": 26},
    draw=_alphabet,
    formulas=("{.samples}", "{.classes}"),
    hint=N_(
        "How many pairs can be made of {.classes} letters? How many letters does each pair see?"
    ),
    working=N_(
        r"There are ${.classes} \cdot {.others} / 2 = {.pairs}$ pairs, and each trains on "
        r"$2 \cdot {.samples} = {.each}$ samples: ${.in_all[0]}$ in all. One-vs-rest has only "
        r"${.classes}$ classifiers, but each sees all ${.everything}$ samples: ${.in_all[1]}$ in "
        r"all."
    ),
    parts=(N_("classifiers"), N_("samples for each")),
)
def letters(samples: int, classes: int) -> Worked:
    others = classes - 1
    pairs, each, everything = classes * others // 2, 2 * samples, classes * samples
    in_all = pairs * each, classes * everything
    mistakes = {
        N_("You counted each pair twice: A against B is also B against A."): [2 * pairs, each],
        N_("The count is right, but a pair sees only the samples of its two classes."): (
            [pairs, everything]
        ),
        N_("Those are the numbers for one-vs-rest."): [classes, everything],
    }
    return Worked([pairs, each], mistakes, locals())
