"""`course worksheet`, as an instructor runs it."""

import re
import shutil
import subprocess
from importlib.util import find_spec

import pytest

from course.locations import NOTEBOOKS
from course.notebook import find_lessons
from course.worksheets.papers import draw_papers
from helpers import language

SEED = 918273645546
typesets = pytest.mark.skipif(not find_spec("typst"), reason="needs the extra `slides`")
reads_pdf = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def numbers(names, copies, seed):
    papers = draw_papers(find_lessons(NOTEBOOKS, names), copies, seed)
    return [[task.numbers for task in paper] for paper in papers]


def pages(folder, kind):
    (file,) = folder.glob(f"*-{kind}.pdf")
    text = subprocess.run(["pdftotext", "-layout", file, "-"], capture_output=True).stdout
    return text.decode().split("\f")[:-1]


def test_a_paper_depends_only_on_its_number_and_the_seed():
    papers = numbers(["03", "05"], 80, 1)
    assert len(set(map(repr, papers))) == 80
    assert numbers(["03", "05"], 7, 1) == papers[:7] != numbers(["03", "05"], 7, 2)
    assert numbers(["05"], 7, 1)[6] == papers[6][2:]


def test_practice_in_the_notebook_does_not_show_the_papers():
    ((task, _other),) = draw_papers(find_lessons(NOTEBOOKS, ["03"]), 1, 1)
    assert task.numbers != task.another(1).numbers


@typesets
@reads_pdf
@pytest.mark.parametrize(("lang", "paper"), [("en", "Paper"), ("ja", "問題用紙")])
def test_each_paper_has_sheets_of_its_own_and_only_the_key_has_answers(
    lang, paper, course, tmp_path
):
    options = "--copies", 3, "--seed", SEED, "--lang", lang, "--out", tmp_path
    assert course("worksheet", "03", "05", "07", *options) is None
    assert language.current == "en"
    papers, key = pages(tmp_path, "papers"), "".join(pages(tmp_path, "key"))
    assert [re.search(rf"{paper}\s*(\d)", page)[1] for page in papers] == [*"111122223333"]
    assert str(SEED) in key and "✗" in key
    assert "✗" not in "".join(papers)
    assert str(SEED) not in "".join(papers) + "".join(file.name for file in tmp_path.iterdir())
    for number, (two_paths, _digits) in enumerate(numbers(["07"], 3, SEED)):
        a, b, dv = two_paths.values()
        asked, answered = (
            re.sub(r"\s", "", t).replace("−", "-") for t in (papers[4 * number + 2], key)
        )
        assert f"𝑎={a}" in asked and f"𝑏={b}" in asked
        assert f"𝑑𝑎={dv * b}𝑑𝑏={dv * (a + 2 * b)}" in answered


@typesets
@pytest.mark.parametrize("lang", language.LANGUAGES)
def test_every_lesson_prints_and_prints_the_same_again(lang, course, tmp_path, contents):
    for out in "ab":
        assert course("worksheet", "--seed", 1, "--lang", lang, "--out", tmp_path / out) is None
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@typesets
def test_without_a_seed_each_set_is_new_and_can_be_printed_again(
    course, tmp_path, contents, capsys
):
    course("worksheet", "07", "--out", tmp_path)
    seed, first = re.search(r"--seed (\d+)", capsys.readouterr().out)[1], contents(tmp_path)
    course("worksheet", "07", "--seed", seed, "--out", tmp_path)
    assert contents(tmp_path) == first
    course("worksheet", "07", "--out", tmp_path)
    assert len(list(tmp_path.glob("*-key.pdf"))) == 2


@typesets
def test_a_key_that_was_written_on_is_kept(course, tmp_path):
    course("worksheet", "07", "--seed", 1, "--out", tmp_path)
    (key,) = tmp_path.glob("*-key.pdf")
    key.write_bytes(b"with my notes")
    course("worksheet", "07", "--seed", 1, "--out", tmp_path)
    assert [file.read_bytes() for file in (tmp_path / "kept").iterdir()] == [b"with my notes"]
    assert key.read_bytes().startswith(b"%PDF")


@typesets
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["03", "--copies", 10**12], "the most is 500"),
        (["--copies", 500], "Choose fewer lessons"),
        (["03", "--copies", 0], "1 or more"),
        (["03", "--seed", "autumn"], "invalid int"),
        (["03", "11"], "11_your_own_data has no exercises"),
        (["percepton"], "03_perceptron"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(arguments, words, course, tmp_path, capsys):
    complaint = course("worksheet", *arguments, "--out", tmp_path / "out")
    assert words in complaint + capsys.readouterr().err
    assert not (tmp_path / "out").exists()
