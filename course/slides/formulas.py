"""Office Math as styled text on one line, for viewers that cannot read PowerPoint's equations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
RELATIONS, OPERATORS = "=<>≤≥≈≠←→⇒⇔∈∝∼≡∣↦⟹⟺", "+−±×⋅·"
NAME = re.compile("[a-z]{2,}")  # such as log
SPACE = "\N{NARROW NO-BREAK SPACE}"


@dataclass(frozen=True)
class Span:
    """A stretch of text in one style. `shift` is 1 for a superscript and -1 for a subscript."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    shift: int = 0


def spelled(equation: Any) -> list[Span]:
    """Return the text of an `equation`."""
    return _spaced(list(_spell(equation, Span())))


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
        italic = "i" in face and not upright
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
        fraction = [*grouped(top), text("/"), *bottom]
        after = "".join(t.text or "" for n in node.itersiblings() for t in n.iter(MATH + "t"))
        is_factor = after.strip()[:1] not in RELATIONS + OPERATORS + ",."  # 1/2 z could be 1/(2z)
        yield from [text("("), *fraction, text(")")] if is_factor else fraction
        yield text(SPACE)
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
