"""Exercises on one-vs-rest and pairwise classification."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from course.common.exercise import exercise
from helpers.language import N_

Array = np.ndarray


@exercise(
    hint=N_("Compute each $z_k$, then divide it by the length of $\\mathbf{w}_k$, bias left out."),
    working=N_(
        "The scores are $z_A = 3 + 8 - 6 = 5$, $z_B = 2 + 1 = 3$ and $z_C = -4 + 6 - 12 = -10$. "
        "The weight vectors have lengths 5, 1 and 5, so the distances are 1, 3 and $-2$. "
        "A and B both claim the point: A wins by score, and B by distance."
    ),
    tolerance=0.01,
)
def distances() -> list[float]:
    return [1, 3, -2]


distances.wrong_value(
    [5, 3, -10], N_("Those are the scores. Divide each by the length of its weight vector.")
)
distances.wrong_value([1, 3, 2], N_("Keep the sign: the point is on the wrong side of C's line."))
distances.wrong_value(
    [0.2, 3, -0.4], N_("You divided by the squared length. Take the square root.")
)
distances.wrong_value(
    [5 / 61**0.5, 3 / 2**0.5, -10 / 13], N_("The bias belongs in the score, but not in the length.")
)
distances.wrong_value([2.2, 2, 0.4], N_("You left the bias out of the scores."))


def _matches(rng: np.random.Generator) -> Iterator[tuple]:
    for n_classes in (3, 3, 4, 4, 5):
        pairs = list(combinations(range(n_classes), 2))
        yield rng.normal(size=len(pairs)).round(2), pairs, n_classes
    yield np.array([0.0, -0.5, 1.5]), [(0, 1), (0, 2), (1, 2)], 3


@exercise(
    hint=N_("Start with `np.zeros(n_classes)`, and loop over `zip(pairs, scores)`."),
    working=N_(
        "Each match gives exactly one vote, whatever the size of its score. So the votes always "
        "add up to $K(K - 1)/2$, which is a quick check on your answer."
    ),
    cases=_matches,
)
def count_votes(scores: Array, pairs: list, n_classes: int) -> Array:
    votes = np.zeros(n_classes)
    for (first, second), score in zip(pairs, scores, strict=True):
        votes[second if score > 0 else first] += 1
    return votes


def _tally(pairs: list, for_first: Array, for_second: Array) -> Array:
    return np.bincount(np.ravel(pairs), np.column_stack([for_first, for_second]).ravel())


@count_votes.mistake(N_("The sign is flipped: a positive score is a vote for the second class."))
def _flipped(scores: Array, pairs: list, n_classes: int) -> Array:
    return _tally(pairs, scores > 0, scores <= 0)


@count_votes.mistake(N_("Only the second class ever gets a vote. If it loses, the first wins."))
def _one_sided(scores: Array, pairs: list, n_classes: int) -> Array:
    return _tally(pairs, 0 * scores, scores > 0)


@count_votes.mistake(N_("You added up the scores. A win is one vote, however narrow."))
def _summed(scores: Array, pairs: list, n_classes: int) -> Array:
    return _tally(pairs, -scores, scores)


@count_votes.mistake(N_("Nearly: a score of exactly 0 goes to the first class, not the second."))
def _zero_to_second(scores: Array, pairs: list, n_classes: int) -> Array:
    return _tally(pairs, scores < 0, scores >= 0)


@count_votes.mistake(N_("That is the winner. Return the votes of all the classes."))
def _winner(scores: Array, pairs: list, n_classes: int) -> int:
    return int(_tally(pairs, scores <= 0, scores > 0).argmax())


@exercise(
    hint=N_("How many pairs can be made of 26 letters? How many letters does each pair see?"),
    working=N_(
        "There are $26 \\cdot 25 / 2 = 325$ pairs, and each trains on $2 \\cdot 100 = 200$ "
        "samples: 65,000 in all. One-vs-rest has only 26 classifiers, but each sees all 2,600 "
        "samples: 67,600 in all."
    ),
)
def letters() -> list[int]:
    return [325, 200]


letters.wrong_value([650, 200], N_("You counted each pair twice: A against B is also B against A."))
letters.wrong_value(
    [325, 2600], N_("The count is right, but a pair sees only the samples of its two classes.")
)
letters.wrong_value([26, 2600], N_("Those are the numbers for one-vs-rest."))


@exercise(
    hint=N_("The slope of a class's line is proportional to its position. Where do they cross?"),
    working=N_(
        "Here $\\overline{x^2} = 2$, so the class at $c$ has $w = (2c/5)/2 = c/5$, and every class "
        "has $b = -3/5$. All five lines cross at $x = 0$. To the right the steepest rising line is "
        "on top, and to the left the steepest falling one. Only the two outer classes are "
        "predicted, and three are masked. Pairwise predicts all five."
    ),
)
def five_in_a_row() -> int:
    return 2


five_in_a_row.wrong_value(5, N_("Pairwise finds all five. Work out the one-vs-rest scores."))
five_in_a_row.wrong_value(4, N_("The middle class is masked, but it is not the only one."))
five_in_a_row.wrong_value(
    3, N_("Three is the number of classes that are masked. How many are left?")
)
