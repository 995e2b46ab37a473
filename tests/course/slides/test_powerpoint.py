import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pptx
import pytest
from PIL import Image

from course.slides.powerpoint import powerpoint
from course.slides.template import Template

OVERLONG = {"item": 40, "row": 50, "line": 70}
IDEA = r"""md:## Part

### An idea

Long prose. It is for the speaker:

The score is $z = w_1 x$:

$$
\begin{aligned}
L &= \frac{1}{N} \sum_i \ell_i
+ b
\end{aligned}
$$

> Key & more.

- first
- second

**Predict.** What comes next?

| Name | Value |
|---|---|
| answer | 42 |
"""


def text_of(slide):
    """What a viewer without native equations shows."""
    paragraphs = slide.element.xpath(".//a:p[not(ancestor::*[local-name()='Choice'])]")
    lines = ["".join(paragraph.xpath("a:r/a:t/text()")) for paragraph in paragraphs]
    return [line.replace("\N{NARROW NO-BREAK SPACE}", " ").strip() for line in lines if line]


def alt_texts(deck):
    return [alt for s in deck.slides for alt in s.element.xpath(".//p:pic//p:cNvPr/@descr")]


def assert_everything_fits(deck):
    for slide in deck.slides:
        for offset, extent in zip(
            slide.element.xpath(".//a:off"), slide.element.xpath(".//a:ext[@cx]"), strict=True
        ):
            assert 0 <= offset.x <= deck.slide_width - extent.cx
            assert 0 <= offset.y <= deck.slide_height - extent.cy
        assert all(int(size) >= 1200 for size in slide.element.xpath(".//a:rPr/@sz"))


def test_what_reaches_a_slide(pptx_of):
    deck = pptx_of("md:# 01 · Title\n\nWell. **Why?**", IDEA)
    assert deck.slide_width / deck.slide_height == 16 / 9
    assert [text_of(slide) for slide in deck.slides] == [
        ["01 · Title", "Why?"],
        ["Part"],
        ["An idea", "The score is z = w1x:", "Key & more.", "first", "second"]
        + ["Predict. What comes next?"],
        ["An idea", "Name", "Value", "answer", "42"],
    ]
    assert deck.slides[2].notes_slide.notes_text_frame.text == "Long prose. It is for the speaker:"


def test_an_equation_is_native_with_a_picture_for_other_viewers(pptx_of):
    inline, display = pptx_of(IDEA).slides[2].element.findall(".//{*}AlternateContent")
    assert inline.find("{*}Choice//{*}oMath/{*}sSub") is not None
    assert display.find("{*}Choice//{*}oMathPara//{*}nary") is not None
    assert display.find("{*}Fallback/{*}pic") is not None


@pytest.mark.parametrize("norm", [r"\|w\|", r"\lVert w \rVert", r"\left\|w\right\|"])
def test_a_norm_stays_whole_under_a_fraction_bar(norm, pptx_of):
    deck = pptx_of(f"md:### Idea\n\n$${norm}$$\n\n$$\\frac{{1}}{{{norm}}}$$")
    alone, fraction = deck.slides[-1].element.xpath(".//p:pic//a:ext[@cx]")
    assert alone.cx <= fraction.cx < 1.2 * alone.cx
    assert deck.slides[-1].element.find(".//{*}den/{*}d") is not None


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"\tfrac12 z", "(1/2) z"),
        (r"x = -\log y", "x = −log y"),
        (r"\sqrt{1 - x}", "√(1 − x)"),
        (r"\hat{y}", "y\N{COMBINING CIRCUMFLEX ACCENT}"),
        (r"\nosuch{x}", r"$\nosuch{x}$"),
    ],
)
def test_a_formula_in_a_line_can_be_read_without_powerpoint(tex, text, pptx_of):
    assert text_of(pptx_of(f"md:### Idea\n\n- ${tex}$").slides[-1]) == ["Idea", text]


def test_overlong_material_is_divided_and_none_is_lost(pptx_of):
    words = [[f"{kind}{number}" for number in range(n)] for kind, n in OVERLONG.items()]
    items, rows, lines = words
    deck = pptx_of(
        "md:### " + "Title " * 15,
        "md:" + "".join(f"1. {item}\n" for item in items),
        "md:| Head |\n|---|\n" + "".join(f"| {row} |\n" for row in rows),
        "md:```python\n" + "\n".join(lines) + "\n```",
    )
    shown = " ".join(line for slide in list(deck.slides)[1:] for line in text_of(slide)).split()
    assert [word for word in shown if word not in ("Title", "Head")] == sum(words, [])
    assert_everything_fits(deck)


