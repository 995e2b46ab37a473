"""All that a figure is made from, so that a lesson is run again only if some of it has changed."""

import ast
import json
import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from course.cells import parse
from course.files import digest
from course.locations import PACKAGE
from helpers.language import LIBRARY

States = dict[str, str | None]  # the fingerprint of each path, relative to the lesson's folder
SOURCE = (".py", ".po")
LIBRARIES = (*site.getsitepackages(), site.getusersitepackages())
# The system's own files, and the libraries, for which their versions stand.
SKIPPED = (sysconfig.get_path("stdlib"), *LIBRARIES, "/proc/", "/sys/", "/dev/")
# What comes from the network or from another program may change unseen.
UNSEEN = ("socket.connect", "subprocess.Popen", "os.system", "os.forkpty")


def installation(tops: Iterable[Path] = ()) -> str:
    """Fingerprint the source and catalogs, all or under `tops`, and each library's version."""
    tops = tops or (PACKAGE, LIBRARY)
    files = sorted(f for top in tops for f in top.rglob("*") if f.suffix in SOURCE)
    versions = sorted(one.name for folder in LIBRARIES for one in Path(folder).glob("*.*-info"))
    return digest(json.dumps([sys.version, versions, [*map(state, files)]]).encode())


def recipe(notebook: NotebookNode, folder: Path, options: object) -> str:
    """Fingerprint the code of a lesson in `folder`, the files that it names, and `options`.

    Named files count because compiled libraries open files without telling `Watcher`.
    """
    code = [c.cell_type == "code" and (c.source, c.metadata.get("tags")) for c in notebook.cells]
    nodes = (node for cell in notebook.cells for node in ast.walk(parse(cell)))
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    names = [text for text in texts if re.fullmatch(r".+\.[A-Za-z]\w*", text)]
    named = [state(folder / name) for name in [*names, "matplotlibrc"]]
    return digest(json.dumps([code, named, options], sort_keys=True).encode())


def state(path: Path) -> str | None:
    """Fingerprint the content of a file or the names in a folder; None if there is neither."""
    with suppress(OSError, ValueError):
        if path.is_dir():
            return digest(json.dumps(sorted(entry.name for entry in path.iterdir())).encode())
        if path.is_file():
            return digest(path.read_bytes())
    return None


def unchanged(states: States | None, folder: Path) -> bool:
    """Tell whether what `Watcher` saw a lesson in `folder` read is still the same."""
    return states is not None and all(state(folder / name) == old for name, old in states.items())


class Watcher:
    """In a kernel, notes each file as it is first opened. Displayed, it hands over its notes."""

    def __init__(self) -> None:
        import matplotlib as mpl

        self.folder = Path.cwd()
        self.states: dict[Path, str | None] = {}
        self.sees_all = True
        self.skipped = (*SKIPPED, mpl.get_cachedir())
        self._note(mpl.matplotlib_fname())
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple) -> None:
        if event in UNSEEN:
            self.sees_all = False
        elif event == "open" and not isinstance(arguments[0], int):
            self._note(arguments[0])
        elif event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            importing = "importlib" in sys._getframe(1).f_code.co_filename
            if not importing:
                self._note(arguments[0] or ".")

    def _note(self, name: str | bytes) -> None:
        path = Path(os.fsdecode(name)).absolute()
        ours = path.suffix in SOURCE and not {PACKAGE, LIBRARY}.isdisjoint(path.parents)
        compiled = "__pycache__" in path.parts or {".nbi", ".nbc"} & set(path.suffixes)
        if not (path in self.states or ours or compiled or str(path).startswith(self.skipped)):
            self.states[path] = None  # first, because reading the file is heard too
            self.states[path] = state(path)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        for module in list(sys.modules.values()):  # an import may open only the compiled file
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and not file.startswith(self.skipped):
                self._note(file)
        states = {
            self._name(path): fingerprint
            for path, fingerprint in list(self.states.items())
            if fingerprint or self.folder in path.parents
        }
        return {"text/plain": "<inputs>"}, {"inputs": states if self.sees_all else None}

    def _name(self, path: Path) -> str:
        return os.path.relpath(path, self.folder) if path.drive == self.folder.drive else str(path)
