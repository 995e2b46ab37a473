"""The exercises of lesson 07 that are worked by hand, with any numbers."""

from math import ceil, log
from random import Random

from course.common.by_hand import Numbers, Worked, by_hand, signed
from helpers.language import N_


def _inputs(random: Random) -> Numbers:
    a, b = (signed(random, range(2, 6)) for _input in range(2))
    return {"a": a, "b": b, "dv": random.randint(2, 5)}


@by_hand(
    published={"a": 2, "b": 3, "dv": 2},
    draw=_inputs,
    formulas=("a = {.a}", "b = {.b}", "J = {.dv}v"),
    setting=N_(r"In a computation graph, $da$ stands for $\partial J/\partial a$."),
    hint=N_("Two edges leave $b$. Find the derivative on each, and then combine them."),
    working=N_(
        r"Forward: $u = {.u}$, $v = {.v}$, $J = {.J}$. Backward: $dv = {.dv}$, "
        r"$du = dv \cdot b = {.du}$ and $da = du = {.du}$. The input $b$ gets $du = {.du}$ through "
        r"the sum and $dv \cdot u = {.direct}$ through the product, so $db = {.db}$. To check, "
        r"$J = {.dv}(ab + b^2)$ has the derivatives ${.dv}b = {.du}$ and ${.dv}(a + 2b) = {.db}$."
    ),
    parts=("da", "db"),
    blanks=("$da$", "$db$"),
)
def two_paths(a: int, b: int, dv: int) -> Worked:
    u = a + b
    v = u * b
    J = dv * v
    du, direct = dv * b, dv * u
    db = du + direct
    mistakes = {
        N_("db has its share from the product. It also reaches J through u."): (du, direct),
        N_("db has its share from the sum. It also enters the product directly."): (du, du),
        N_("Multiply along a path, but add where two paths meet."): (du, du * direct),
        N_("The last box multiplies too, so dv is its factor, not 1."): (b, b + u),
        N_("The slope of a product in one factor is the other factor."): (direct, db),
    }
    return Worked((du, db), mistakes, locals(), a != b and db != 0)


@by_hand(
    published={"digits": 24},
    draw=lambda random: {"digits": random.randint(8, 120)},
    formulas=("{.digits}",),
    setting=N_(r"The sigmoid is computed as $1/(1 + e^{-z})$. Take $\ln 2 = 0.693$."),
    hint=N_(
        "Repeat the argument for 53 binary digits with {.digits}, and round up to a whole number."
    ),
    working=N_(
        r"The sum $1 + e^{-z}$ is rounded to 1 once $e^{-z} \le 2^{-{.digits}}$, that is for "
        r"$z \ge {.digits} \ln 2 = {.limit}$. So the first whole number is ${.first}$."
    ),
    afterword=N_("Real models reach such scores."),
    blanks=("$z$",),
)
def single_precision(digits: int) -> Worked:
    first, limit = ceil(digits * log(2)), round(digits * log(2), 1)
    mistakes = {
        N_("That is the limit for 53 binary digits."): 37,
        N_("Nearly: there the output is still just below 1. Round up."): first - 1,
        N_("That would hold for powers of 2. The sigmoid has a power of e."): digits,
    }
    if digits == 24:
        mistakes[N_("There exp(z) overflows. The sum 1 + exp(−z) is rounded to 1 much sooner.")] = (
            89
        )
    return Worked(first, mistakes, locals(), limit % 1 != 0)
