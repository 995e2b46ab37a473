"""The website in Chromium, served from a sub-folder as GitHub Pages serves it.

A few lessons are built. With COURSE_SITE=DIR, every page of that built site is checked.
"""

import os
import shutil
from pathlib import Path

import pytest

from benchmarks.browser import PATIENCE
from course.cli import main
from course.locations import NOTEBOOKS
from course.site import pages

LESSON = "06_logistic_regression"
BUILT = (LESSON, "00_glossary", "01_data_and_pca", "08_softmax_regression", "09_ovr_and_pairwise")
PAGE = f"notebooks/{LESSON}.html"
GIVEN = os.getenv("COURSE_SITE")
PAGES = (
    sorted(
        file.relative_to(GIVEN).as_posix()
        for file in Path(GIVEN).rglob("*.html")
        if "_static" not in file.parts
    )
    if GIVEN
    else ["index.html", "run.html", f"ja/{PAGE}"]
)
DESKTOP, PHONE = {"width": 1366, "height": 900}, {"width": 360, "height": 740}
OPEN_EVERYTHING = """async () => {
    document.querySelectorAll("article details").forEach(fold => fold.open = true);
    await Promise.allSettled([...document.images].map(image => {
        image.loading = "eager";
        return image.decode();
    }));
    await document.fonts.ready;
}"""
DRAWN = "async () => { for (const frame of [1, 2, 3]) await new Promise(requestAnimationFrame); }"
FAULTS = r"""() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const prose = document.querySelector("main").cloneNode(true);
    const verbatim = "pre, code, script, style, mjx-container, .sig, .field-list strong";
    all(verbatim, prose).forEach(part => part.remove());
    const tex = prose.textContent.match(/.{0,30}(\$|\\[a-zA-Z([]|\*\*).{0,30}/g) ?? [];
    const errors = all("mjx-merror, mjx-assistive-mml [mathcolor=red]");
    const pictures = all("article img").filter(image => !image.naturalWidth || !image.alt);
    const edge = document.documentElement.clientWidth;
    const scrolls = part => part.tagName !== "ARTICLE"
        && (getComputedStyle(part).overflowX === "auto" || scrolls(part.parentElement));
    const wide = all("article :is(mjx-math, table, pre, img, code, a)").filter(
        part => part.getBoundingClientRect().right > edge && !scrolls(part));
    const hidden = all("article div.math mjx-container").filter(
        formula => formula.scrollWidth > formula.clientWidth + 1);
    return [
        ...hidden.map(formula => `does not fit: ${formula.textContent}`),
        ...tex.map(text => `raw markup: ${text}`),
        ...errors.map(error => `math error: ${error.textContent}`),
        ...pictures.map(image => `no picture or no alt text: ${image.src}`),
        ...wide.map(part => `cut off: ${part.outerHTML.slice(0, 80)}`),
        ...document.documentElement.scrollWidth > edge ? ["the page scrolls sideways"] : [],
    ];
}"""


@pytest.fixture(scope="module")
def browser(
    address, chromium
):  # the site first: building it needs the event loop that Playwright takes
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def address(chromium, serve, tmp_path_factory):
    root = tmp_path_factory.mktemp("website")
    if GIVEN:
        shutil.copytree(GIVEN, root / "course")
    else:
        pytest.importorskip("myst_nb")
        shutil.copytree(
            NOTEBOOKS,
            root / "lessons",
            ignore=lambda _, names: set(names) - {"ja", *(f"{name}.ipynb" for name in BUILT)},
        )
        with pytest.MonkeyPatch.context() as patch:  # half of the build; see tests/course/
            patch.setattr(pages, "_reference", lambda: "# Reference")
            patch.setattr(pages, "_documents", list)
            for slow in "course.site.animations", "course.site.recordings":
                patch.setattr(slow, lambda lessons, *_: dict.fromkeys(lessons, {}))
            main(["site", "--lessons", str(root / "lessons"), "--out", str(root / "course")])
    return serve(root) + "course/"


@pytest.fixture
def page(browser, address):
    """A page that must ask for nothing outside the site or missing from it, and never throw."""
    page, faults = browser.new_page(viewport=DESKTOP), []
    page.set_default_timeout(PATIENCE * 1000)

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith(address), refuse)
    page.on("response", lambda reply: reply.status < 400 or faults.append(f"missing: {reply.url}"))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    page.close()
    assert not faults


