import shutil
import subprocess

import pytest

from course.slides.pdf import handout_pdf, slides_pdf

CELLS = (
    ("md:### 導出 #1\n\nSpoken, @ \\$5.\n\n> Shown.", "slide", "{heading}\n{quote}\n. . .\nLater."),
    ("md:[A link](#nowhere) and ]brackets[ // too", "notes"),
)
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")


def pages_of(pdf):
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=pdf).decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@needs_poppler
def test_slides_have_a_page_for_each_click_and_the_handout_has_the_notes(deck_of):
    deck = deck_of(*CELLS)
    assert pages_of(slides_pdf(deck))[1:] == ["導出 #1 Shown. 2", "導出 #1 Shown. Later. 2"]
    (handout,) = pages_of(handout_pdf(deck))
    assert "Shown. Later. 2 Spoken, @ $5. A link and ]brackets[ // too" in handout


def test_the_command_names_older_files_and_words_that_a_parameter_outdates(
    tmp_path, lesson_of, course, capsys, monkeypatch
):
    folder = lesson_of("md:# Title", "tag parameters:rate = 1\nseed = 0").path.parent
    monkeypatch.setattr("course.notebook.NOTEBOOKS", folder)
    options = "slides", "--lessons", folder, "--out", tmp_path / "out"
    assert course(*options, "--format=pdf") is None
    assert "default run" not in capsys.readouterr().out
    assert course(*options, "--set=rate=2") is None
    said = capsys.readouterr().out
    assert "follow your rate, but" in said and "01_a-handout.pdf is from an earlier export" in said


def test_the_command_writes_the_same_pdfs_again(tmp_path, lesson_of, course, contents):
    options = "slides", "--lessons", lesson_of(*CELLS).path.parent, "--format=pdf", "--full"
    assert course(*options, "--out", tmp_path / "a") is course(*options, "--out", tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert {"01_a-full.pdf", "01_a-full-handout.pdf"} < set(contents(tmp_path / "a"))
