"""A published lab, recorded for the website and played there on a phone."""

import shutil

import pytest

from benchmarks.browser import PATIENCE
from course.cli import main
from course.locations import NOTEBOOKS
from course.site import pages

LESSON = "03_perceptron"


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    pytest.importorskip("myst_nb")
    root = tmp_path_factory.mktemp("recorded")
    (root / "lessons").mkdir()
    shutil.copy(NOTEBOOKS / f"{LESSON}.ipynb", root / "lessons")
    with pytest.MonkeyPatch.context() as patch:  # all that is slow, and not needed here
        patch.setattr(pages, "_reference", lambda: "# Reference")
        patch.setattr(pages, "_documents", list)
        patch.setattr("course.site.LANGUAGES", ("en",))
        patch.setattr("course.site.animations", lambda lessons, _: dict.fromkeys(lessons, {}))
        main(["site", "--lessons", str(root / "lessons"), "--out", str(root / "site")])
    return root / "site"


@pytest.fixture
def page(site, serve, chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
        page = playwright.chromium.launch(executable_path=chromium).new_page(**phone)
        page.set_default_timeout(1000 * PATIENCE)
        page.fetched = []
        page.on("request", lambda request: "/labs/" in request.url and page.fetched.append(request))
        page.goto(f"{serve(site)}notebooks/{LESSON}.html")
        page.wait_for_selector("html.settled", state="attached")
        yield page


def test_it_is_small_and_loads_on_demand_and_says_that_it_is_recorded(site, page, expect):
    assert 1e6 < sum(file.stat().st_size for file in site.glob("labs/*/*/*")) < 5e6
    figure = page.locator("#figure-perceptron-stepper-lab")
    figure.scroll_into_view_if_needed()
    expect(figure.locator("img:visible")).to_have_js_property("naturalWidth", 1200)
    assert len(page.fetched) == 1 and "recording" in figure.locator("figcaption").inner_text()


def test_the_prompts_can_be_followed(page, expect):
    lab = page.locator(".lab")
    readout, rate = lab.locator(".lab-readout"), lab.get_by_role("slider", name="Learning rate")
    lab.get_by_title("Back").tap()
    expect(readout).to_contain_text("(0, 0, 0) + (3, 1, 1)")  # the first sample is (3, 1)
    rate.press("Home")
    expect(readout).to_contain_text("(0, 0, 0) + (0.75, 0.25, 0.25)")
    lab.get_by_role("button", name="Reset").tap()
    lab.get_by_role("combobox").select_option("XOR")
    step = lab.get_by_role("textbox", name="Step")
    expect(lab.get_by_role("slider", name="Step")).to_have_attribute("max", "32")
    step.fill("30")
    step.press("Enter")
    expect(readout).to_contain_text("Step 30")
    lab.get_by_title("Play").tap()
    expect(readout).to_contain_text("No line separates them")
    expect(page.locator(".lab-note")).to_be_empty()

    rate.press("Home")  # which was not recorded for this step
    expect(page.locator(".lab-note")).to_contain_text("changed too")
    lab.get_by_role("button", name="Reset").tap()
    expect(step).to_have_value("2")
    sample = lab.get_by_label("Sample", exact=True).first
    sample.hover()
    page.mouse.down()
    box = sample.bounding_box()
    page.mouse.move(box["x"] + 45, box["y"] - 20, steps=4)
    page.mouse.up()
    expect(readout).to_contain_text("No line separates them")


def test_a_frame_that_cannot_be_loaded_changes_nothing_and_is_explained(page, expect):
    page.route("**/*.webp", lambda route: route.abort())
    page.locator(".lab").get_by_title("Back").tap()
    expect(page.locator(".lab-note")).to_contain_text("could not be loaded")
    expect(page.locator(".lab").get_by_role("textbox", name="Step")).to_have_value("2")
    page.unroute("**/*.webp")
    page.locator(".lab").get_by_title("Back").tap()
    expect(page.locator(".lab-readout")).to_contain_text("Step 1")
