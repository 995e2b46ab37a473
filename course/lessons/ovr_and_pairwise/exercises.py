"""Exercises on one-vs-rest and pairwise classification."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from course.common.exercise import exercise
from course.lessons.ovr_and_pairwise.by_hand import distances as distances
from course.lessons.ovr_and_pairwise.by_hand import letters as letters
from helpers import Adaline, Pairwise
from helpers.language import N_

Array = np.ndarray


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


def _clouds(rng: np.random.Generator) -> Iterator[tuple]:
    """Yield clouds that are stretched in different directions, so that many votes are tied."""
    for n_classes in (3, 4):
        y = np.arange(8 * n_classes) % n_classes
        centres, shapes = rng.normal(size=(n_classes, 2)), rng.normal(size=(n_classes, 2, 2))
        X = centres[y] + np.einsum("ij,ijk->ik", rng.normal(size=(len(y), 2)), shapes[y])
        yield X, y, rng.uniform(-3, 3, size=(200, 2))


@exercise(
    hint=N_(
        "Keep two arrays of shape `(len(X_new), K)`: the votes, and the sums of scores. For a "
        "pair, the rows are `(y == j) | (y == k)`. At the end, set the sums of all but the "
        "classes with most votes to `-np.inf`."
    ),
    working=N_(
        "Each pair is trained on its own rows, and then scores every new row. The sums are "
        "compared only among the classes with most votes, and `argmax` takes the first of equals."
    ),
    cases=_clouds,
)
def pairwise_predict(X: Array, y: Array, X_new: Array) -> Array:
    votes, sums = np.zeros((2, len(X_new), y.max() + 1))
    for j, k in combinations(range(y.max() + 1), 2):
        rows = (y == j) | (y == k)
        z = Adaline().fit(X[rows], y[rows]).decision_function(X_new)
        votes[:, j] += z <= 0
        votes[:, k] += z > 0
        sums[:, j] -= z
        sums[:, k] += z
    leaders = votes == votes.max(axis=1, keepdims=True)
    return np.where(leaders, sums, -np.inf).argmax(axis=1)


def _standings(X: Array, y: Array, X_new: Array) -> Array:
    """Return, for each new row, the score of each class against each other."""
    model = Pairwise(Adaline()).fit(X, y)
    table = np.zeros((len(X_new), y.max() + 1, y.max() + 1))
    for (j, k), z in zip(model.pairs_, model.binary_scores(X_new).T, strict=True):
        table[:, k, j], table[:, j, k] = z, -z
    return table


@pairwise_predict.mistake(
    N_("The votes are right, but a tie goes to the first class. Use the sums.")
)
def _no_tie_rule(X: Array, y: Array, X_new: Array) -> Array:
    return (_standings(X, y, X_new) > 0).sum(axis=2).argmax(axis=1)


@pairwise_predict.mistake(N_("The sums decide everywhere. They should only settle a tied vote."))
def _sums_alone(X: Array, y: Array, X_new: Array) -> Array:
    return _standings(X, y, X_new).sum(axis=2).argmax(axis=1)


@pairwise_predict.mistake(
    N_("The sign is flipped: a positive score is a vote for the second class.")
)
def _losers(X: Array, y: Array, X_new: Array) -> Array:
    table = -_standings(X, y, X_new)
    return ((table > 0).sum(axis=2) + np.tanh(table.sum(axis=2) / 100) / 3).argmax(axis=1)


@exercise(
    hint=N_(
        "Keep an array `champion` with a class for each new row. In round `k`, loop over the "
        "classes `j` before it, and update only the rows where `champion == j`."
    ),
    working=N_(
        "A class that wins all its matches is never knocked out, so it wins here too, after only "
        "$K - 1$ matches. With three classes the rules differ only in the tied triangle, which "
        "now goes whole to the last class: it beats whichever class won the first match."
    ),
    cases=_clouds,
)
def knock_out(X: Array, y: Array, X_new: Array) -> Array:
    champion = np.zeros(len(X_new), dtype=int)
    for k in range(1, y.max() + 1):
        for j in range(k):
            rows = (y == j) | (y == k)
            z = Adaline().fit(X[rows], y[rows]).decision_function(X_new)
            champion[(champion == j) & (z > 0)] = k
    return champion


@knock_out.mistake(N_("That is the vote. Here a class that loses once is out."))
def _votes_again(X: Array, y: Array, X_new: Array) -> Array:
    return pairwise_predict.solution(X, y, X_new)


@knock_out.mistake(N_("Each class meets the one before it. It should meet that row's champion."))
def _neighbours(X: Array, y: Array, X_new: Array) -> Array:
    wins = np.diagonal(_standings(X, y, X_new), -1, 1, 2) > 0
    return (wins * np.arange(1, y.max() + 1)).max(axis=1)