def test_a_plain_notebook_shows_its_prose_without_control_characters(pptx_of):
    deck = pptx_of("md:## One\x07\n\nOnly prose.", "md:## Two", "x = 1")
    assert [text_of(slide) for slide in deck.slides][1:] == [
        ["One", "Only prose."],
        ["Two", "x = 1"],
    ]


def test_a_japanese_lead_in_stays_with_its_list(pptx_of):
    deck = pptx_of("md:### 題\n\n説明です。\n\n次のとおりです。\n\n- 項目")
    assert text_of(deck.slides[-1]) == ["題", "次のとおりです。", "項目"]


def test_pictures_in_markdown_cells(tmp_path, deck_of, pptx_of):
    Image.new("RGB", (40, 30)).save(tmp_path / "my photo.jpg")
    cell = "md:### Idea\n\n![A photo](my%20photo.jpg)\n\n![Lost](gone.png)"
    assert alt_texts(pptx_of(cell)) == ["A photo"]
    assert "gone.png is left out" in deck_of(cell).faults[0]


def test_each_line_of_a_derivation_appears_on_a_click(pptx_of):
    derivation = r"$$\begin{aligned} a &= b \\ &= c \\ &= d \end{aligned}$$"
    slide = pptx_of(f"md:### Idea\n\n{derivation}").slides[-1].element
    first, *later = slide.xpath(".//*[local-name()='Choice']//p:cNvPr/@id")
    assert slide.xpath(".//p:cTn[@nodeType='clickEffect']//p:spTgt/@spid") == later
    assert slide.xpath(".//p:pic//p:cNvPr/@id") == [first, *later] and len(later) == 2


def test_the_xml_keeps_to_the_schema_and_names_its_language(deck_of):
    deck = deck_of(
        r"md:### 式" + "\n\nノート。続き。\n\n" + r"- 行列 $\text{a} \begin{matrix} 1 \end{matrix}$"
    )
    deck.ruler.language = "ja"
    file = pptx.Presentation(BytesIO(powerpoint(deck, Template())))
    slide = file.slides[-1].element

    def names(parent):
        return [child.tag.partition("}")[2] for child in parent]

    assert names(file.element)[:3] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst"]
    assert names(slide.find(".//{*}nor").getparent()) == ["nor"]
    assert names(slide.find(".//{*}mcPr")) == ["count", "mcJc"]
    assert slide.find(".//{*}Choice").get("Requires").split() == ["a14"]
    (run, *_) = slide.xpath(".//a:r[contains(a:t, '行列')]/a:rPr")
    assert run.get("lang") == "ja-JP" and names(run) == ["solidFill", "ea"]


def test_the_command_runs_the_lesson_and_keeps_an_edited_deck(tmp_path, write_lesson, course):
    write_lesson(
        tmp_path / "01_a.ipynb",
        "tag parameters:rate = 1",
        "md:### Result",
        "print('rate', rate)",
        "show_animation('rise', 'A rise.', lambda k: plt.plot([0, k]), [1, 2])",
        "tag exercise:print('the solution')",
        draws=True,
    )
    options = "--lessons", tmp_path, "--out", tmp_path, "--theme=dark", "--set", "rate=0.5"
    file = tmp_path / "01_a.pptx"
    assert course("slides", *options) is None
    written, deck = file.read_bytes(), pptx.Presentation(file)
    assert [text_of(slide) for slide in deck.slides][1:] == [["Result", "rate 0.5"]]
    assert alt_texts(deck) == ["A rise."] * 2
    assert b'<a:lt1><a:srgbClr val="161A22"/>' in ZipFile(file).read("ppt/theme/theme1.xml")
    assert {Path(name).suffix for name in ZipFile(file).namelist()} >= {".gif", ".png"}

    file.write_bytes(b"edited")
    assert course("slides", *options) is None
    assert file.read_bytes() == written
    assert (tmp_path / "kept/01_a-1.pptx").read_bytes() == b"edited"


@pytest.mark.skipif(not all(map(shutil.which, ["soffice", "pdftotext"])), reason="no LibreOffice")
def test_libreoffice_shows_formulas(pptx_of, tmp_path):
    pptx_of(IDEA).save(tmp_path / "deck.pptx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--convert-to", "pdf", "deck.pptx"], cwd=tmp_path)
    text = subprocess.check_output(["pdftotext", "deck.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    assert "Thescoreisz=w1x:" in "".join(text.split())
    assert b"/Subtype/Image" in (tmp_path / "deck.pdf").read_bytes()
