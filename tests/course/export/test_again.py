"""Exporting into a folder that has figures already: nothing stale, nothing lost, no waste."""

import json
import subprocess
import sys

import nbformat
import pytest

from course.export import inputs
from course.export.dependence import Dependence
from course.files import Folder, digest
from course.notebook import Lesson

COUNT = "import os\nos.mkdir(os.environ['RUNS'] + '/' + str(os.getpid()))"
READ = "import local\nheight = float(open('hei' + 'ght').read()) * local.FACTOR"
DRAW = "plt.plot([0, height, min(n, 5)])\nshow('line', 'A line.')"


@pytest.fixture
def export(tmp_path, write_lesson, course, capsys, monkeypatch):
    """Export a small lesson, and return whether it ran. What was printed is in `said`."""
    cells = "tag parameters:n = 1\nidle = 1", COUNT, READ, DRAW
    write_lesson(tmp_path / "lessons/01_a.ipynb", *cells, draws=True)
    (tmp_path / "lessons/height").write_bytes(b"2")
    (tmp_path / "lessons/local.py").write_bytes(b"FACTOR = 1")
    (runs := tmp_path / "runs").mkdir()
    monkeypatch.setenv("RUNS", str(runs))

    def run(*options):
        before = len(list(runs.iterdir()))
        folders = "--lessons", tmp_path / "lessons", "--out", tmp_path / "out"
        run.complaint = course("figures", *options, *folders)
        run.said = capsys.readouterr().out
        run.index = (tmp_path / "out/index.html").read_text(encoding="utf-8")
        return len(list(runs.iterdir())) > before

    return run


def test_a_lesson_runs_again_only_if_something_has_changed(export, tmp_path, monkeypatch):
    lesson, picture = tmp_path / "lessons/01_a.ipynb", tmp_path / "out/line.png"

    def edit(cell):
        notebook = nbformat.read(lesson, 4)
        notebook.cells.append(cell)
        nbformat.write(notebook, lesson)

    assert export()
    assert not export() and "1 figure, up to date" in export.said
    assert not export("line")
    changes = [
        lambda: (tmp_path / "lessons/height").write_bytes(b"3"),
        lambda: (tmp_path / "lessons/local.py").write_bytes(b"FACTOR = 20"),
        lambda: edit(nbformat.v4.new_code_cell("x = 1")),
        lambda: monkeypatch.setattr(inputs, "installation", lambda: "upgraded"),
        picture.unlink,
    ]
    for change in changes:
        change()
        assert export() and picture.exists()
        assert not export()
    assert export("--dpi", "50") and "replacing 1 figure made with another --dpi" in export.said
    assert export("--dpi", "50", "--force")


def test_the_fingerprint_of_the_course_covers_source_and_catalogs(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "LIBRARY", tmp_path)
    seen = {inputs.installation()}
    for name in "plots.py", "ja.po":
        (tmp_path / name).write_bytes(name.encode())
        seen.add(inputs.installation())
    assert len(seen) == 3


def test_a_file_that_a_lesson_only_names_counts(tmp_path, write_lesson):
    notebook = Lesson(write_lesson(tmp_path / "01_a.ipynb", "read_natively('a.parquet')")).notebook
    before = inputs.recipe(notebook, tmp_path, [])
    (tmp_path / "a.parquet").write_bytes(b"rows")
    assert inputs.recipe(notebook, tmp_path, []) != before


def test_a_setting_that_changes_nothing_says_so(export):
    export("line", "--set", "idle=7", "--set", "n=1")
    assert "--set idle=7 changes nothing: line does not depend on it" in export.said
    assert "--set n=1 changes nothing: that is its value already" in export.said
    assert "idle" not in export.index and "<mark>n=" not in export.index
    export("line", "--set", "n=6")
    assert "changes nothing" not in export.said and "<mark>n=6</mark>" in export.index
    export("line", "--set", "n=7")
    assert "--set n=7 changes nothing: the files are as they were" in export.said


@pytest.mark.parametrize(
    ("cells", "reaches"),
    [
        (["a = p", "b = a", "draw(b)"], True),
        (["def f():\n    return a", "a = p", "draw(f())"], True),
        (["a = []", "a.append(p)", "draw(a)"], True),
        (["a = {}", "a[0] = p", "draw(a)"], True),
        (["rng = default_rng(0)", "a = make(rng, p)", "draw(make(rng, 1))"], True),
        (["import numpy as np", "np.random.seed(p)", "draw(np.random.rand())"], True),
        (["a = []\ndef add(x):\n    a.append(x)", "add(p)", "draw(a)"], True),
        (["a = p", "if q:\n    a = 1\ndraw(a)"], True),
        (["a = p", "a = q\ndraw(a)"], False),
        (["import numpy as np", "a = np.ones(p)", "draw(np.ones(q))"], False),
    ],
)
def test_dependence(cells, reaches, tmp_path, write_lesson):
    path = write_lesson(tmp_path / "01_a.ipynb", "tag parameters:p = 1\nq = 2", *cells)
    assert ("p" in Dependence(Lesson(path).notebook).of(len(cells))[0]) == reaches


def test_another_language_is_refused(export, tmp_path, contents):
    export()
    before = contents(tmp_path / "out")
    assert not export("--lang", "ja") and "in another language" in export.complaint
    assert contents(tmp_path / "out") == before
    assert export("--lang", "ja", "--force") and "Language: ja" in export.index


def test_the_site_is_refused(export, tmp_path):
    with Folder(tmp_path / "out") as site:
        site.write("index.html", b"home")
    assert not export() and "holds the site" in export.complaint
    assert export.index == "home"


def test_a_folder_of_the_first_release_opens_whole(export, tmp_path):
    # That release left line.svg behind, out of the index, when line.png was made after it.
    files = dict.fromkeys(["line.png", "line.svg", "other.png", "edited.png"], b"old")
    entry = {"lesson": "02_b", "cell": 1, "caption": "Old.", "theme": "dark", "endings": [".png"]}
    entry["parameters"] = {"rate": "0.5"}
    record = {
        "written": {name: digest(file) for name, file in files.items()},
        "figures": {"line": entry | {"lesson": "01_a"}, "other": entry, "edited": entry},
    }
    (out := tmp_path / "out").mkdir()
    for name, file in (files | {"edited.png": b"mine"}).items():
        (out / name).write_bytes(file)
    (out / ".course.json").write_text(json.dumps(record), encoding="utf-8")
    assert export() and not (out / "kept").exists()
    assert b"<svg" in (out / "line.svg").read_bytes()
    assert (out / "other.png").read_bytes() == b"old"
    assert all(text in export.index for text in ('src="other.png"', "rate=0.5", "Theme: dark"))
    assert export.index.count("has been changed") == export.index.count("edited.png has been") == 1


def test_two_exports_at_once_both_reach_the_index(tmp_path, write_lesson):
    meet = (
        "import os, time\nos.mkdir('{}')\n"
        "while not all(map(os.path.isdir, ['one', 'two'])):\n    time.sleep(0.05)"
    )
    exports = []
    for number, name in enumerate(["one", "two"], start=1):
        draw = f"plt.plot([0, {number}])\nshow('{name}', '')"
        path = write_lesson(tmp_path / f"0{number}_a.ipynb", meet.format(name), draw, draws=True)
        command = [sys.executable, "-m", "course", "figures", path, "--out", tmp_path / "out"]
        exports.append(subprocess.Popen(command))
    assert [process.wait(timeout=300) for process in exports] == [0, 0]
    index = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert 'src="one.png"' in index and 'src="two.png"' in index
    assert not (tmp_path / "out/kept").exists()
