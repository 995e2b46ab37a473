"""Exercises of lesson 02: Gaussian naive Bayes."""

from collections.abc import Iterator

import numpy as np

from course.common.exercise import exercise
from course.lessons.gaussian_naive_bayes.by_hand import copied_feature, rainy_day
from course.lessons.gaussian_naive_bayes.whole_models import laplace_scores, quadratic_bayes
from helpers.language import N_

__all__ = [
    "copied_feature",
    "fit_normal",
    "laplace_scores",
    "log_joint",
    "quadratic_bayes",
    "rainy_day",
]


def _measurements(rng: np.random.Generator) -> Iterator[tuple]:
    for size in (3, 5, 20):
        yield (rng.normal(5, 2, size).round(1),)


@exercise(
    hint=N_("Compute the mean first. The variance is the mean of the squared distances from it."),
    working=N_("These are the two boxed results of the derivation, as they stand."),
    cases=_measurements,
    parts=(N_("the mean"), N_("the variance")),
)
def fit_normal(x: np.ndarray) -> tuple[float, float]:
    mean = x.sum() / len(x)
    variance = ((x - mean) ** 2).sum() / len(x)
    return mean, variance


@fit_normal.mistake(N_("You divided by N - 1. The maximum of the likelihood divides by N."))
def _unbiased(x: np.ndarray) -> tuple[float, float]:
    return x.mean(), x.var(ddof=1)


@fit_normal.mistake(N_("That is the standard deviation. Return its square, the variance."))
def _standard_deviation(x: np.ndarray) -> tuple[float, float]:
    return x.mean(), x.std()


@fit_normal.mistake(N_("That is the sum of the squared distances. The variance is their mean."))
def _sum_for_mean(x: np.ndarray) -> tuple[float, float]:
    return x.mean(), len(x) * x.var()


@fit_normal.mistake(N_("Subtract the mean from each value before you square it."))
def _uncentred(x: np.ndarray) -> tuple[float, float]:
    return x.mean(), np.mean(x**2)


def _samples_and_classes(rng: np.random.Generator) -> Iterator[tuple]:
    for size in (2, 4, 2000):  # a product of 2000 densities underflows
        yield (
            rng.normal(size=size).round(1),
            rng.uniform(0.1, 0.9, 1).round(2).item(),
            rng.normal(size=size).round(1),
            rng.uniform(0.5, 2, size).round(1),
        )


@exercise(
    hint=N_("Take the logarithm of each density on paper first, so that `np.exp` is never called."),
    working=N_(
        "Each feature adds the logarithm of its normal density, and the prior adds its logarithm "
        "once. No density is ever formed, so nothing can underflow."
    ),
    cases=_samples_and_classes,
)
def log_joint(x: np.ndarray, prior: float, means: np.ndarray, variances: np.ndarray) -> float:
    log_densities = -np.log(2 * np.pi * variances) / 2 - (x - means) ** 2 / (2 * variances)
    return np.log(prior) + log_densities.sum()


@log_joint.mistake(N_("The prior is missing. Add its logarithm, once."))
def _no_prior(x: np.ndarray, prior: float, means: np.ndarray, variances: np.ndarray) -> float:
    return log_joint.solution(x, 1, means, variances)


@log_joint.mistake(N_("You added the prior itself. Add its logarithm."))
def _raw_prior(x: np.ndarray, prior: float, means: np.ndarray, variances: np.ndarray) -> float:
    return prior + log_joint.solution(x, 1, means, variances)


@log_joint.mistake(N_("The term ln(2πσ²)/2 is missing. Without it, wide classes win too often."))
def _no_height(x: np.ndarray, prior: float, means: np.ndarray, variances: np.ndarray) -> float:
    return np.log(prior) - np.sum((x - means) ** 2 / (2 * variances))


@log_joint.mistake(N_("You used `variances` as if it held σ. It holds σ², whose square root is σ."))
def _squared_twice(x: np.ndarray, prior: float, means: np.ndarray, variances: np.ndarray) -> float:
    return log_joint.solution(x, prior, means, variances**2)


@log_joint.mistake(
    N_("With 2000 features your product underflows to 0. Add logarithms instead of multiplying.")
)
def _underflow(x: np.ndarray, prior: float, means: np.ndarray, variances: np.ndarray) -> float:
    return np.log(np.exp(log_joint.solution(x, prior, means, variances)))
