"""Drive a private JupyterLab with Chromium, for the lab benchmark and the browser tests."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nbformat

from course.copies.jupyter import OPTIONS, SETTINGS

PATIENCE = 180  # seconds; a cold start compiles the models
FOLDERS = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "IPYTHONDIR",
)
RUN_CELL = """async index => {
    const panel = jupyterapp.shell.currentWidget;
    panel.content.activeCellIndex = index;
    await jupyterapp.commands.execute("notebook:run-cell");
}"""
KERNEL_IS_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""
OUTPUTS = "index => jupyterapp.shell.currentWidget.model.cells.get(index).outputs.toJSON()"


def find_chromium() -> str | None:
    """Return the browser to drive, or None if it or Playwright is missing."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) if find_spec("playwright") else None


class JupyterLab:
    """A browser page on a server that serves `folder`."""

    def __init__(self, page: Any, folder: Path, url: str, token: str) -> None:
        self.page, self.folder, self._url, self._token = page, folder, url, token

    def open(self, name: str, *sources: str) -> None:
        """Open the notebook `name`, written first from `sources` if there are any."""
        if sources:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, self.folder / name)
        self.page.goto(f"{self._url}lab/tree/{name}?reset&token={self._token}")
        self.page.wait_for_function(KERNEL_IS_READY)

    def run(self, index: int) -> Any:
        """Run a cell, and return its locator. An error in the cell is raised here."""
        self.page.evaluate(RUN_CELL, index)
        for output in self.page.evaluate(OUTPUTS, index):
            if output["output_type"] == "error":
                raise RuntimeError(f"Cell {index} raised {output['ename']}: {output['evalue']}")
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def printed(self, index: int) -> str:
        """Return what a cell has printed, whether or not the page shows it yet."""
        outputs = self.page.evaluate(OUTPUTS, index)
        return "".join("".join(out["text"]) for out in outputs if out.get("name") == "stdout")


@contextmanager
def jupyterlab(folder: Path, height: int = 1000, plain: bool = False) -> Iterator[JupyterLab]:
    """Start JupyterLab on localhost with settings of its own, and a browser to go with it.

    It starts as under `course lab`, unless it is to be `plain`.
    """
    from playwright.sync_api import sync_playwright

    token = secrets.token_hex(16)
    environment = {name: str(folder / ".jupyter" / name) for name in FOLDERS}
    environment |= {"JUPYTER_TOKEN": token, "JUPYTER_CONFIG_PATH": "" if plain else str(SETTINGS)}
    options = ["--no-browser", "--allow-root", "--port=0", "--expose-app-in-browser"]
    options += [option for option in OPTIONS if not (plain and "course." in option)]
    with (folder / "server.log").open("wb") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
    try:
        url = _wait_for_url(server, Path(environment["JUPYTER_RUNTIME_DIR"]), folder / "server.log")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            page = browser.new_page(viewport={"width": 1280, "height": height}, has_touch=True)
            page.set_default_timeout(1000 * PATIENCE)
            page.on("dialog", lambda dialog: dialog.accept())  # leave unsaved notebooks
            yield JupyterLab(page, folder, url, token)
    finally:
        server.terminate()  # it shuts its kernels down
        server.wait(PATIENCE)


def _wait_for_url(server: subprocess.Popen, runtime: Path, log: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        if b"Control-C" in log.read_bytes():  # its last words before it listens
            return json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["url"]
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
