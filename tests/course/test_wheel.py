"""The course as a wheel: read-only, away from the checkout, under a locale without Japanese."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import psutil
import pytest

from course.locations import NOTEBOOKS, ROOT
from helpers.datasets import DATA

pytestmark = pytest.mark.skipif(
    not shutil.which("uv") or sys.platform != "linux", reason="needs uv and Linux's locales"
)
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("wheel") / "山田 さん"
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", home, ROOT], check=True)
    ZipFile(next(home.glob("*.whl"))).extractall(home / "site")
    subprocess.run(["chmod", "-R", "a-w", home / "site"], check=True)
    yield home
    subprocess.run(["chmod", "-R", "u+w", home / "site"], check=True)


@pytest.fixture(scope="module")
def start(home):
    """Start the wheel's command, with the libraries of this environment."""
    # Root writes to read-only folders unless it gives up the right to.
    modest = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    environment = {"HOME": home, "PYTHONPATH": home / "site", "PATH": os.defpath} | ASCII
    return lambda *arguments: subprocess.Popen(
        [*modest, sys.executable, "-m", "course", *arguments],
        cwd=home,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def listening(pid):
    return {s.laddr.ip for s in psutil.Process(pid).net_connections() if s.status == "LISTEN"}


def test_the_wheel_carries_the_lessons_the_data_and_the_command(home, contents):
    files = contents(home / "site")
    for package, originals in ("course", NOTEBOOKS.glob("*.ipynb")), ("helpers", DATA.iterdir()):
        for original in originals:
            assert files[f"{package}/{original.relative_to(ROOT)}"] == original.read_bytes()
    scripts = next(home.glob("site/*.dist-info/entry_points.txt")).read_text(encoding="utf-8")
    assert "course = course.cli:main" in scripts


def test_figures_need_no_working_copy_and_no_right_to_write(home, start, contents):
    installed = contents(home / "site")
    process = start("figures", "03", "--out", "図 一覧")
    said = process.communicate()[0]
    assert process.returncode == 0, said
    assert str(home / "site/course/notebooks") in said
    assert list(home.glob("図 一覧/perceptron-*.png"))
    assert contents(home / "site") == installed
    assert list(home.glob(".cache/numba/**/*.nbc")), "compiled code is kept for the next kernel"


def test_lab_serves_a_writable_copy_to_this_computer_with_a_token(home, start):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with start("lab", "私の 授業", "--no-browser", "--allow-root", f"--port={port}") as server:
        try:
            addresses = (re.search(r"(http://[\d.:]+)/.*token=(\w+)", x) for x in server.stdout)
            address, token = next(filter(None, addresses)).groups()
            while not (hosts := listening(server.pid)):  # the address is printed a moment early
                assert server.poll() is None
                time.sleep(0.1)
            fetch = build_opener(ProxyHandler({})).open
            listing = json.load(fetch(f"{address}/api/contents?token={token}"))["content"]
            plugin = "@jupyterlab/apputils-extension:notification"
            settings = json.load(fetch(f"{address}/lab/api/settings/{plugin}?token={token}"))
            with pytest.raises(HTTPError, match="403"):
                fetch(f"{address}/api/contents")
        finally:
            server.kill()
    assert hosts == {"127.0.0.1"}
    assert settings["schema"]["properties"]["fetchNews"]["default"] == "false"
    writable = {file["name"] for file in listing if file["writable"]}
    assert writable >= {path.name for path in NOTEBOOKS.glob("*.ipynb")}
    assert list(home.glob("私の 授業/01_*.ipynb"))
