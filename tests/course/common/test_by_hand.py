"""Drawn numbers are fair and varied, and their answers agree with an independent source."""

import re
from functools import cache
from itertools import combinations, islice

import mpmath
import numpy as np
import pytest
import sympy as sp
from matplotlib.path import Path as Polygon
from scipy.optimize import minimize
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB

from course.common.by_hand import Worked, by_hand
from course.common.statements import statement
from course.locations import NOTEBOOKS
from course.notebook import lessons_in
from course.worksheets.papers import has_questions, questions
from helpers import Adaline, Perceptron, SoftmaxRegression
from helpers.language import LANGUAGES, _, use_language

LESSONS = lessons_in(NOTEBOOKS)
TASKS = {
    f"{task.recipe.name}_{lesson.name[:2]}": task
    for lesson in filter(has_questions, LESSONS)
    for task in questions(lesson)
}
each_task = pytest.mark.parametrize("name", TASKS)


@cache
def drawn(name):
    return list(islice(TASKS[name].draws("test"), 80))


@pytest.fixture(params=LANGUAGES)
def language(request):
    use_language(request.param)
    yield request.param
    use_language("en")


# One source for each exercise, named after it. Each takes the numbers, and returns the answer.


def projected_variance_01(points, u):
    return u @ np.cov(points, rowvar=False, bias=True) @ u


def rainy_day_02(days, yes, no):
    X = np.vstack([np.arange(n)[:, None] < row for n, row in zip(days, (yes, no), strict=True)])
    return BernoulliNB(alpha=1e-12).fit(X, np.repeat([1, 0], days)).predict_proba([[1] * 4])[0, 1]


def copied_feature_02(posterior, copies):
    share, days = posterior.as_integer_ratio()
    X = np.tile(np.r_[np.arange(days) < share, np.arange(days) >= share][:, None], copies)
    model = BernoulliNB(alpha=1e-12).fit(X, np.repeat([1, 0], days))
    return model.predict_proba([[1] * copies])[0, 1]


def one_update_03(w, b, rate, x, y):
    model = Perceptron(rate, epochs=1, order="cyclic", init=[*w, b], record="steps")
    history = model.fit([x, [0, 0]], [y, -y]).history_
    return [*history.weights[1], history.bias[1]]


def tiny_rate_03(updates, w_1, rate):
    # Perpendicular samples, of which each is a mistake once.
    X = np.column_stack([np.eye(updates)[0] * w_1, 2 * np.eye(updates)])
    y = np.resize([1, -1], updates)
    one, tiny = (Perceptron(eta, order="cyclic").fit(X, y) for eta in (1.0, rate))
    assert (one.n_updates_, one.coef_[0, 0]) == (updates, w_1)
    return [tiny.n_updates_, tiny.coef_[0, 0]]


def bound_by_hand_04(positive, negative):
    signed = np.array([[positive, 1], [-negative, -1]])
    right = {"type": "ineq", "fun": lambda w: signed @ w - 1}
    shortest = minimize(lambda w: w @ w, [0, 0], constraints=right, tol=1e-10)
    return (signed**2).sum(axis=1).max() * shortest.fun


def one_step_05(x, w, b, rate):
    W, B = sp.symbols("w b")
    loss = ((W * x[0] + B + 1) ** 2 + (W * x[1] + B - 1) ** 2) / 4
    return [(p - rate * loss.diff(p)).subs({W: w, B: b}) for p in (W, B)]


def stable_limit_05(factor):
    def miss_after_a_step(rate):
        model = Adaline(rate, epochs=1, init=0.0).fit([[-factor], [factor]], [-1, 1])
        return 1 - factor * model.coef_[0, 0]

    # The miss is 1 at the start and falls in proportion to the rate. At the limit it is -1.
    return 0.001 * 2 / (1 - miss_after_a_step(0.001))


def one_sample_06(w, b, x, y):
    W = sp.Symbol("w")
    o = 1 / (1 + sp.exp(-W * x - b))
    loss = -y * sp.log(o) - (1 - y) * sp.log(1 - o)
    return [part.subs(W, w) for part in (o, loss, loss.diff(W))]


def rescaled_06(w, b, factor):
    x = (np.array([-1, 1]) - b) / w
    p = 1 / (1 + np.exp(-w * x - b))  # as sample weights, these make (w, b) the best fit to x
    model = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12)
    model.fit(np.c_[factor * np.tile(x, 2)], [1, 1, 0, 0], sample_weight=np.r_[p, 1 - p])
    return model.coef_[0, 0], model.intercept_[0]


def two_paths_07(a, b, dv):
    A, B = sp.symbols("a b")
    return [sp.diff(dv * (A + B) * B, p).subs({A: a, B: b}) for p in (A, B)]


def single_precision_07(digits):
    with mpmath.workprec(digits):
        return next(z for z in range(200) if 1 / (1 + mpmath.exp(-z)) == 1)


def three_errors_08(powers, true):
    z = sp.symbols("z:3")
    loss = -sp.log(sp.exp(z[true - 1]) / sum(map(sp.exp, z)))
    return [loss.diff(one).subs(dict(zip(z, np.log(powers), strict=True))) for one in z]


def weight_sum_08(start, classes):
    X = np.random.default_rng(0).normal(size=(20, 2))
    return SoftmaxRegression(1.0, 100, init=start).fit(X, np.arange(20) % classes).coef_[:, 0].sum()


def distances_09(W, b, x):
    def distance(w, bias):
        on_line = np.linalg.lstsq([w], [-bias - np.dot(w, x)])[0]  # the shortest way there
        return -np.sign(on_line @ w) * np.linalg.norm(on_line)

    return list(map(distance, W, b))


