"""The website in Chromium, served from a sub-folder as GitHub Pages serves it.

One lesson is built and checked. With COURSE_SITE=DIR, every page of that built site is checked.
"""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from benchmarks.browser import PATIENCE, find_chromium
from course.cli import main
from course.locations import NOTEBOOKS
from course.site import pages

LESSON = "06_logistic_regression"
PAGE = f"notebooks/{LESSON}.html"
GIVEN = os.getenv("COURSE_SITE")
PAGES = (
    sorted(
        file.relative_to(GIVEN).as_posix()
        for file in Path(GIVEN).rglob("*.html")
        if "_static" not in file.parts
    )
    if GIVEN
    else ["index.html", f"ja/{PAGE}"]
)
DESKTOP, PHONE = {"width": 1366, "height": 900}, {"width": 360, "height": 740}
OPEN_EVERYTHING = """async () => {
    await window.MathJax?.startup.promise;
    document.querySelectorAll("article details").forEach(fold => fold.open = true);
    await Promise.allSettled([...document.images].map(image => {
        image.loading = "eager";
        return image.decode();
    }));
    await document.fonts.ready;
}"""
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
    return [
        ...tex.map(text => `raw markup: ${text}`),
        ...errors.map(error => `math error: ${error.textContent}`),
        ...pictures.map(image => `no picture or no alt text: ${image.src}`),
        ...wide.map(part => `cut off: ${part.outerHTML.slice(0, 80)}`),
        ...document.documentElement.scrollWidth > edge ? ["the page scrolls sideways"] : [],
    ];
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def browser(address):  # the site first: building it needs the event loop that Playwright takes
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if not find_chromium():
        required = os.getenv("CI") == "true" and os.getenv("COURSE_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("needs playwright, and chromium on PATH")
    root = tmp_path_factory.mktemp("website")
    if GIVEN:
        shutil.copytree(GIVEN, root / "course")
    else:
        pytest.importorskip("myst_nb")
        shutil.copytree(
            NOTEBOOKS,
            root / "lessons",
            ignore=lambda _, names: set(names) - {"ja", f"{LESSON}.ipynb"},
        )
        with pytest.MonkeyPatch.context() as patch:  # half of the build; see tests/course/
            patch.setattr(pages, "_reference", lambda: "# Reference")
            patch.setattr(pages, "_documents", list)
            main(["site", "--lessons", str(root / "lessons"), "--out", str(root / "course")])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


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


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_on_a_desktop_and_on_a_phone(page, address, name):
    page.goto(address + name)
    page.evaluate(OPEN_EVERYTHING)
    assert page.locator("article mjx-container").count() == page.locator("article .math").count()
    for screen in DESKTOP, PHONE:
        page.set_viewport_size(screen)
        assert page.evaluate(FAULTS) == [], screen


@pytest.mark.parametrize(
    ("edition", "query", "found"),
    [
        ("", "sigmoids", True),
        ("ja/", "勾配", True),
        ("ja/", "ロジスティック回帰 確率", True),
        ("ja/", "勾配 天気予報士", False),
    ],
)
def test_search(page, address, edition, query, found):
    page.goto(f"{address}{edition}search.html?q={query}")
    page.wait_for_function("Search.title && !Search.dots.isConnected")  # the search has ended
    assert bool(page.locator(f"ul.search a[href*='{PAGE}']").count()) == found
    if found:
        assert "\\" not in page.locator("ul.search .context").first.text_content()


def test_a_phone_reaches_the_menu_and_the_other_language(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address + "gallery.html")
    page.get_by_role("link", name="日本語").click()
    page.wait_for_url(address + "ja/gallery.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-links a[href='{PAGE}']").click()
    page.wait_for_url(f"{address}ja/{PAGE}", wait_until="commit")
