"""The course as a wheel, so that a reader needs nothing but the site.

It is packed from a list of the course's own files: a build tool would also take whatever a user
has put beside them, and an installed course has no project to build.
"""

import subprocess
import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from course.cli import DISTRIBUTION
from course.locations import INSTALLED, PACKAGE, ROOT

DESCRIPTION = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")
# The shared data of pyproject.toml, which an installed course does not have.
HOOK = "helpers/labs/jupyter-config.json"
HOOK_PLACE = "etc/jupyter/jupyter_server_config.d/drawing-the-line.json"


class Wheel(NamedTuple):
    """A wheel, and the file name that installers require of it."""

    name: str
    content: bytes


def pack() -> Wheel | None:
    """Pack the course, unless there is no telling its files from a user's."""
    paths = _installed() if INSTALLED else _tracked()
    if not paths:
        print("The site gets no wheel: the course is neither installed nor in a git checkout.")
        return None
    course = distribution(DISTRIBUTION)
    stem = f"{DISTRIBUTION.replace('-', '_')}-{course.version}"
    files = {name: path.read_bytes() for name, path in sorted(paths.items()) if path.is_file()}
    files[f"{stem}.data/data/{HOOK_PLACE}"] = files[HOOK]
    for name in DESCRIPTION:
        files[f"{stem}.dist-info/{name}"] = (course.read_text(name) or "").encode()
    record = f"{stem}.dist-info/RECORD"
    lines = [f'"{name}",sha256={_hash(file)},{len(file)}\n' for name, file in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, file in files.items():
            archive.writestr(ZipInfo(name), file, ZIP_DEFLATED)  # undated, so that builds agree
    return Wheel(f"{stem}-py3-none-any.whl", packed.getvalue())


def _installed() -> dict[str, Path]:
    return {
        file.as_posix(): PACKAGE.parent / file
        for file in distribution(DISTRIBUTION).files or ()
        if file.parts[0] in ("course", "helpers") and "__pycache__" not in file.parts
    }


def _tracked() -> dict[str, Path]:
    if not (ROOT / ".git").exists():
        return {}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layout = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    if others := _listed("--others", "--exclude-standard", *layout["only-include"]):
        print("Left out of the wheel, as git does not track them:", ", ".join(others))
    paths = {}
    for name in _listed(*layout["only-include"]):
        folder, _, rest = name.partition("/")
        paths[f"{layout['sources'].get(folder, folder)}/{rest}"] = ROOT / name
    return paths


def _listed(*arguments: str) -> list[str]:
    git = subprocess.run(["git", "ls-files", "-z", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
    return git.stdout.decode().split("\0")[:-1]


def _hash(file: bytes) -> str:
    return urlsafe_b64encode(sha256(file).digest()).decode().rstrip("=")
