"""`course lab`: keep a working copy of the lessons, and open it in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from course.errors import CourseError
from course.files import Folder
from course.notebook import find_lessons, fingerprint, lessons_in

# Jupyter asks nothing of the network, and answers only this computer.
OPTIONS = (
    "--ServerApp.ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
SETTINGS = Path(__file__).with_name("settings")  # no pop-up that offers news


def copy_lessons(source: Path, target: Path, fresh: Sequence[str] = ()) -> None:
    """Bring `target` up to date with the lessons in `source`, leaving edited ones as they are.

    The lessons called `fresh` are replaced in any case, and their edited versions kept.
    """
    renewed = find_lessons(source, fresh) if fresh else []
    if target.resolve().is_relative_to(source.resolve()):
        if fresh:
            raise CourseError(
                f"{source} holds the originals. Name another folder for the fresh copy: "
                f"course lab my-lessons --fresh {fresh[0]}"
            )
        return
    with Folder(target, fingerprint=fingerprint) as folder:
        for lesson in lessons_in(source):
            name, content = lesson.path.name, lesson.path.read_bytes()
            latest = fingerprint(content)
            if lesson in renewed:
                folder.write(name, content)
                print(f"{name} is a fresh copy.")
            elif folder.holds(name, latest):  # the student's own outputs stay
                folder.written[name] = latest
            elif not folder.is_users(name):
                if (target / name).exists():
                    print(f"{name} is updated.")
                folder.write(name, content)
            elif folder.written.get(name) != latest:
                print(
                    f"{name} has your edits, and stays. There is a newer version: "
                    f"add --fresh {lesson.name} to get it and keep yours too."
                )


def open_lab(folder: Path, edition: Path, options: Sequence[str] = ()) -> None:
    """Serve `folder` with JupyterLab, open at the first lesson of `edition`, until stopped."""
    from jupyterlab.labapp import LabApp

    first = find_lessons(edition)[0].path.relative_to(folder).as_posix()
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # this kernel, before a user's "python3"
    paths = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(paths)
    os.chdir(folder)
    sys.stdout.flush()
    start = f"--LabApp.default_url=/lab/tree/{quote(first)}"
    LabApp.launch_instance([*OPTIONS, f"--ServerApp.root_dir={folder}", start, *options])
