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


def test_the_command_writes_the_same_pdfs_again(tmp_path, lesson_of, course, contents):
    options = "slides", "--lessons", lesson_of(*CELLS).path.parent, "--format=pdf", "--full"
    assert course(*options, "--out", tmp_path / "a") is course(*options, "--out", tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert {"01_a-full.pdf", "01_a-full-handout.pdf"} < set(contents(tmp_path / "a"))
