"""Exercises of lesson 01: data and PCA."""

from collections.abc import Iterator

import numpy as np

from course.common.exercise import exercise
from helpers.language import N_


@exercise(
    hint=N_("Add the three lengths and divide by how many there are."),
    working=N_("$(1 + 2 + 6) / 3 = 3$."),
)
def warm_up() -> float:
    return 3


warm_up.wrong_value(9, N_("That is the sum. The mean divides it by the number of petals."))
warm_up.wrong_value(2, N_("That is the middle value, the median. The mean uses all three lengths."))


POINTS = np.array([[6, 3], [2, 1], [4, 2]])
DIRECTION = np.array([0.6, 0.8])


@exercise(
    hint=N_("Subtract the mean point first. Then take three dot products and average the squares."),
    working=N_(
        "The mean is $(4, 2)$, so the centred points are $(2, 1)$, $(-2, -1)$ and $(0, 0)$. "
        "Their projections are $2$, $-2$ and $0$, and the variance is $(4 + 4 + 0) / 3 = 2.67$."
    ),
    tolerance=0.01,
)
def projected_variance() -> float:
    return np.var(POINTS @ DIRECTION)


projected_variance.wrong_value(
    np.var(POINTS @ DIRECTION, ddof=1),
    N_("You divided by N - 1. This lesson's variance divides by N."),
)
projected_variance.wrong_value(
    len(POINTS) * np.var(POINTS @ DIRECTION),
    N_("That is the sum of the squares. The variance is their mean."),
)
projected_variance.wrong_value(
    np.mean((POINTS @ DIRECTION) ** 2),
    N_("The points are not centred yet. Subtract their mean first."),
)
projected_variance.wrong_value(
    np.std(POINTS @ DIRECTION), N_("That is the standard deviation. The variance is its square.")
)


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