def letters_09(samples, classes):
    y, pairs = np.repeat(range(classes), samples), list(combinations(range(classes), 2))
    return len(pairs), np.isin(y, pairs[-1]).sum()


def line_by_hand_10(means, variance, prior):
    X = np.add.outer(means, [-(variance**0.5), variance**0.5]).reshape(-1, 1)
    model = LinearDiscriminantAnalysis("lsqr", priors=[1 - prior, prior]).fit(X, [0, 0, 1, 1])
    return model.coef_[0, 0], model.intercept_[0]


def rare_spam_12(recall, false_rate, percent):
    shares = np.repeat([percent, 100 - percent], 2) * np.array(
        [recall, 1 - recall, false_rate, 1 - false_rate]
    )
    scores = metrics.accuracy_score, metrics.precision_score, metrics.f1_score
    return [score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=shares) for score in scores]


def area_by_hand_12(spam, good):
    y, o = [1] * len(spam) + [0] * len(good), np.r_[spam, good]
    return [metrics.roc_auc_score(y, outputs) for outputs in (o, o**2, 1 - o)]


def one_sample_13(w, b, x):
    z = np.dot(w, x) + b
    hinge = 2 * metrics.hinge_loss([-1, 1], [z, 9])  # the second sample has no loss
    return abs(distances_09([w], [b], x)[0]), hinge, max(0, z)


def one_unit_back_14(x, h, v, dz):
    H, U, *w = sp.symbols("h u w:2")
    loss = sum(error * weight * H for error, weight in zip(dz, v, strict=True))
    in_u = loss.subs(H, sp.tanh(U))
    in_w = in_u.subs(U, w[0] * x[0] + w[1] * x[1] + np.arctanh(h))
    dw = [in_w.diff(one).subs(dict.fromkeys(w, 0)) for one in w]
    return loss.diff(H), in_u.diff(U).subs(U, np.arctanh(h)), *dw


@pytest.mark.parametrize("name", [name for name in TASKS if name != "triangle_14"])
def test_the_answer_is_that_of_an_independent_source(name):
    for task in [TASKS[name], *drawn(name)]:
        wanted = np.array(globals()[name](**task.numbers), dtype=float)
        assert np.array(task.solution()) == pytest.approx(wanted, abs=1e-5), task.numbers


def test_the_network_is_positive_just_inside_its_triangle():
    X = np.random.default_rng(0).uniform(-6, 6, size=(5000, 2))
    for task, other in zip(drawn("triangle_14"), drawn("triangle_14")[1:], strict=False):
        corners = np.array(re.findall(r"\$\((-?\d), (-?\d)\)\$", task.statement()), dtype=int)
        W, b, v, c = task.solution()
        assert np.array_equal(np.sign(X @ W.T + b) @ v + c > 0, Polygon(corners).contains_points(X))
        assert task.check((3 * W, 3 * b, v, c)).verdict == "right"
        assert task.check(other.solution()).verdict == "wrong"


def test_every_lesson_with_exercises_has_one_by_hand():
    assert all(has_questions(one) for one in LESSONS if (one.material / "exercises.py").is_file())


@each_task
def test_eighty_draws_differ_and_each_mistake_is_told_apart(name):
    assert len({task.statement() for task in [TASKS[name], *drawn(name)]}) == 81
    assert len({str(task.solution()) for task in drawn(name)}) >= 10
    for task in drawn(name):
        assert task.check(task.solution()).verdict == "right"
        for wrong, message in task.mistakes:
            assert task.check(wrong()).message == message


@each_task
def test_every_text_is_filled_in(name, language):
    for task in [TASKS[name], *drawn(name)[:10]]:
        messages = [_(message) for _wrong, message in task.mistakes]
        texts = [task.statement(), *task.folds(), *messages]
        assert not re.search(r"\{\.|nan|np\.|\d\.\d{6}|[-+] -", "\n".join(texts))
        assert "cell" not in texts[0] and "セル" not in texts[0]
        assert all(bool(re.search("[ぁ-ん]", text)) == (language == "ja") for text in texts)


def test_another_is_the_same_tomorrow_and_shows_what_it_asks():
    published = TASKS["two_paths_07"]
    assert "exercises.two_paths.another(1).check(...)" in published.check(...)._repr_markdown_()
    task = published.another(1)
    assert task.numbers == {"a": -4, "b": -2, "dv": 4} != published.another(2).numbers
    page = task.check(published.solution())._repr_markdown_()
    assert f"$a = {task.numbers['a']}$" in page and "✘" in page
    assert f"$db = {task.solution()[1]}$" in page
    assert published.solution() == (6, 16)


def test_an_answer_in_place_of_the_number_is_explained():
    with pytest.raises(TypeError, match="whole number"):
        TASKS["two_paths_07"].another((6, 16))


def test_a_statement_that_has_lost_a_number_is_refused():
    with pytest.raises(ValueError, match="a = 9"):
        statement("computation_graphs", "two_paths", {"a = 9": "a = 1"})


def doubling(choices):
    @by_hand(
        published={"x": 5},
        draw=lambda random: {"x": random.choice(choices)},
        formulas=(),
        hint="",
        working="",
    )
    def double(x):
        return Worked(2 * x, {"Squared.": x**2, "Added 3.": x + 3}, locals(), x != 7)

    double.recipe.work.__module__ = "course.lessons.topic.by_hand"
    return double


def test_unfair_numbers_are_never_drawn_and_fair_ones_come_again_only_in_turn():
    draws = doubling([0, 1, 2, 3, 4, 5, 6, 7, 2.0001]).draws("")
    for _round in range(2):
        assert sorted(task.numbers["x"] for task in islice(draws, 3)) == [1, 4, 6]
    with pytest.raises(ValueError, match="no fair numbers"):
        doubling([2, 3]).another()
