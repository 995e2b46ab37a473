"""A deck as a PowerPoint file, with editable text, tables and equations."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import count
from typing import Any

from PIL import Image
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.util import Pt

from course.slides.blocks import Paragraph
from course.slides.deck import Deck
from course.slides.drawingml import COLORS, Writer, element
from course.slides.layout import ITEM_GAP, Box, Page, Placed
from course.slides.ruler import color
from course.slides.template import Template
from course.typeset import compiler

PLAIN_TABLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # PowerPoint's "Light Style 1, Accent 1"
PIXELS_PER_EM = 80
# LibreOffice takes a choice that requires exactly "a14", and then drops its equations. The value
# is a list, so a space after it means the same, and makes LibreOffice show the fallback.
ALTERNATIVES = (
    '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
    '<mc:Choice xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main" Requires="a14 "/>'
    "<mc:Fallback/></mc:AlternateContent>"
)
# The animation "Appear".
NODE = """<p:par><p:cTn id="0" fill="hold" {}><p:stCondLst><p:cond delay="{}"/></p:stCondLst>
<p:childTnLst>{}</p:childTnLst></p:cTn></p:par>"""
APPEAR = """<p:set><p:cBhvr><p:cTn id="0" dur="1" fill="hold"><p:stCondLst><p:cond delay="0"/>
</p:stCondLst></p:cTn><p:tgtEl><p:spTgt spid="{}"/></p:tgtEl><p:attrNameLst>
<p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr>
<p:to><p:strVal val="visible"/></p:to></p:set>"""
SEQUENCE = """<p:tnLst><p:par><p:cTn id="0" dur="indefinite" restart="never" nodeType="tmRoot">
<p:childTnLst><p:seq concurrent="1" nextAc="seek"><p:cTn id="0" dur="indefinite" nodeType="mainSeq">
<p:childTnLst>{}</p:childTnLst></p:cTn>
<p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
</p:prevCondLst><p:nextCondLst>
<p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq></p:childTnLst></p:cTn></p:par></p:tnLst>"""


def powerpoint(deck: Deck, template: Template) -> bytes:
    """Return the file of `deck`, which was laid out in the frames of `template`."""
    painter = _Painter(deck, template)
    for page in deck.pages:
        painter.draw(page)
    template.deck.core_properties.title = str(deck.pages[0].title)[:255]
    return template.save()


class _Painter:
    def __init__(self, deck: Deck, template: Template) -> None:
        self.template, self.scale = template, template.unit / Pt(1)
        self.writer = Writer(deck.ruler.markup, deck.ruler.language)
        self.equations = _pictures_of_equations(deck)

    def draw(self, page: Page) -> None:
        slide = self.template.add_slide(page.kind, has_subtitle=bool(page.placed))
        self.shapes, title = slide.shapes, slide.shapes.title.text_frame.paragraphs[0]
        is_usual = page.size == round(self.template.frames[page.kind].size)
        self.writer.write(page.title, title, None if is_usual else page.size * self.scale, False)
        for run in title.runs:
            run.font.bold = None  # which is the template's choice
        subtitles = [shape for shape in slide.placeholders if not shape.text]
        steps = defaultdict(list)
        for placed in page.placed:
            if page.kind == "cover" and subtitles:
                self._fill(subtitles[0].text_frame, placed, native=False)
                continue
            for step, shape in self._shapes(placed):
                steps[step].append(shape.shape_id)
        if clicks := [steps[step] for step in sorted(steps)[1:]]:
            slide.element.insert_element_before(_timing(clicks), "p:extLst")
        for block in page.notes:
            notes = slide.notes_slide.notes_text_frame
            for row in block.rows if notes is not None else []:
                target = notes.add_paragraph() if notes.text else notes.paragraphs[0]
                for number, cell in enumerate(row if block.kind == "table" else row[:1]):
                    if before := " | " if number else cell.marker and f"{cell.marker} ":
                        target.add_run().text = before
                    self.writer.write(cell, target, None, native=False)

    def _shapes(self, placed: Placed) -> Iterator[tuple[float, Any]]:
        """Draw a block, and yield its shapes with the steps at which they appear."""
        block, box = placed.block, placed.box
        if block.kind == "figure":  # an animation plays, until a click lays its last frame over it
            for number, file in enumerate(
                block.files[e] for e in (".gif", ".png") if e in block.files
            ):
                yield block.step + number / 2, self._picture(file, box, block.rows[0][0])
        elif block.kind == "equation":
            for number, (row, room) in enumerate(placed.rows()):
                room = Box(room.left + placed.widths[number], room.top, 0, room.height)
                room = room._replace(width=box.left + box.width - room.left)
                yield block.step_of(number), self._equation(row[0], room, placed.size)
        else:
            make: Callable = self._table if block.kind == "table" else self._text
            shape = make(placed, native=True)
            if any(self.writer.has_formula(cell) for row in block.rows for cell in row):
                _offer(shape, make(placed, native=False))
            yield block.step, shape
        if block.kind == "panel":
            bar = self.shapes.add_shape(
                MSO_SHAPE.RECTANGLE, *self.template.emu(box._replace(width=5))
            )
            _paint(bar, "accent")
            bar.line.fill.background()
            bar.element.remove(bar.element.find("{*}style"))  # and with it the shadow
            yield block.step, bar

    def _box(self, box: Box, size: float, margin: float = 0) -> Any:
        shape = self.shapes.add_textbox(*self.template.emu(box))
        frame = shape.text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        frame.margin_left = frame.margin_right = Pt(margin * self.scale)
        frame.margin_top = frame.margin_bottom = 0
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        # For the bars and brackets of equations, which have no run of their own.
        default = element("a:lvl1pPr", f'<a:defRPr sz="{round(100 * size * self.scale)}"/>')
        frame._txBody.find("{*}lstStyle").append(default)
        return shape

    def _text(self, placed: Placed, native: bool) -> Any:
        shape = self._box(placed.box, placed.size, 1.5 * placed.padding)
        if placed.padding:
            _paint(shape)
        self._fill(shape.text_frame, placed, native)
        return shape

    def _fill(self, frame: Any, placed: Placed, native: bool) -> None:
        kind, size = placed.block.kind, placed.size * self.scale
        for number, (paragraph,) in enumerate(placed.block.rows):
            target = frame.add_paragraph() if number else frame.paragraphs[0]
            target.alignment = PP_ALIGN.CENTER if kind == "caption" else None
            target.space_before = Pt(ITEM_GAP * size * bool(number) * (kind != "code"))
            self.writer.set_off(paragraph, target, size)
            self.writer.write(paragraph, target, size, native)

    def _equation(self, line: Paragraph, box: Box, size: float) -> Any:
        shape = self._box(box, 1.1 * size)
        self.writer.write(line, shape.text_frame.paragraphs[0], 1.1 * size * self.scale, True)
        for alignment in shape.element.iterfind(".//{*}oMathParaPr/{*}jc"):
            alignment.set(alignment.keys()[0], "left")
        png = self.equations[line]
        width, height = (n * size / PIXELS_PER_EM for n in Image.open(BytesIO(png)).size)
        room = Box(box.left - 0.2 * size, box.top + (box.height - height) / 2, width, height)
        _offer(shape, self._picture(png, room, line))
        return shape

    def _picture(self, file: bytes, box: Box, alt: Paragraph) -> Any:
        picture = self.shapes.add_picture(BytesIO(file), *self.template.emu(box))
        picture.element.nvPicPr.cNvPr.set("descr", "".join(filter(str.isprintable, str(alt))))
        return picture

    def _table(self, placed: Placed, native: bool) -> Any:
        block, size, unit = placed.block, placed.size * self.scale, self.template.unit
        frame = self.shapes.add_table(
            len(block.rows), len(placed.widths), *self.template.emu(placed.box)
        )
        frame.element.xpath(".//a:tableStyleId")[0].text = PLAIN_TABLE
        for column, width in zip(frame.table.columns, placed.widths, strict=True):
            column.width = round(width * unit)
        for number, row in enumerate(frame.table.rows):
            row.height = round(placed.heights[number] * unit)
            for column, (cell, content) in enumerate(
                zip(row.cells, block.rows[number], strict=True)
            ):
                cell.margin_left = cell.margin_right = Pt(size / 2)
                cell.margin_top = cell.margin_bottom = 0
                cell.vertical_anchor, target = MSO_ANCHOR.MIDDLE, cell.text_frame.paragraphs[0]
                _paint(cell, "" if number % 2 else "paper")
                target.alignment = PP_ALIGN.RIGHT if block.is_numeric(column) else None
                self.writer.set_off(content, target, size)
                self.writer.write(content, target, size, native)
                target._p.append(element("a:endParaRPr", "", f'sz="{round(100 * size)}"'))
        return frame


def _paint(shape: Any, color: str = "") -> None:
    """Fill with a colour of the theme, or with its background a shade nearer the text."""
    shape.fill.solid()
    shape.fill.fore_color.theme_color = COLORS[color or "ink"]
    if not color:
        shape.fill.fore_color._color._xClr.append(element("a:alpha", attributes='val="7000"'))


def _offer(native: Any, fallback: Any) -> None:
    """Let the viewer choose between two shapes. They share an id, and so an animation."""
    alternatives = parse_xml(ALTERNATIVES)
    native.element.addprevious(alternatives)
    fallback.element.find(".//{*}cNvPr").set("id", str(native.shape_id))
    for branch, shape in zip(alternatives, (native, fallback), strict=True):
        branch.append(shape.element)


def _timing(clicks: list[list[int]]) -> Any:
    nodes = ""
    for ids in clicks:
        effects = ""
        for number, id in enumerate(ids):
            when = "withEffect" if number else "clickEffect"
            preset = f'presetID="1" presetClass="entr" presetSubtype="0" nodeType="{when}"'
            effects += NODE.format(preset, 0, APPEAR.format(id))
        nodes += NODE.format("", "indefinite", NODE.format("", 0, effects))
    timing = element("p:timing", SEQUENCE.format(nodes))
    for node, id in zip(timing.iterfind(".//{*}cTn"), count(1)):
        node.set("id", str(id))
    return timing


def _pictures_of_equations(deck: Deck) -> dict[Paragraph, bytes]:
    blocks = [placed.block for page in deck.pages for placed in page.placed]
    lines = [row[0] for block in blocks if block.kind == "equation" for row in block.rows]
    source = deck.ruler.preamble + "#set page(width: auto, height: auto, margin: 2pt, fill: none)\n"
    source += f"#set text(10pt, {color('ink')})\n"
    source += "".join(f"#page(on-slide[{deck.ruler.markup[line]}\n])\n" for line in lines)
    with compiler(source) as document:
        pictures = document.compile(format="png", ppi=PIXELS_PER_EM * 72 / 10)
    return dict(zip(lines, pictures if isinstance(pictures, list) else [pictures], strict=False))
