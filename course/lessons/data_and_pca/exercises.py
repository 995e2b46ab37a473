"""Exercises of lesson 01: data and PCA."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from course.common.comparing import agree
from course.common.exercise import exercise
from course.lessons.data_and_pca.by_hand import projected_variance as projected_variance
from helpers.language import N_, _


@exercise(
    hint=N_("Add the three lengths and divide by how many there are."),
    working=N_("$(1 + 2 + 6) / 3 = 3$."),
)
def warm_up() -> float:
    return 3


warm_up.wrong_value(9, N_("That is the sum. The mean divides it by the number of petals."))
warm_up.wrong_value(2, N_("That is the middle value, the median. The mean uses all three lengths."))


def _tables(rng: np.random.Generator) -> Iterator[tuple]:
    for shape in [(4, 2), (6, 3), (9, 4)]:
        yield (rng.normal(5, 2, shape).round(1),)


@exercise(
    hint=N_("`X.mean(axis=0)` and `X.std(axis=0)` give one number for each column."),
    working=N_(
        "`axis=0` runs down the rows, so it gives the mean and the standard deviation of each "
        "feature. NumPy then applies them to every row."
    ),
    cases=_tables,
)
def standardise(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.std(axis=0)


@standardise.mistake(N_("You used one mean and one spread for the whole table. Add `axis=0`."))
def _whole_table(X: np.ndarray) -> np.ndarray:
    return (X - X.mean()) / X.std()


@standardise.mistake(N_("You divided by the variance. Divide by its square root."))
def _over_variance(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.var(axis=0)


@standardise.mistake(N_("Your standard deviation divides by N - 1. Here it divides by N."))
def _spread_over_n_minus_one(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


@standardise.mistake(N_("The spread is right, but the mean has not been subtracted."))
def _not_centred(X: np.ndarray) -> np.ndarray:
    return X / X.std(axis=0)


@standardise.mistake(N_("The columns are centred, but not yet divided by their spread."))
def _only_centred(X: np.ndarray) -> np.ndarray:
    return X - X.mean(axis=0)


@standardise.mistake(N_("Brackets are missing: subtract the mean first, and then divide."))
def _without_brackets(X: np.ndarray) -> np.ndarray:
    return X - X.mean(axis=0) / X.std(axis=0)


@exercise(
    hint=N_("Multiplying a column by 10 multiplies its variance by 100."),
    working=N_(
        "The variance of sepal width goes from 0.19 to 19, while the other three add up to 4.4. "
        "So the first component turns to column 1, sepal width, which is the feature that "
        "separates the species worst. The flowers are the same; only the unit has changed."
    ),
)
def change_of_unit() -> int:
    return 1


change_of_unit.wrong_value(
    2, N_("Petal length leads while all four are in centimetres. But PCA sees numbers, not units.")
)
change_of_unit.wrong_value(
    0, N_("Sepal length has the largest values in centimetres, but PCA looks at spread, not size.")
)


@exercise(
    hint=N_("Which direction has the larger variance? Along which one do the classes differ?"),
    working=N_(
        "The first component runs along the lanes, where the variance is about 100 against 1. "
        "Both classes spread over that direction in the same way, so the accuracy is that of a "
        "guess, about 0.5. PCA never sees the labels, and here it discards all that matters."
    ),
    tolerance=0.12,
)
def two_lanes() -> float:
    return 0.5


two_lanes.wrong_value(
    0.99, N_("The component keeps 99% of the variance, but variance is not the same as separation.")
)
two_lanes.wrong_value(
    0, N_("With two classes of equal size, even a guess is right half of the time.")
)


def _clouds(rng: np.random.Generator) -> Iterator[tuple]:
    # Spreads far apart let power iteration settle in few steps.
    for rows, spreads in [(8, [4.0, 1.0]), (20, [6, 2.5, 0.5]), (30, [8, 3, 1, 0.5])]:
        size = len(spreads)
        turn = np.linalg.qr(rng.normal(size=(size, size)))[0]
        yield (((rng.normal(size=(rows, size)) * spreads) @ turn + 5).round(1),)


def _fault_in_column(given: np.ndarray, wanted: np.ndarray) -> str:
    def matches(column: np.ndarray) -> bool:
        return any(agree(sign * column, wanted, 0.005) for sign in (1, -1))

    if matches(given):
        return ""
    if matches(given - given.mean()):
        return _("Its direction is right, but the samples were projected without being centred.")
    if matches(given * wanted.std() / given.std()):
        return _("Its direction is right, but that direction must have length 1.")
    return _("Its direction is off. Form S from the centred samples, or from what is left of them.")


def _judge_projections(given: ArrayLike, X: np.ndarray) -> str:
    """Accept either sign of each component."""
    given, wanted = np.asarray(given, dtype=float), power_pca.solution(X)
    if given.shape != wanted.shape:
        message = _("The result has shape {given}. One row a sample and two columns make {wanted}.")
        return message.format(given=given.shape, wanted=wanted.shape)
    if not np.isfinite(given).all():
        return _("The numbers are not finite. Divide the vector by its length at every step.")
    if agree(abs(given[:, ::-1]), abs(wanted), 0.005):
        return _("The columns are swapped. The one with the larger variance comes first.")
    with np.errstate(all="ignore"):  # a constant column has no spread to divide by
        first, second = map(_fault_in_column, given.T, wanted.T)
    if first:
        return _("Look at the first component. {fault}").format(fault=first)
    if agree(abs(given[:, 1]), abs(given[:, 0]), 0.005):
        return _("The second column repeats the first. Subtract what the first has kept.")
    return second and _("The first component is right; look at the second. {fault}").format(
        fault=second
    )


@exercise(
    hint=N_(
        "`np.linalg.norm(u)` is the length of `u`. With `t = centred @ u`, row $i$ of "
        "`np.outer(t, u)` is the part of sample $i$ that the component has kept."
    ),
    working=N_(
        "Each multiplication scales the part of the vector along an eigenvector by its eigenvalue, "
        "so the part with the largest eigenvalue soon outweighs the others. After the subtraction "
        "no variance is left in that direction, and the same loop finds the second component. "
        "Either sign of a component is right, so your picture may be a mirror image of ours."
    ),
    cases=_clouds,
    judge=_judge_projections,
)
def power_pca(X: np.ndarray) -> np.ndarray:
    rest = X - X.mean(axis=0)
    columns = []
    for _component in range(2):
        S = rest.T @ rest / len(X)
        u = np.ones(len(S))
        for _step in range(200):
            u = S @ u
            u = u / np.linalg.norm(u)
        t = rest @ u
        columns.append(t)
        rest = rest - np.outer(t, u)
    return np.column_stack(columns)


@power_pca.mistake(N_("The samples are not centred. Subtract their mean before you form S."))
def _about_the_origin(X: np.ndarray) -> np.ndarray:
    return power_pca.solution(np.vstack([X, -X]))[: len(X)]  # with its mirror image, X has mean 0


def _labelled_points(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[0.0, 0], [2, 0], [4, 4]]), np.array([*"aab"]), np.array([[1.0, 1], [4, 3]])
    for labels, size in [("babba", 2), ("cabcabcac", 2), ("abcddcbaab", 3)]:
        X, rows = rng.normal(size=(len(labels), size)), rng.normal(size=(60, size))
        yield X.round(2), np.array([*labels]), rows


def _class_means(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


@exercise(
    hint=N_(
        "`np.unique(y)` lists the classes, and `X[y == label]` holds the samples of one. Make a "
        "table of distances with a column for each class, and use `argmin`."
    ),
    working=N_(
        "The class means are the parameters, and computing them is all the learning. The points "
        "equally far from two means form the perpendicular bisector between them, so every "
        "boundary is straight. Lesson 02 gives each class a spread as well as a mean."
    ),
    cases=_labelled_points,
)
def nearest_mean(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    classes = np.unique(y)
    means = [X[y == label].mean(axis=0) for label in classes]
    distances = np.column_stack([np.linalg.norm(rows - mean, axis=1) for mean in means])
    return classes[distances.argmin(axis=1)]


@nearest_mean.mistake(N_("Those are the positions of the right classes. Return their labels."))
def _positions(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return cdist(rows, _class_means(X, y)).argmin(axis=1)


@nearest_mean.mistake(N_("You chose the farthest mean. Take the smallest distance."))
def _farthest(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.unique(y)[cdist(rows, _class_means(X, y)).argmax(axis=1)]


@nearest_mean.mistake(N_("You found the nearest sample. Measure to the mean of each class."))
def _nearest_sample(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return y[cdist(rows, X).argmin(axis=1)]


@nearest_mean.mistake(N_("The means are right. For the distance, square each difference."))
def _absolute_differences(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.unique(y)[cdist(rows, _class_means(X, y), "cityblock").argmin(axis=1)]


@nearest_mean.mistake(N_("A class mean has one number for each feature. Add `axis=0`."))
def _one_number_a_class(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return nearest_mean.solution(X.mean(axis=1, keepdims=True), y, rows)
