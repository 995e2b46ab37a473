"""The parts of an executed cell, under the names by which its `slide_text` calls for them."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import count, pairwise
from pathlib import Path
from urllib.parse import unquote

import lxml.html
from nbformat import NotebookNode
from PIL import Image

from course.cells import has_tag
from course.running import picture_in
from course.slides.blocks import Block, Paragraph, blocks_of, cleaned, code, table, words
from course.typeset import Blocks, find

MOST_ROWS, MOST_COLUMNS = 16, 10  # of a result; a longer one stays off the slides
KINDS = {"BulletList": "list", "OrderedList": "list", "BlockQuote": "quote", "Header": "heading"}
LEAD_IN = re.compile(r"((?![.?!][”)]? |。).)*[:：]")  # one sentence that ends in a colon
LABEL = re.compile(".{2,18}[.:。：]")  # bold words that open a paragraph, such as "Predict."
COMMENT = re.compile(r"<!--slide (.*)-->\s*")


@dataclass
class Part:
    """A part of a cell. `section` counts the cell's headings up to here; `level` is a heading's."""

    kind: str
    blocks: list[Block]
    level: int = 0
    section: int = 0
    name: str = ""  # such as "equation2"


def markdown_of(cell: NotebookNode) -> str:
    """Return the Markdown that `cell` shows."""
    if cell.cell_type == "markdown":
        return cell.source
    shown = [output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])]
    return "\n\n".join(shown)


def parts_of(cell: NotebookNode, tree: Blocks, folder: Path) -> list[Part]:
    """Return the parts of `cell`, whose `markdown_of` is `tree`."""
    if has_tag(cell, "exercise"):  # whose output holds the solution
        return []
    parts = [*_outputs(cell), *written(tree, cell, folder)]
    if cell.cell_type == "code" and cell.source.strip():
        parts.append(Part("source", [code(cell.source, is_python=True)]))
    for part, after in pairwise(parts):  # a Japanese lead-in ends in a full stop
        if part.kind == "paragraph" and after.kind in ("equation", "table", "list"):
            part.blocks[0].leads_in |= bool(
                re.fullmatch("[^。]+。", str(part.blocks[0].rows[0][0]))
            )
    seen: Counter[str] = Counter()
    for part in parts:
        seen[part.kind] += 1
        part.section, part.name = seen["heading"], f"{part.kind}{seen[part.kind]}"
    return parts


def written(tree: Blocks, cell: NotebookNode, folder: Path) -> Iterator[Part]:
    """Yield the parts of some Markdown. A comment `<!--slide NAME-->` is a "reference"."""
    for node in tree:
        kind, blocks = KINDS.get(node["t"], ""), list(blocks_of(node))
        if node["t"] == "RawBlock" and (comment := COMMENT.fullmatch(node["c"][1])):
            yield Part("reference", [], name=comment[1])
        elif kind == "heading" and node["c"][0] <= 3:
            yield Part(kind, blocks, level=node["c"][0])
        elif kind == "heading":
            yield Part("label", blocks)
        elif blocks and kind != "list" and _is_prompt(blocks[0]):
            blocks[0].kind = "panel"
            yield Part("prompt", blocks)
        elif kind in ("list", "quote"):
            yield Part(kind, blocks)
        else:
            for block in blocks:
                if block.kind == "text":
                    inlines, text = block.rows[0][0].inlines, str(block.rows[0][0])
                    is_label = [inline["t"] for inline in inlines] == ["Strong"]
                    block.leads_in = is_label or bool(LEAD_IN.fullmatch(text))
                yield Part("paragraph" if block.kind == "text" else block.kind, [block])
        if kind == "" and blocks and blocks[0].kind == "text":
            yield from _questions(node)
        for _, alt, (address, _title) in find("Image", node):
            yield _image(address, Paragraph(cleaned(alt)), cell, folder)


def _is_prompt(block: Block) -> bool:
    inlines = block.rows[0][0].inlines if block.kind in ("text", "panel") else []
    is_labelled = len(inlines) > 1 and inlines[0]["t"] == "Strong"
    return is_labelled and bool(LABEL.fullmatch(str(Paragraph(inlines[:1]))))


def _questions(node: dict) -> Iterator[Part]:
    for inlines in find("Strong", node):
        if str(question := Paragraph(cleaned(inlines))).endswith(("?", "？", "か。")):
            yield Part("question", [Block("text", [[question]])])


def _outputs(cell: NotebookNode) -> Iterator[Part]:
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if picture := picture_in(output):
            if ".png" in picture.files:
                yield Part("figure", [Block("figure", [[words(picture.caption)]], picture.files)])
        elif block := _table(data.get("text/html", "")):
            yield Part("table", [block])
        elif "text/markdown" not in data and output.get("name") != "stderr":
            lines = output.get("text", data.get("text/plain", "")).rstrip().splitlines()
            if results := [line for line in lines if not line.startswith(("✓", "<Figure size"))]:
                yield Part("output", [code("\n".join(results))])


def _table(html: str) -> Block | None:
    """Return the table that pandas wrote as `html`, if it is short enough for a slide."""
    if 'class="dataframe"' not in html:
        return None
    page = lxml.html.fromstring(html)
    grid: dict[tuple[int, int], str] = {}
    for row, cells in enumerate(page.iter("tr")):
        for cell in cells:
            column = next(n for n in count() if (row, n) not in grid)
            for down in range(int(cell.get("rowspan", 1))):
                for across in range(int(cell.get("colspan", 1))):
                    grid[row + down, column + across] = ""
            grid[row, column] = cell.text_content()
    height, width = (index + 1 for index in max(grid, default=(MOST_ROWS, 0)))
    if height > MOST_ROWS:
        return None
    rows = [[grid.get((row, column), "") for column in range(width)] for row in range(height)]
    if len(page.xpath("//thead/tr")) == 2 and not rows[1][-1]:  # the names of the index
        rows[:2] = [[below or above for above, below in zip(*rows[:2], strict=True)]]
    if width > MOST_COLUMNS:  # a class or a prediction usually stands at one end
        rows = [[*row[:3], "…", *row[-3:]] for row in rows]
    return table([[words(text) for text in row] for row in rows])


def _image(address: str, caption: Paragraph, cell: NotebookNode, folder: Path) -> Part:
    """Return the picture that a Markdown cell shows, from an attachment or a file."""
    attached = cell.get("attachments", {}).get(unquote(address.removeprefix("attachment:")), {})
    source = next((BytesIO(b64decode(data)) for data in attached.values()), None)
    png = BytesIO()
    try:
        Image.open(source or folder / unquote(address)).convert("RGBA").save(png, "png")
    except OSError:
        return Part("lost", [Block("text", [[words(address[:80])]])])
    return Part("figure", [Block("figure", [[caption]], {".png": png.getvalue()})])