def settle(page):
    page.wait_for_selector("html.settled", state="attached")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_on_a_desktop_and_on_a_phone(page, address, name):
    page.goto(address + name)
    settle(page)
    page.evaluate(OPEN_EVERYTHING)
    assert page.locator("article mjx-container").count() == page.locator("article .math").count()
    for screen in DESKTOP, PHONE:
        page.set_viewport_size(screen)
        page.evaluate(DRAWN)
        assert page.evaluate(FAULTS) == [], screen


def on_screen(part):
    return part.evaluate("""part => {
        const { left, top, height } = part.getClientRects()[0];
        return part.contains(document.elementFromPoint(left + 3, top + height / 2));
    }""")


@pytest.mark.parametrize(
    ("edition", "query", "lesson", "word"),
    [
        ("", "eigenvalue", "01", "eigenv"),
        ("", "one-vs-rest", "09", "one-vs-rest"),
        ("", "One vs all", "09", "one-vs-rest"),
        ("", "sigmoids", "06", "sigmoid"),
        ("", "regularization", "06", "penalt"),
        ("", "固有値", "01", "eigenv"),
        ("ja/", "固有値", "01", "固有"),
        ("ja/", "学習率", "", "学習係数"),
        ("ja/", "ソフトマックス関数", "08", "ソフトマックス関数"),
        ("ja/", "ＳＩＧＭＯＩＤ", "06", "シグモイド関数"),
        ("ja/", "ロジスティック回帰\u3000確率", "06", "ロジスティック回帰"),
    ],
)
def test_search_leads_to_the_word_in_its_lesson(page, address, edition, query, lesson, word):
    page.set_viewport_size(PHONE)
    page.goto(f"{address}{edition}search.html?q={query}")
    assert r"\(" not in page.locator("#found").text_content()
    page.locator("#found a").first.click()
    page.wait_for_url(f"**/notebooks/{lesson}*")
    settle(page)
    marked = page.locator("section:target mark").first
    assert word in marked.text_content().lower()
    assert on_screen(marked)


@pytest.mark.parametrize("query", ["勾配 天気予報士", "<img src=x>(", "[\\q"])
def test_a_search_in_vain_says_so(page, address, query):
    page.goto(f"{address}ja/search.html?q={query}")
    assert page.locator("#nothing-found").is_visible()
    assert page.locator("article input[name=q]").input_value() == query
    assert not page.locator("#found *").count()


def test_the_other_language_keeps_the_query(page, address):
    page.goto(address + "index.html")
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type("sigmoid\n")
    page.wait_for_url(address + "search.html?q=sigmoid")
    page.get_by_role("link", name="日本語").click()
    page.wait_for_url(address + "ja/search.html?q=sigmoid")
    assert "ロジスティック回帰" in page.locator("#found h2").first.text_content()


def test_the_drawer_closes_on_a_section_and_the_other_language_keeps_it(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address + PAGE)
    settle(page)
    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Exercises", exact=True).click()
    page.wait_for_selector("dialog[open]", state="detached")
    page.evaluate(DRAWN)
    assert on_screen(page.locator("#exercises > h2"))
    switch = page.get_by_role("link", name="日本語").bounding_box()
    page.mouse.click(switch["x"] + 5, switch["y"] + 5)  # without scrolling to it
    page.wait_for_url(f"{address}ja/{PAGE}#*")
    settle(page)
    assert on_screen(page.locator("h2", has_text="演習"))


def test_an_exercise_is_answered_by_keyboard_or_leads_to_the_notebook(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address + PAGE)
    form = page.locator(".cell", has_text="exercises.rescaled.check").locator("form")
    form.get_by_label("Your answer").fill("-1/2, 2")
    page.keyboard.press("Enter")
    assert form.get_by_role("status").text_content() == "✔ That is right."
    code = page.locator(".cell", has_text="exercises.gradient.check")
    assert "asks for code" in code.text_content()
    code.get_by_role("link", name="How to run it").click()
    with page.expect_download() as wheel:
        page.locator("article a[download]").click()
    assert f"--from {wheel.value.suggested_filename} " in page.locator("article").text_content()


def test_a_phone_reaches_the_menu_and_the_other_language(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address + "gallery.html")
    page.get_by_role("link", name="日本語").click()
    page.wait_for_url(address + "ja/gallery.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-links a[href='{PAGE}']").click()
    page.wait_for_url(f"{address}ja/{PAGE}", wait_until="commit")
