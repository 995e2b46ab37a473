"""The shapes that blocks are drawn with."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Pt

from course.slides.template import Box
from course.slides.text import COLORS, Formula, Paragraph

PADDING = 12
ITEM_GAP = 0.45  # between paragraphs, in ems
# LibreOffice takes any choice that requires the prefix "a14", and then drops its equations. Under
# another prefix for the same namespace, it shows the fallback.
ALTERNATIVES = (
    '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
    '<mc:Choice xmlns:eq="http://schemas.microsoft.com/office/drawing/2010/main" Requires="eq"/>'
    "<mc:Fallback/></mc:AlternateContent>"
)


def add_text(slide: Any, box: Box, paragraphs: list[Paragraph], size: float, **style: Any) -> None:
    """Add text whose formulas every viewer can show. `style` is as in `add_text_box`."""
    with_formulas(
        paragraphs, lambda native: add_text_box(slide, box, paragraphs, size, native, **style)
    )


def add_text_box(
    slide: Any,
    box: Box,
    paragraphs: list[Paragraph],
    size: float,
    native: bool,
    panel: bool = False,
    gap: float = ITEM_GAP,
    align: PP_ALIGN | None = None,
) -> Any:
    """Add a text box, with its formulas as equations if `native` and otherwise as text."""
    shape = slide.shapes.add_textbox(*box.emu)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = Pt(1.5 * PADDING * panel)
    frame.margin_top = frame.margin_bottom = 0
    if panel:
        fill(shape, "panel")
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    for number, paragraph in enumerate(paragraphs):
        target = frame.add_paragraph() if number else frame.paragraphs[0]
        target.alignment, target.space_before = align, Pt(gap * size * bool(number))
        paragraph.write(target, size, native)
    return shape


def with_formulas(paragraphs: list[Paragraph], make: Callable[[bool], Any]) -> None:
    """Add the shape `make(native)`: in both forms, if `paragraphs` hold a formula."""
    if any(isinstance(part, Formula) for paragraph in paragraphs for part in paragraph.parts):
        offer(make(True), make(False))
    else:
        make(False)


def offer(native: Any, fallback: Any) -> None:
    """Let the viewer choose between two shapes."""
    alternatives = parse_xml(ALTERNATIVES)
    native.element.addprevious(alternatives)
    for branch, shape in zip(alternatives, (native, fallback), strict=True):
        branch.append(shape.element)


def add_picture(slide: Any, image: bytes, box: Box, alt: str) -> Any:
    """Add a picture with `alt` as its alt text."""
    picture = slide.shapes.add_picture(BytesIO(image), *box.emu)
    picture.element.nvPicPr.cNvPr.set("descr", "".join(filter(str.isprintable, alt)))
    return picture


def fill(shape: Any, color: str) -> None:
    """Fill a shape or a table's cell with a colour of the theme."""
    shape.fill.solid()
    shape.fill.fore_color.theme_color = COLORS[color]


def centred(box: Box, width: float, height: float) -> Box:
    """Return a rectangle of this size in the middle of `box`."""
    return Box(
        box.left + (box.width - width) / 2, box.top + (box.height - height) / 2, width, height
    )
