"""Writing that an interruption cannot leave half done, and that loses none of the user's work."""

import json
import os
import shutil
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from typing import Self
from uuid import uuid4

from filelock import FileLock, Timeout
from tqdm import tqdm

from course.errors import CourseError

RECORD = ".course.json"
PATIENCE = 2  # seconds of waiting for a folder before saying so


def write_whole(path: Path, content: bytes, like: Path | None = None) -> bool:
    """Replace the file at `path` in one step, unless it holds `content`; return whether it did.

    A link stays a link, and the file keeps its permissions or takes those of `like`.
    """
    name, path = path.name, path.resolve()
    if path.is_file() and path.read_bytes() == content:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    partial, like = path.with_name(f".{uuid4().hex}.partial"), like or path
    try:
        with partial.open("xb") as file:
            if like.exists():
                shutil.copymode(like, partial)
            file.write(content)
        try:
            partial.replace(path)
        except PermissionError:  # as on Windows, while another program has it open
            raise CourseError(
                f"Close {name} in the program that has it open, and try again. "
                f"It could not be replaced in {path.parent}."
            ) from None
    finally:
        partial.unlink(missing_ok=True)
    return True


def keep(file: Path, folder: Path) -> Path:
    """Copy `file` into `folder`/kept under a name that is free, and return the copy."""
    copies = (folder / "kept" / f"{file.stem}-{n}{file.suffix}" for n in count(1))
    copy = next(copy for copy in copies if not copy.exists())
    write_whole(copy, file.read_bytes(), like=file)
    return copy


def digest(content: bytes) -> str:
    """Return a fingerprint of `content`."""
    return sha256(content).hexdigest()


class Folder:
    """A folder that the command shares with its user, whose work in it is never lost.

    A hidden record holds the fingerprint of each file as the command wrote it. A file that no
    longer matches is the user's. Inside `with`, no other command of this user writes in the folder.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: dict[str, str] = {}
        self.figures: dict[str, dict] = {}  # the entries of the index page
        self._load()

    def __enter__(self) -> Self:
        # The lock lies elsewhere, since the folder may be published or under version control.
        key = digest(os.fsencode(Path.home()) + os.fsencode(self.path.resolve()))[:16]
        lock = FileLock(Path(gettempdir(), f"course-{key}.lock"), is_singleton=True)
        with ExitStack() as stack:
            try:
                stack.enter_context(lock.acquire(timeout=PATIENCE))
            except Timeout:
                tqdm.write(f"Waiting for another command to finish writing in {self.path}")
                stack.enter_context(lock)
            self._load()
            self.save()  # fails now, and not after the lessons have run, if the folder is read-only
            self._held = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._held:
            self.save()

    def _load(self) -> None:
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):  # then nothing is ours
            record = json.loads((self.path / RECORD).read_bytes())
            self.written, self.figures = dict(record["written"]), dict(record["figures"])

    def save(self) -> None:
        """Write the record."""
        record = {"written": self.written, "figures": self.figures}
        write_whole(self.path / RECORD, json.dumps(record, indent=1, sort_keys=True).encode())

    def holds(self, name: str, fingerprint: str | None) -> bool:
        """Tell whether the file `name` exists and has `fingerprint`."""
        file = self.path / name
        return file.is_file() and digest(file.read_bytes()) == fingerprint

    def is_ours(self, name: str) -> bool:
        """Tell whether the file `name` is there as the command wrote it."""
        return self.holds(name, self.written.get(name))

    def is_users(self, name: str) -> bool:
        """Tell whether the file `name` exists, and the user made it or has changed it."""
        return (self.path / name).exists() and not self.is_ours(name)

    def write(self, name: str, content: bytes) -> None:
        """Write the file `name`. A user's version of it is first copied into kept/."""
        file, fingerprint = self.path / name, digest(content)
        if self.is_users(name) and not self.holds(name, fingerprint):
            tqdm.write(f"Your version of {name} is kept as {keep(file, self.path)}")
        write_whole(file, content)
        self.written[name] = fingerprint

    def remove(self, name: str) -> None:
        """Remove the file `name`, if it is as the command wrote it."""
        if self.holds(name, self.written.pop(name, None)):
            (self.path / name).unlink()
