"""Open a folder of lessons in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from course.notebook import find_lessons

OPTIONS = (
    "--ServerApp.kernel_websocket_connection_class=course.copies.connection.PromptConnection",
    # Jupyter asks nothing of the network, and answers only this computer.
    "--ServerApp.ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
SETTINGS = Path(__file__).with_name("settings")  # no pop-up that offers news, and no nbdime buttons


def open_lab(folder: Path, edition: Path, options: Sequence[str] = ()) -> None:
    """Serve `folder` with JupyterLab, open at the first lesson of `edition`, until stopped."""
    from jupyterlab.labapp import LabApp

    first = (
        min(find_lessons(edition), key=lambda lesson: lesson.is_reference)
        .path.relative_to(folder)
        .as_posix()
    )
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # this kernel, before a user's "python3"
    paths = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(paths)
    os.chdir(folder)
    sys.stdout.flush()
    start = f"--LabApp.default_url=/lab/tree/{quote(first)}"
    LabApp.launch_instance([*OPTIONS, f"--ServerApp.root_dir={folder}", start, *options])
