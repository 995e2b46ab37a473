"""An empty 16:9 deck in the colours of a theme. Lengths are in points."""

import re
from copy import deepcopy
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from matplotlib.colors import to_hex
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from helpers.plots.theme import pale


class Box(NamedTuple):
    """A rectangle on a slide."""

    left: float
    top: float
    width: float
    height: float

    @property
    def emu(self) -> list[Pt]:
        """The same in PowerPoint's unit."""
        return [Pt(length) for length in self]


PAGE = Box(0, 0, 960, 540)
TITLE, TITLE_SIZE = Box(48, 20, 864, 56), 30
BODY = Box(48, 92, 864, 412)
STAGE = Box(24, 80, 912, 442)  # for a figure and its caption, or for wide code
COVER, COVER_SIZE = Box(72, 130, 816, 140), 44
SUBTITLE = Box(72, 290, 816, 190)
NUMBER = Box(900, 514, 48, 20)
LAYOUTS = {"cover": "Title Slide", "section": "Section Header", "idea": "Title Only"}


def new_deck(title: str) -> Any:
    """Return a deck without slides, in the theme that `use_theme` last set."""
    deck: Any = Presentation()
    master = deck.slide_master
    deck.slide_width, deck.slide_height = PAGE.emu[2:]
    deck.element.sldSz.attrib.pop("type", None)
    for layout in list(deck.slide_layouts):
        if layout.name not in (*LAYOUTS.values(), "Title and Content", "Blank"):
            deck.slide_layouts.remove(layout)
    places = TITLE, BODY, NUMBER._replace(left=48, width=200), Box(280, 514, 400, 20), NUMBER
    for placeholder, box in zip(master.placeholders, places, strict=True):
        _place(placeholder, box)
    _style(master.element.xpath("//p:titleStyle")[0], TITLE_SIZE, "accent1")
    for name in "cover", "section":
        heading, subtitle, *_ = deck.slide_layouts.get_by_name(LAYOUTS[name]).placeholders
        for placeholder, box, anchor in (heading, COVER, "b"), (subtitle, SUBTITLE, "t"):
            _place(placeholder, box)
            placeholder.text_frame._bodyPr.set("anchor", anchor)
        _style(heading.element.xpath(".//a:lstStyle")[0], COVER_SIZE, "accent1")
        _style(subtitle.element.xpath(".//a:lstStyle")[0], 24, "tx2")
    _color(master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    properties = deck.core_properties
    properties.title, properties.comments, properties.last_modified_by = title[:255], "", ""
    properties.author = ""
    return deck


def add_slide(deck: Any, kind: str) -> Any:
    """Add a numbered slide of one of the `LAYOUTS`."""
    layout = deck.slide_layouts.get_by_name(LAYOUTS[kind])
    slide = deck.slides.add_slide(layout)
    for placeholder in layout.placeholders:
        if placeholder.placeholder_format.type == PP_PLACEHOLDER.SLIDE_NUMBER and kind != "cover":
            slide.shapes.element.append(deepcopy(placeholder.element))
    return slide


def deck_bytes(deck: Any) -> bytes:
    """Return the file of `deck`, without the time of day, so that reruns give the same bytes."""
    dated, undated = BytesIO(), BytesIO()
    deck.save(dated)
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return undated.getvalue()


def _place(placeholder: Any, box: Box) -> None:
    placeholder.left, placeholder.top, placeholder.width, placeholder.height = box.emu
    frame = placeholder.text_frame
    frame.margin_left = frame.margin_right = Pt(0.1)
    frame.margin_top = frame.margin_bottom = 0


def _style(styles: Any, size: int, color: str) -> None:
    level = f"""<a:lvl1pPr {nsdecls("a")} marL="0" indent="0" algn="l"><a:buNone/>
        <a:defRPr sz="{size * 100}" b="{int(color == "accent1")}">
        <a:solidFill><a:schemeClr val="{color}"/></a:solidFill><a:latin typeface="+mj-lt"/>
        </a:defRPr></a:lvl1pPr>"""
    styles[:] = [parse_xml(level)]


def _color(theme: Any) -> None:
    colors: dict = {"dk1": "ink", "lt1": "paper", "dk2": "muted", "lt2": pale("faint", 0.35)}
    accents = "class0", "accent", "good", "class1", "bad", "class6"
    colors |= {f"accent{number}": color for number, color in enumerate(accents, start=1)}
    xml = theme.blob.decode().replace('typeface="Calibri"', 'typeface="Arial"')
    for slot, color in colors.items():
        value = f'<a:{slot}><a:srgbClr val="{to_hex(color)[1:].upper()}"/></a:{slot}>'
        xml = re.sub(f"<a:{slot}>.*?</a:{slot}>", value, xml, flags=re.DOTALL)
    theme._blob = xml.encode()
