import os
import re
import shutil
import signal
import subprocess
import sys
import time
from io import BytesIO

import psutil
import pytest
from PIL import Image

from course.commands.options import THEMES
from course.export.capture import render
from helpers import GaussianNB, load_dataset, plot_regions
from helpers.plots.theme import PALETTES

CELLS = (
    "tag parameters:steps = 3  # frames\ntitle = '日本'",
    """plt.colorbar(plt.scatter([0, 1], [0, 1], c=[0, 1]))
plt.title(title)
show("two-points", "Two <b>points</b>.")""",
    """%precision 3
show_animation("rise", "A rise.", lambda k: plt.plot([0, k, 9]), range(steps))""",
    "plt.plot([3, 1, 2])",
)


@pytest.fixture
def lessons(tmp_path, write_lesson):
    return write_lesson(tmp_path / "講義 ノート/01_first.ipynb", *CELLS, draws=True).parent


@pytest.fixture(scope="module")
def exported(tmp_path_factory, write_lesson, course):
    """A folder with lessons/ and, exported from it in every format, out/."""
    folder = tmp_path_factory.mktemp("exported")
    write_lesson(folder / "lessons/01_first.ipynb", *CELLS, draws=True)
    options = "--lessons", folder / "lessons", "--out", folder / "out", "--format", "svg,pdf,png"
    assert course("figures", *options) is None
    return folder


@pytest.fixture
def out(exported, tmp_path):
    return shutil.copytree(exported / "out", tmp_path / "図 out")


def test_every_figure_is_written_even_without_a_name(exported, contents):
    stems = ["two-points", "rise", "01_first-cell-5", *(f"rise-frames/00{n}" for n in (1, 2, 3))]
    files = {f"{stem}.{suffix}" for stem in stems for suffix in ("svg", "pdf", "png")}
    assert set(contents(exported / "out")) == files | {"rise.gif", "index.html", ".course.json"}


def test_files_are_fit_for_slides(exported, contents):
    files = contents(exported / "out")
    assert Image.open(BytesIO(files["two-points.png"])).width == 1920
    assert not re.search(rb"<image|<text", files["two-points.svg"])
    assert b"/Subtype /Image" not in files["two-points.pdf"]
    assert files["two-points.pdf"].count(b"/FontFile2") == 2  # Latin and Japanese
    assert Image.open(BytesIO(files["rise.gif"])).n_frames == 3
    assert files["rise.png"] == files["rise-frames/003.png"] != files["rise-frames/002.png"]


def test_regions_on_iris_make_a_small_svg():
    X, y = load_dataset("iris")
    ax = plot_regions(GaussianNB().fit(X.iloc[:, :2], y), X.iloc[:, :2], y)
    assert len(render(ax.figure, {"svg"})["svg"]) < 100_000


def test_the_index_shows_captions_as_text_and_parameters(exported):
    page = (exported / "out/index.html").read_text(encoding="utf-8")
    assert '<img src="two-points.png" alt="Two &lt;b&gt;points&lt;/b&gt;."' in page
    assert "steps=3" in page


def test_a_rerun_gives_the_same_bytes(exported, lessons, tmp_path, course, contents):
    notebooks = contents(lessons)
    course("figures", "--lessons", lessons, "--out", tmp_path / "again", "--format", "png,pdf,svg")
    assert contents(tmp_path / "again") == contents(exported / "out")
    assert contents(lessons) == notebooks


def test_a_later_export_replaces_only_its_own_files(lessons, out, course, contents):
    users = {"index.html": b"home", "rise-frames/003.pdf": b"edited", "rise-frames/a.png": b"a"}
    for name, content in (users | {"rise.png": b"retouched"}).items():
        (out / name).write_bytes(content)
    before = contents(out)

    course("figures", "rise", "--lessons", lessons, "--out", out, "--set", "steps=2")

    after = contents(out)
    assert users.items() <= after.items()
    assert after["kept/rise-1.png"] == b"retouched"
    assert after["rise.png"] == before["rise-frames/002.png"]
    assert set(before) - set(after) == {"rise-frames/003.png", "rise-frames/003.svg"}
    assert after["rise.svg"] == before["rise-frames/002.svg"]  # not asked for, and not left stale
    assert after["two-points.png"] == before["two-points.png"]
    assert all(
        text in after["figure-index.html"] for text in (b"<mark>steps=2<", b"two-points.png")
    )


@pytest.mark.parametrize("theme", ["dark", "print"])
def test_themes(theme, lessons, tmp_path, course, write_lesson):
    assert set(THEMES) == set(PALETTES)
    write_lesson(lessons / "02_b.ipynb", "plt.plot([0, 1])\nshow('line', '')", "1 / 0", draws=True)
    assert not course("figures", "line", "--lessons", lessons, "--out", tmp_path, "--theme", theme)
    image = Image.open(tmp_path / "line.png").convert("RGB")
    assert (max(image.getpixel((0, 0))) < 50) == (theme == "dark")
    assert all(r == g == b for _, (r, g, b) in image.getcolors(2**16)) == (theme == "print")


def test_set_is_data_and_reaches_the_lessons_that_have_it(tmp_path, write_lesson, course):
    record = "open('seen.txt', 'w', encoding='utf-8').write(repr((word, twice)))"
    write_lesson(tmp_path / "01_a.ipynb", "tag parameters:word = 1\nn = 1\ntwice = 2 * n", record)
    write_lesson(tmp_path / "02_b.ipynb", "tag parameters:m = 1", "assert 'n' not in globals()")
    code = "open('ran.txt', 'w')"
    settings = "--set", f"word={code}", "--set", "n=0.25"
    assert course("figures", "--lessons", tmp_path, "--out", tmp_path / "out", *settings) is None
    assert (tmp_path / "seen.txt").read_text(encoding="utf-8") == repr((code, 0.5))
    assert not (tmp_path / "ran.txt").exists()


