"""TeX for slides.

PowerPoint gets a native, editable equation. Other viewers cannot read those, and get a picture of
a display equation and styled text for a formula within a line.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import typst
from matplotlib.font_manager import findfont
from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from tqdm import tqdm

from course.slides.pandoc import DIVIDER, convert, find
from course.slides.text import Formula, Span
from helpers.plots.theme import JAPANESE_FONT

PIXELS_PER_EM = 80
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
MATH_FONT = f'<a:rPr {nsdecls("a")} lang="en-GB"><a:latin typeface="Cambria Math"/></a:rPr>'
TYPST_PAGE = """#set page(width: auto, height: auto, margin: 0.3em, fill: none)
#set text(size: 10pt, fill: rgb("{ink}"), top-edge: "bounds", bottom-edge: "bounds")
#show "|": math.class.with("normal")
#show math.equation: set text(font: ("New Computer Modern Math", "{japanese}"))
"""
RELATIONS, OPERATORS = "=<>≤≥≈≠←→⇒⇔∈∝∼≡∣↦⟹⟺", "+−±×⋅·"
# Pandoc takes the bars of a norm for "is parallel to", unless they are a pair of \Vert.
NORM = re.compile(r"(?:\\left)?\\(?:\||lVert)([^&]+?)(?:\\right)?\\(?:\||rVert)")
NAME = re.compile("[a-z]{2,}")  # such as log
SPACE = "\N{NARROW NO-BREAK SPACE}"

Formulas = dict[tuple[str, str], Formula]  # by pandoc's kind of mathematics and the TeX


def typeset(tree: Any, ink: str) -> Formulas:
    """Return all the formulas in pandoc's `tree`, with pictures in the colour `ink`."""
    keys = list(dict.fromkeys((kind["t"], tex) for kind, tex in find("Math", tree)))
    if not keys:
        return {}
    sources = [_source(kind, tex) for kind, tex in keys]
    reader = "markdown_strict+tex_math_dollars"
    deck = Presentation(BytesIO(convert(sources, reader, "pptx")))
    paragraphs = [p for slide in deck.slides for p in slide.element.iter(qn("a:p")) if len(p)]
    divided = [f"{source}\n\n`{DIVIDER}`" for source in sources]
    scripts = convert(divided, reader, "typst").decode().split(f"`{DIVIDER}`")[:-1]
    formulas = {}
    for (kind, tex), paragraph, script in zip(keys, paragraphs, scripts, strict=True):
        native = paragraph.find("{*}m")
        if native is None:
            tqdm.write(f"pandoc cannot read this formula, so its slide shows the TeX: {tex}")
            formulas[kind, tex] = Formula([Span(" ".join(tex.split()), code=True)])
            continue
        for text in native.iter(MATH + "t"):
            text.addprevious(parse_xml(MATH_FONT))
        tall = any(native.find(f".//{MATH}{tag}") is not None for tag in ("f", "m", "nary"))
        png = _picture(script, ink) if kind == "DisplayMath" else b""
        formulas[kind, tex] = Formula(_spaced(list(_spell(native, Span()))), native, tall, png)
    return formulas


def _source(kind: str, tex: str) -> str:
    tex = NORM.sub(r"\\left\\Vert \1\\right\\Vert ", tex).strip()
    return f"$${tex}$$" if kind == "DisplayMath" else f"${tex}$"


def _picture(script: str, ink: str) -> bytes:
    script = script.replace("#h(0em)", "")  # pandoc's \;, which would remove the usual space
    script = script.replace("stroke: black", f'stroke: rgb("{ink}")')  # of \boxed
    page = TYPST_PAGE.format(ink=ink, japanese=JAPANESE_FONT) + script
    try:
        png = _typst().compile(page.encode(), format="png", ppi=PIXELS_PER_EM * 72 / 10)
    except typst.TypstError as error:
        tqdm.write(f"Only PowerPoint will typeset this formula ({error}): {script.strip()}")
        return b""
    assert isinstance(png, bytes)
    return png


