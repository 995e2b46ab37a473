import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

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


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def serve():
    """Serve a folder on localhost, and return its address."""
    servers = []

    def start(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
        Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}/"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