def test_warnings_reach_the_terminal_and_the_index(
    tmp_path, write_lesson, course, capsys, monkeypatch
):
    read = "from helpers import read_table\nread_table(new_path)\nread_table(new_path)"
    cells = "tag parameters:new_path = ''", read, "plt.plot([0, 1])\nshow('line', '')"
    write_lesson(tmp_path / "lessons/01_a.ipynb", *cells, draws=True)
    monkeypatch.chdir(tmp_path)
    for label, count in (("", 1), ("b", 0)):
        (tmp_path / "t.csv").write_text(f"x,<k>\n1,a\n2,{label}\n3,b\n", encoding="utf-8")
        assert course("figures", "--lessons=lessons", "--out=out", "--set=new_path=t.csv") is None
        said = "01_a: TableWarning: Rows with no label in '<k>' are left out: 3."
        assert capsys.readouterr().out.count(said) == count
        page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
        assert page.count("no label in &#39;&lt;k&gt;&#39;") == count


def test_a_warning_that_the_published_lesson_provokes_is_not_reported(
    tmp_path, write_lesson, course, capsys, monkeypatch
):
    warn = "import warnings\nwarnings.warn(f'rate {rate}')\nplt.plot([0, 1])\nshow('line', '')"
    write_lesson(tmp_path / "lessons/01_a.ipynb", "tag parameters:rate = 1", warn, draws=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("course.notebook.NOTEBOOKS", tmp_path / "lessons")
    assert course("refresh", "--lessons=lessons") is None
    for rate, is_reported in (1, False), (2, True):
        assert course("figures", "--lessons=lessons", "--out=out", f"--set=rate={rate}") is None
        assert ("UserWarning" in capsys.readouterr().out) == is_reported


def test_list(lessons, course, capsys):
    course("figures", "1", "--lessons", lessons, "--list", "--set", "steps=5")
    assert capsys.readouterr().out.splitlines()[1:] == [
        "01_first",
        "  parameter  steps = 5",
        "  parameter  title = '日本'",
        "  figure     two-points: Two <b>points</b>.",
        "  animation  rise: A rise.",
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["01", "two-pints"], "no lesson or figure 'two-pints'. The nearest is 'two-points'"),
        (["01_frist"], "The nearest is '01_first'"),
        (["01", "--set", "stpes=2"], "no parameter 'stpes'. The nearest is 'steps'"),
        (["01", "--set", "steps"], "NAME=VALUE"),
        (["01", "02"], "Two figures are called 'rise' (01_first, cell 4; 02_copy, cell 1)"),
        (["03"], "03_path, cell 1: '../up' cannot name a file"),
        (["01", "--panel", "1"], "--panel needs the names of figures"),
        (["01", "--size", "60x60", "--dpi", "600"], "over 100 million pixels"),
        (["04"], "04_torn.ipynb is not a readable notebook"),
    ],
)
def test_refusals_come_before_anything_runs(arguments, complaint, lessons, course, write_lesson):
    write_lesson(lessons / "02_copy.ipynb", "show('rise', '')")
    write_lesson(lessons / "03_path.ipynb", "show(name='../up', caption='')")
    if "04" in arguments:
        (lessons / "04_torn.ipynb").write_bytes(b'{"cells": [')
    assert complaint in course("figures", *arguments, "--lessons", lessons, "--out", lessons / "o")
    assert not (lessons / "o").exists()


@pytest.mark.parametrize(
    "option", ["--size=big", "--size=6", "--size=0x4", "--size=nanx4", "--dpi=0", "--panel=0"]
)
def test_a_bad_shape_is_named(option, course, capsys):
    assert course("figures", option) == "2"
    assert f"{option.partition('=')[2]!r} is not" in capsys.readouterr().err


def test_a_failure_leaves_earlier_figures_whole(lessons, out, course, contents):
    before = contents(out)
    settings = "--set", "title=new", "--set", "steps=many"
    complaint = course("figures", "--lessons", lessons, "--out", out, *settings)
    assert "01_first, cell 4: TypeError" in complaint
    assert contents(out) == before


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_kernel(stop, tmp_path, out, write_lesson, contents):
    wait = "import time\nopen('{}.started', 'w').close()\ntime.sleep(600)"
    for name in "01_first", "02_second", "03_waiting":
        write_lesson(tmp_path / f"{name}.ipynb", wait.format(name))
    before = contents(out)
    command = [sys.executable, "-m", "course", "figures", "--lessons=.", "--jobs=2"]
    with subprocess.Popen(
        [*command, "--out", out],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # even in a background job
    ) as process:
        while len(list(tmp_path.glob("*.started"))) < 2 and process.poll() is None:
            time.sleep(0.1)
        children = psutil.Process(process.pid).children(recursive=True)
        # From Python 3.14 on, multiprocessing's resource tracker is a child too.
        kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
        process.send_signal(stop)
        message = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert b"stopped" in message
    assert b"Traceback" not in message
    assert len(kernels) == 2
    assert not any(kernel.is_running() for kernel in kernels)
    assert not (tmp_path / "03_waiting.started").exists()
    assert contents(out) == before
