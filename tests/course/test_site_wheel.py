"""The wheel that the site carries, against the one that `uv build` makes."""

import shutil
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from course.locations import ROOT
from course.site import wheel as packing

pytestmark = pytest.mark.skipif(
    not shutil.which("uv") or not (ROOT / ".git").exists(), reason="needs uv and a git checkout"
)
PACK = "import sys, course.site.wheel as w; sys.stdout.buffer.write(w.pack().content)"


def files_in(wheel):
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path / "checkout"], check=True)
    monkeypatch.setattr(packing, "ROOT", tmp_path / "checkout")
    return tmp_path / "checkout"


def test_it_has_the_files_of_a_built_wheel_and_none_of_a_users(checkout, tmp_path, capsys):
    subprocess.run(["uv", "build", "-q", "--wheel", "-o", tmp_path, checkout], check=True)
    for name in "data/patients.csv", "notebooks/15_exam.ipynb", "course/lessons/marks.py":
        (checkout / name).write_bytes(b"private")
    wheel = packing.pack()
    ours, built = files_in(BytesIO(wheel.content)), files_in(tmp_path / wheel.name)
    assert ours.keys() == built.keys()
    assert all(ours[name] == built[name] for name in built if ".dist-info" not in name)
    assert "data/patients.csv" in capsys.readouterr().out


def test_it_installs_and_the_installed_course_packs_the_same_wheel(checkout, tmp_path):
    wheel, installed = packing.pack(), tmp_path / "installed"
    (tmp_path / wheel.name).write_bytes(wheel.content)
    install = ["uv", "pip", "install", "-q", "--no-deps", "--python", sys.executable, "--target"]
    subprocess.run([*install, installed, tmp_path / wheel.name], check=True)
    (installed / "helpers/data/patients.csv").write_bytes(b"private")
    again = subprocess.check_output([sys.executable, "-c", PACK], cwd=installed)
    assert files_in(BytesIO(again)) == files_in(BytesIO(wheel.content))


def test_an_unpacked_archive_gets_no_wheel(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(packing, "ROOT", tmp_path)
    assert packing.pack() is None
    assert "no wheel" in capsys.readouterr().out
