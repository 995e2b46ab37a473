"""The site's answer boxes in Chromium, side by side with the checker of the notebooks."""

from importlib import import_module
from itertools import permutations

import numpy as np
import pytest

from course.common.exercise import Exercise
from course.lessons.adaline_gd_vs_sgd.exercises import one_step
from course.lessons.data_and_pca.exercises import projected_variance, two_lanes
from course.lessons.perceptron.exercises import one_update
from course.locations import MATERIAL, PACKAGE
from course.site.answers import box
from helpers.language import LANGUAGES, use_language

ASK_FOR_VALUES = {
    f"{file.parent.name}.{name}": task
    for file in sorted(MATERIAL.glob("*/exercises.py"))
    for name, task in vars(import_module(f"course.lessons.{file.parent.name}.exercises")).items()
    if isinstance(task, Exercise) and not task.cases
}
NEEDS_A_MODEL = "from_one_unit_to_a_network.triangle"  # any network that works is right
SUBMIT = """answers => answers.map(answer => {
    document.querySelector("input").value = answer;
    document.querySelector("form").requestSubmit();
    return document.querySelector("output").textContent;
})"""


@pytest.fixture(scope="module")
def page(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


@pytest.fixture(params=LANGUAGES)
def language(request):
    use_language(request.param)
    yield
    use_language("en")


def verdicts(page, task, answers):
    page.set_content(box(task))
    page.add_script_tag(path=PACKAGE / "site/static/answers.js")
    return page.evaluate(SUBMIT, answers)


def attempts(task):
    """The solution and each mistake: as they are, rounded, reordered, and near the tolerance."""
    rng = np.random.default_rng(0)
    for known in task.solution, *(wrong for wrong, _ in task.mistakes):
        numbers = np.atleast_1d(known()).astype(float)
        yield from permutations(numbers)
        yield from (numbers.round(places) for places in range(8))
        for _ in range(8):
            yield [round(number, rng.integers(5)) for number in numbers]
            steps = rng.choice([0, 0, 0.9, -0.9, 1.1, -1.1, 3, 1e4], len(numbers))
            yield numbers + task.tolerance * steps
    if len(numbers) > 1:
        yield from (numbers[1:], [*numbers, 1])


@pytest.mark.parametrize("name", sorted(ASK_FOR_VALUES.keys() - {NEEDS_A_MODEL}))
def test_the_box_says_what_the_notebook_says(page, language, name):
    task = ASK_FOR_VALUES[name]
    answers = [[float(number) for number in attempt] for attempt in attempts(task)]
    feedback = [task.check(one if len(one) > 1 else one[0]) for one in answers]
    assert {"right", "wrong"} <= {one.verdict for one in feedback}
    in_the_box = verdicts(page, task, list(map(str, answers)))
    in_the_notebook = [repr(one).replace("`", "").replace("$", "") for one in feedback]
    compared = zip(answers, in_the_box, in_the_notebook, strict=True)
    assert [row for row in compared if row[1] != row[2]] == []


def test_an_answer_that_only_a_model_can_judge_has_no_box():
    assert box(ASK_FOR_VALUES[NEEDS_A_MODEL]) == ""


@pytest.mark.parametrize(
    ("task", "spellings"),
    [
        (projected_variance, ["8/3", " 8 / 3 ", "２．６７", "２。６７", "[[2.667]]", "V ≈ 2.67"]),
        (two_lanes, [".5", "50%", "５０％", "½", "5e-1", "+0.5", "accuracy: 0.5"]),
        (
            one_step,
            ["0.6 -0.2", "(0.6, −0.2)", "（０．６、ー０．２）", "3/5; - 1/5", "0.6 and -.2"],
        ),
        (one_step, ["w = 0.6, b = -0.2", "b=-0.2 W=0.6", "(b, w) = (-0.2, 0.6)", "b: -0.2, 0.6"]),
        (one_step, ["{'b': -0.2, 'w': 0.6}", "(array([0.6]), -0.2)", "0.6,-0.2,"]),
        (one_update, ["w₂ = -2, w_1 = ½, b = ½", "w = (0.5, -2), b = 0.5"]),
    ],
)
def test_an_answer_is_read_as_people_type_it(page, task, spellings):
    said = dict(zip(spellings, verdicts(page, task, spellings), strict=True))
    assert said == dict.fromkeys(spellings, "✔ That is right.")


def test_labels_count_for_more_than_an_order_that_would_be_accepted(page):
    assert verdicts(page, one_update, ["w1 = 0.5, w2 = 0.5, b = -2"])[0].startswith("✘")


def test_what_is_no_number_is_not_guessed_at_and_stays_text(page):
    typed = ["", "2,67", "2⅔", "2²", "3 - 1/3", "1/0", "2.6.7", "ln 2", "<img src=x onerror=1>x"]
    assert set(verdicts(page, projected_variance, typed)) == {
        "Type one number, such as -0.25 or 2/3."
    }
    assert not page.locator("img").count()