@cache
def _typst() -> typst.Compiler:
    fonts = Path(findfont(JAPANESE_FONT)).parent
    return typst.Compiler(font_paths=[fonts], ignore_system_fonts=True)


def _spell(node: Any, style: Span) -> Iterator[Span]:
    """Spell out an Office Math element on one line."""

    def part(tag: str, **changes: Any) -> list[Span]:
        children = node.findall(MATH + tag)
        return [span for child in children for span in _spell(child, replace(style, **changes))]

    def option(tag: str, default: str = "") -> str:
        found = node.find(f"*/{MATH}{tag}")
        return default if found is None else found.get(MATH + "val", default)

    def text(characters: str) -> Span:
        return replace(style, text=characters)

    def grouped(spans: list[Span]) -> list[Span]:
        compound = any(span.text in RELATIONS + OPERATORS for span in spans if not span.shift)
        return [text("("), *spans, text(")")] if compound else spans

    tag = node.tag.removeprefix(MATH)
    if tag == "r":
        characters, face = node.findtext(MATH + "t", ""), option("sty", "i")
        upright = node.find(f"*/{MATH}nor") is not None or not characters[:1].isalpha()
        italic = "i" in face and "b" not in face and not upright  # pandoc slants \mathbf
        yield replace(text(characters.strip("\u200b")), bold="b" in face, italic=italic)
    elif tag in ("sub", "sup", "lim"):
        for child in node:
            spans = list(
                _spell(child, replace(style, shift=style.shift or (1 if tag == "sup" else -1)))
            )
            if style.shift and spans and tag == "sup":  # text has no second storey
                yield text("^")
            yield from spans
    elif tag == "f":
        top, bottom = part("num"), part("den")
        product = sum(not span.shift for span in bottom) > 1 and bottom[0].text not in "∂d‖∥(√"
        bottom = [text("("), *bottom, text(")")] if product else grouped(bottom)
        yield from [*grouped(top), text("/"), *bottom, text(SPACE)]
    elif tag == "rad":
        inside = part("e")
        brackets = [text("("), *inside, text(")")] if len(inside) > 1 else inside
        yield from [*part("deg", shift=1), text("√"), *brackets]
    elif tag == "d":
        yield text(option("begChr", "("))
        for number, child in enumerate(node.findall(MATH + "e")):
            yield from [text(option("sepChr", "|") * bool(number)), *_spell(child, style)]
        yield text(option("endChr", ")"))
    elif tag == "nary":
        yield from [text(option("chr", "∫")), *part("sub"), *part("sup"), text(SPACE), *part("e")]
    elif tag in ("acc", "bar"):
        accent = option("chr", "\N{COMBINING MACRON}").replace("‾", "\N{COMBINING MACRON}")
        for span in part("e"):  # text cannot stretch one bar over several letters
            yield span if span.shift else replace(span, text="".join(c + accent for c in span.text))
    elif tag in ("m", "mr", "eqArr") and node.tag.startswith(MATH):
        rows = [child for child in node if not child.tag.endswith("Pr")]
        for number, child in enumerate(rows):
            yield from [text((" " if tag == "mr" else "; ") * bool(number)), *_spell(child, style)]
    elif not tag.endswith("Pr"):
        for child in node:
            yield from _spell(child, style)


def _spaced(spans: list[Span]) -> list[Span]:
    """Put in the spaces that TeX would: around operators and names, and after commas."""
    spaced, before = [], "("
    for span in (span for span in spans if span.text):
        text = span.text
        if not span.shift and not text.isspace():
            opens = before in RELATIONS + OPERATORS + "([{,"
            named = NAME.fullmatch(text) or (NAME.fullmatch(before) and text[0].isalnum())
            before = text
            if text in RELATIONS or (text in OPERATORS and not opens):
                text = f"{SPACE}{text}{SPACE}"
            elif text == ",":
                text += SPACE
            elif named and not opens:
                text = SPACE + text
        spaced.append(replace(span, text=text))
    return spaced
