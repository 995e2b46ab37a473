from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from pptx import Presentation
from pptx.util import Inches

SLIDE = "md:### Idea\n\n- point\n\n$$a = b$$"


def changed(content, name, old, new):
    result = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(result, "w") as target:
        for member in source.namelist():
            data = source.read(member)
            target.writestr(member, data.replace(old, new) if member.startswith(name) else data)
    return result.getvalue()


@pytest.fixture
def university():
    """A 4:3 file with its own font, a logo on the master, and a sample slide."""
    deck, logo, file = Presentation(), BytesIO(), BytesIO()
    Image.new("RGB", (9, 9), "red").save(logo, "png")
    sample = deck.slides.add_slide(deck.slide_layouts[0])
    sample.shapes.title.text = "Sample"
    picture = sample.shapes.add_picture(logo, Inches(9), 0).element
    picture.blipFill[0].rEmbed = deck.slide_master.part.get_or_add_image_part(logo)[1]
    deck.slide_master.shapes.element.append(picture)
    deck.save(file)
    return changed(file.getvalue(), "ppt/theme/", b"Calibri", b"Gill Sans")


@pytest.mark.parametrize("kind", [b"presentation", b"template"])
def test_a_template_gives_its_shape_master_and_fonts(kind, university, tmp_path, pptx_of):
    file = tmp_path / "大学 template.potx"
    file.write_bytes(changed(university, "[Content", b"presentation.main", kind + b".main"))
    deck = pptx_of("md:# Title", SLIDE, template=file)
    assert deck.slide_width / deck.slide_height == 4 / 3
    assert [slide.shapes.title.text for slide in deck.slides] == ["Title", "Idea"]
    assert deck.slide_master.element.xpath("//p:pic")
    assert any(b"Gill Sans" in part.blob for part in deck.part.package.iter_parts())
    room = deck.slides[1].slide_layout.placeholders[1]
    (text,) = (shape for shape in deck.slides[1].shapes if not shape.is_placeholder)
    assert (text.left, text.width) == (room.left, room.width) and text.top >= room.top
    assert not text.element.xpath(".//a:latin | .//a:srgbClr")


def test_a_template_saved_by_libreoffice_gives_no_part_twice(university, tmp_path, pptx_of):
    spellings = b"package/2006/relationships/meta", b"officedocument/2006/relationships/meta"
    (file := tmp_path / "a.pptx").write_bytes(changed(university, "_rels/", *spellings))
    names = [part.partname for part in pptx_of(SLIDE, template=file).part.package.iter_parts()]
    assert names.count("/docProps/core.xml") == 1


BAD = {
    "empty": (lambda good: b"", "not a PowerPoint template"),
    "cut short": (lambda good: good[:5000], "damaged"),
    "old or locked": (lambda good: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    "Word": (lambda good: changed(good, "[C", b"presentationml.pres", b"word"), "not a PowerPoint"),
    "bad XML": (lambda good: changed(good, "ppt/slideMasters/s", b"</p:", b"<"), "damaged"),
    "macros": (
        lambda good: changed(good, "[C", b"presentation.main", b"macroEnabled.main"),
        "macros",
    ),
    "no title": (lambda good: changed(good, "ppt/slideLayouts/s", b"<p:ph ", b"<p:x "), "a title"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_template_is_refused_before_anything_is_written(
    case, university, tmp_path, lesson_of, course
):
    spoil, cause = BAD[case]
    (file := tmp_path / "bad.pptx").write_bytes(spoil(university))
    options = "--lessons", lesson_of(SLIDE).path.parent, "--out", tmp_path / "out"
    assert cause in course("slides", *options, "--template", file)
    assert not (tmp_path / "out").exists()


def test_a_missing_template_and_one_for_pdf_are_refused(tmp_path, lesson_of, course):
    options = (
        "slides",
        "--lessons",
        lesson_of(SLIDE).path.parent,
        "--template",
        tmp_path / "no.pptx",
    )
    assert "no.pptx cannot be read" in course(*options)
    assert "PowerPoint only" in course(*options, "--format=pdf")
