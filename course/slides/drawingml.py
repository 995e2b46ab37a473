"""Paragraphs as PowerPoint's XML, which pandoc writes and this module mends."""

from collections.abc import Iterable
from copy import deepcopy
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

from course.slides.blocks import Paragraph
from course.slides.formulas import MATH, spelled
from course.slides.ruler import INDENT
from course.typeset import write

CODE_FONT, LEADING = "Courier New", 1.3
LOCALES = {"en": "en-GB", "ja": "ja-JP"}
COLORS = {
    "ink": MSO_THEME_COLOR.TEXT_1,
    "paper": MSO_THEME_COLOR.BACKGROUND_1,
    "muted": MSO_THEME_COLOR.TEXT_2,
    "class0": MSO_THEME_COLOR.ACCENT_1,
    "accent": MSO_THEME_COLOR.ACCENT_2,
    "good": MSO_THEME_COLOR.ACCENT_3,
}


def element(tag: str, content: str = "", attributes: str = "") -> Any:
    """Return an element of DrawingML or PresentationML."""
    return parse_xml(f"<{tag} {nsdecls('a', 'p', 'r')} {attributes}>{content}</{tag}>")


class Writer:
    """Writes any of `paragraphs`, which are in `language`, into python-pptx's paragraphs."""

    def __init__(self, paragraphs: Iterable[Paragraph], language: str) -> None:
        self._language = language
        paragraphs = [paragraph for paragraph in paragraphs if paragraph.inlines and str(paragraph)]
        file = write([{"t": "Para", "c": paragraph.inlines} for paragraph in paragraphs], "pptx")
        slides = Presentation(BytesIO(file)).slides
        found = [p for slide in slides for p in slide.element.iter(qn("a:p")) if len(p)]
        self._xml = dict(zip(paragraphs, map(_mended, found), strict=True))

    def has_formula(self, paragraph: Paragraph) -> bool:
        """Tell whether `paragraph` holds an equation."""
        return any(run.tag.endswith("}m") for run in self._xml.get(paragraph, []))

    def write(self, paragraph: Paragraph, target: Any, size: float | None, native: bool) -> None:
        """Add `paragraph` to `target`. Formulas are equations if `native`, and otherwise text."""
        for child in self._xml.get(paragraph, []):
            if native or not child.tag.endswith("}m"):
                target._p.append(deepcopy(child))
                continue
            for span in spelled(child):
                run = target.add_run()
                run.text, run.font.bold, run.font.italic = span.text, span.bold or None, span.italic
                run.font._rPr.set("baseline", str({0: 0, 1: 30000, -1: -25000}[span.shift]))
        for text, color in paragraph.tokens:
            run = target.add_run()
            run.text, run.font.name, run.font.bold = (
                text or " " * (not str(paragraph)),
                CODE_FONT,
                True,
            )
            run.font.color.theme_color = COLORS[color]
        # A template may leave a text box's colour open, and then it can be white on a panel.
        is_inked = target._p.xpath("../../p:nvSpPr/p:cNvSpPr[@txBox]")
        for style in list(target._p.iter(qn("a:rPr"))):
            style.set("lang", LOCALES[self._language])
            if size:
                style.set("sz", str(round(100 * size)))
                if is_inked and style.find(qn("a:solidFill")) is None:
                    style.insert(0, element("a:solidFill", '<a:schemeClr val="tx1"/>'))
                if self._language == "ja":
                    style.append(element("a:ea", attributes='typeface="+mn-ea"'))

    def set_off(self, paragraph: Paragraph, target: Any, size: float) -> None:
        """Give `target` the spacing that was measured, and the indent and marker of an item."""
        if not any(run.findall(f".//{MATH}f") for run in self._xml.get(paragraph, [])):
            target.line_spacing = Pt(LEADING * size)  # Japanese fonts would take far more
        style = target._p.get_or_add_pPr()
        style.set("marL", str(Pt(size * INDENT * paragraph.level)))
        style.set("indent", str(-Pt(size * INDENT) * bool(paragraph.marker)))
        if paragraph.marker.endswith("."):
            start = max(int(paragraph.marker[:-1]), 1)
            style.append(element("a:buAutoNum", "", f'type="arabicPeriod" startAt="{start}"'))
        elif paragraph.marker:
            style.append(element("a:buChar", attributes=f'char="{paragraph.marker}"'))


def _mended(paragraph: Any) -> list:
    """Return the runs of one of pandoc's paragraphs, with equations that follow the schema."""
    for font in paragraph.iter(qn("a:latin")):
        font.set("typeface", CODE_FONT)
    for normal in list(paragraph.iter(MATH + "nor")):
        normal.getparent()[:] = [normal]
    for count in list(paragraph.iter(MATH + "count")):
        count.getparent().insert(0, count)
    for style in paragraph.iter(MATH + "sty"):  # pandoc slants \mathbf
        style.set(MATH + "val", style.get(MATH + "val").replace("bi", "b"))
    for text in paragraph.iter(MATH + "t"):
        text.addprevious(element("a:rPr", '<a:latin typeface="Cambria Math"/>'))
    return [child for child in paragraph if child.tag != qn("a:pPr")]
