"""An empty PowerPoint deck: ours, in the colours of a theme, or the user's template."""

import re
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo
from zlib import error as ZlibError

from matplotlib.colors import to_hex
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER as ROLE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Pt

from course.errors import CourseError
from course.slides.drawingml import element
from course.slides.layout import FRAMES, Box, Frame
from helpers.plots.theme import pale

TITLES = (ROLE.TITLE, ROLE.CENTER_TITLE)
MARGINALIA = (ROLE.FOOTER, ROLE.SLIDE_NUMBER, ROLE.DATE)
NUMBER = Box(900, 517, 48, 18)
LEAST_BODY = 400, 250  # points


class Template:
    """A `deck` without slides. `frames` are in points on a slide 540 high, each `unit` EMU long."""

    def __init__(self, file: Path | None = None) -> None:
        self.is_ours = file is None
        try:
            self.deck: Any = _users(file) if file else _ours()
            self.unit = self.deck.slide_height / 540
            self.layouts, self.frames = self._chosen_layouts()
        except OSError as error:
            raise CourseError(f"The template {file} cannot be read: {error.strerror}.") from None
        except (BadZipFile, ZlibError, LookupError, ValueError, SyntaxError, TypeError):
            raise CourseError(
                f"{file} is not a PowerPoint template, or is damaged or has a password. "
                "Open it in PowerPoint and save it as .pptx or .potx."
            ) from None

    def emu(self, box: Box) -> list[int]:
        """Return `box` in PowerPoint's unit."""
        return [round(length * self.unit) for length in box]

    def add_slide(self, kind: str, has_subtitle: bool) -> Any:
        """Add a slide with a title, and with the layout's footer and number."""
        slide = self.deck.slides.add_slide(self.layouts[kind])
        for placeholder in _content(slide):
            if not (has_subtitle and _role(placeholder) == ROLE.SUBTITLE):
                slide.shapes.element.remove(placeholder.element)
        for placeholder in self.layouts[kind].placeholders:
            if _role(placeholder) in (ROLE.FOOTER, ROLE.SLIDE_NUMBER) and placeholder.text:
                copy = deepcopy(placeholder.element)
                copy.nvSpPr.cNvPr.set("id", str(slide.shapes._next_shape_id))
                slide.shapes.element.extend([copy] * (kind != "cover"))
        return slide

    def save(self) -> bytes:
        """Return the file, without the time of day, so that reruns give the same bytes."""
        root, file = self.deck.element, BytesIO()
        if root.find("{*}notesMasterIdLst") is None:  # python-pptx omits it, and Keynote needs it
            id = self.deck.part.relate_to(
                self.deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER
            )
            listed = element("p:notesMasterIdLst", f'<p:notesMasterId r:id="{id}"/>')
            root.find("{*}sldMasterIdLst").addnext(listed)
        self.deck.save(file)
        return _rezipped(file)

    def _chosen_layouts(self) -> tuple[dict[str, Any], dict[str, Frame]]:
        layouts = [layout for master in self.deck.slide_masters for layout in master.slide_layouts]
        titled = [x for x in layouts if any(_role(p) in TITLES for p in x.placeholders)]
        if not titled:
            raise CourseError("The template has no layout with a title. Add one in Slide Master.")

        def having(kind: str, *roles: Any) -> list:
            named = [layout for layout in titled if layout.element.get("type") == kind]
            return named or [x for x in titled if any(_role(p) in roles for p in x.placeholders)]

        cover = (having("title", ROLE.CENTER_TITLE, ROLE.SUBTITLE) or titled)[0]
        roomy = having("obj", ROLE.OBJECT, ROLE.BODY) or titled
        idea = max(roomy, key=lambda layout: _area(self._frame(layout).body))
        chosen = {"cover": cover, "section": [*having("secHead"), cover][0], "idea": idea}
        frames = {kind: self._frame(layout) for kind, layout in chosen.items()}
        body = frames["idea"].body
        if body.width < LEAST_BODY[0] or body.height < LEAST_BODY[1]:
            name = idea.name
            raise CourseError(
                f'The template\'s layout "{name}" leaves too little room for content.'
            )
        return chosen, FRAMES if self.is_ours else frames

    def _frame(self, layout: Any) -> Frame:
        def box_of(shape: Any) -> Box:
            return Box(*(n / self.unit for n in (shape.left, shape.top, shape.width, shape.height)))

        heading = next(p for p in layout.placeholders if _role(p) in TITLES)
        title = box_of(heading)
        below = title.top + title.height + 8
        boxes = [box_of(p) for p in _content(layout) if p.width and _role(p) != ROLE.PICTURE]
        free = Box(title.left, below, title.width, 490 - below)
        sizes = heading.element.xpath(".//a:lvl1pPr/a:defRPr/@sz")
        sizes += layout.slide_master.element.xpath("//p:titleStyle/a:lvl1pPr/a:defRPr/@sz")
        size = Pt(int([*sizes, 3200][0]) / 100) / self.unit
        body = max(boxes, key=_area, default=free)
        return Frame(title._replace(width=title.width - 15), body, size)


