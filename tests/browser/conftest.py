import os

import pytest

from benchmarks.browser import PATIENCE, find_chromium


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        required = os.getenv("CI") == "true" and os.getenv("COURSE_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("needs playwright, and chromium on PATH")
    return find_chromium()


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    expect.set_options(timeout=1000 * PATIENCE)
    return expect