def _role(placeholder: Any) -> Any:
    return placeholder.placeholder_format.type


def _area(box: Box) -> int:
    return round(box.width * box.height)


def _content(slide: Any) -> list:
    return [p for p in slide.placeholders if _role(p) not in TITLES + MARGINALIA]


def _rezipped(file: Path | BytesIO) -> bytes:
    """Return a package without dates, and as a presentation if it was a template."""
    result = BytesIO()
    with ZipFile(file) as source, ZipFile(result, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name == "[Content_Types].xml":
                content = content.replace(b"ml.template.main", b"ml.presentation.main")
                if b"macroEnabled.main" in content:
                    raise CourseError(f"{file} may hold macros. Save it as .pptx or .potx.")
            if name == "_rels/.rels":  # LibreOffice's spelling, which python-pptx does not know
                content = re.sub(
                    rb"officedocument(/2006/relationships/meta)", rb"package\1", content
                )
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return result.getvalue()


def _users(file: Path) -> Any:
    deck: Any = Presentation(BytesIO(_rezipped(file)))
    for slide in deck.element.xpath("p:sldIdLst/p:sldId"):
        deck.part.rels.pop(slide.rId)
    lists = "p:sldIdLst/* | p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"
    for sample in deck.element.xpath(lists):  # the template's own slides, and what names them
        sample.getparent().remove(sample)
    return deck


def _ours() -> Any:
    deck: Any = Presentation()
    master, (title, body, size) = deck.slide_master, FRAMES["idea"]
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    deck.element.sldSz.attrib.pop("type", None)
    for layout in list(deck.slide_layouts):
        if layout.element.get("type") not in ("title", "secHead", "obj", "titleOnly", "blank"):
            deck.slide_layouts.remove(layout)
    places = title, body, NUMBER._replace(left=36, width=200), Box(280, 517, 400, 18), NUMBER
    for placeholder, box in zip(master.placeholders, places, strict=True):
        _place(placeholder, box)
    _style(master.element.xpath("//p:titleStyle")[0], size, "accent1")
    for name, frame in ("Title Slide", FRAMES["cover"]), ("Section Header", FRAMES["section"]):
        heading, subtitle, *_ = deck.slide_layouts.get_by_name(name).placeholders
        for placeholder, box, anchor in (heading, frame.title, "b"), (subtitle, frame.body, "t"):
            _place(placeholder, box)
            placeholder.text_frame._bodyPr.set("anchor", anchor)
        _style(heading.element.xpath(".//a:lstStyle")[0], frame.size, "accent1")
        _style(subtitle.element.xpath(".//a:lstStyle")[0], 24, "tx1")
    _color(master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    properties = deck.core_properties
    properties.comments = properties.last_modified_by = properties.author = ""
    return deck


def _place(placeholder: Any, box: Box) -> None:
    placeholder.left, placeholder.top, placeholder.width, placeholder.height = map(Pt, box)
    frame = placeholder.text_frame
    frame.margin_left = frame.margin_right = Pt(0.1)
    frame.margin_top = frame.margin_bottom = 0


def _style(styles: Any, size: float, color: str) -> None:
    font = f"""<a:buNone/><a:defRPr sz="{size * 100}" b="{int(color == "accent1")}">
        <a:solidFill><a:schemeClr val="{color}"/></a:solidFill>
        <a:latin typeface="+mj-lt"/><a:ea typeface="+mj-ea"/></a:defRPr>"""
    styles[:] = [element("a:lvl1pPr", font, 'marL="0" indent="0" algn="l"')]


def _color(theme: Any) -> None:
    colors: dict = {"dk1": "ink", "lt1": "paper", "dk2": "muted", "lt2": pale("faint", 0.35)}
    accents = "class0", "accent", "good", "class1", "bad", "class6"
    colors |= {f"accent{number}": color for number, color in enumerate(accents, start=1)}
    xml = theme.blob.decode().replace('typeface="Calibri"', 'typeface="Arial"')
    xml = re.sub('(<a:ea|script="Jpan") typeface="[^"]*"', r'\1 typeface="Yu Gothic"', xml)
    for slot, color in colors.items():
        value = f'<a:{slot}><a:srgbClr val="{to_hex(color)[1:].upper()}"/></a:{slot}>'
        xml = re.sub(f"<a:{slot}>.*?</a:{slot}>", value, xml, flags=re.DOTALL)
    theme._blob = xml.encode()
